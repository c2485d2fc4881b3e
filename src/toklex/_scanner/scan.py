"""One scan of one source: its state, and the points at which a rule hands over.

The rules describe valid code. Wherever the text goes wrong, or `tokenize` is known to go its own
way, a rule calls a method of `Scan`. There are three sorts of scan to answer:

- `recovery.RecoveringScan`, for `lex`, reports what the compiler would and carries on.
- `quirks.RegexScan` does as `tokenize` up to 3.11, which makes error tokens of most faults.
- `quirks.CScan` does as `tokenize` from 3.12, which stops at the first fault that it notices.
"""

from toklex._language import limits, unicode
from toklex._language.dialects import Dialect
from toklex._language.faults import Fault
from toklex._native import primitives
from toklex._native.marks import acyclic
from toklex._native.primitives import Spans
from toklex._scanner.state.brackets import Brackets
from toklex._scanner.state.levels import Levels
from toklex._scanner.state.line import Line
from toklex._scanner.state.literals import FString, FStrings, Literal
from toklex._scanner.state.window import Window

AS_USUAL = -1  # given for a position, it leaves the rule to go on


@acyclic
class Scan:
    """A method that returns `int` gives the position at which to go on."""

    dialect: Dialect
    window: Window
    line: Line
    levels: Levels
    brackets: Brackets
    fstrings: FStrings
    string: Literal  # serves each plain string in turn
    spans: Spans
    faults: list[Fault]
    _unicode: bytes | None = None

    def __init__(self, dialect: Dialect, window: Window, brackets: Brackets, room: int) -> None:
        self.dialect = dialect
        self.window = window
        self.line = Line()
        self.levels = Levels()
        self.brackets = brackets
        self.fstrings = FStrings()
        self.string = Literal()
        self.spans = primitives.new_spans(room)
        self.faults = []

    def __dealloc__(self) -> None:
        primitives.release_spans(self.spans)

    def report(self, fault: Fault) -> None:
        if len(self.faults) <= limits.MOST_FAULTS:
            self.faults.append(fault)

    def classes_at(self, pos: int) -> int:
        """Return what the target's Unicode data says of a character."""
        if self._unicode is None:
            self._unicode = unicode.classes(self.dialect.unicode)
        assert self._unicode is not None
        return self._unicode[ord(self.window.source[pos])]

    # Lines and indentation.

    def begins_line_after(self, line_end: int) -> bool:
        """Does a line start after this line end, which is not the window's last?"""
        return True

    def meet_blank_line(self, pos: int) -> int:
        return AS_USUAL

    def meet_line_in_brackets(self, pos: int) -> int:
        return AS_USUAL

    def meet_join(self, backslash: int) -> None:
        """A backslash joins two lines inside the window."""

    def meet_stray_backslash(self, backslash: int) -> int:
        raise NotImplementedError

    def meet_backslash_in_indentation(self, start: int, backslash: int) -> None:
        pass

    def excuses_dedent(self, pos: int) -> bool:
        return False

    def meet_odd_indentation(self, code: str | None, depth: int, pos: int) -> None:
        """The line would be at `depth` but for a fault, or the levels are disturbed."""
        raise NotImplementedError

    # Characters and names.

    def meet_stray(self, pos: int) -> int:
        raise NotImplementedError

    def meet_tripled_sign(self, pos: int) -> int:
        """No code has `<<<`, `>>>` or `===`."""
        return AS_USUAL

    def mistakes_for_letter(self, pos: int, is_first: bool) -> bool:
        """Does this non-ASCII character pass in a name, whatever Unicode says?"""
        return False

    # Numbers. These return where the token ends.

    def meet_bad_number(self, fault: Fault, valid_end: int) -> int:
        """The number is sound up to `valid_end`, and plainly wrong at the fault's end."""
        raise NotImplementedError

    def meet_leading_zero(self, start: int, zeros_end: int, end: int) -> int:
        raise NotImplementedError

    def meet_word_after_number(self, start: int, end: int, base: str) -> int:
        return end

    # Brackets.

    def meet_deep_bracket(self, pos: int) -> None:
        pass

    def meet_wrong_closer(self, kind: int, pos: int) -> None:
        raise NotImplementedError

    # Strings.

    def meet_string(self, literal: Literal) -> int:
        """A plain string has opened."""
        return AS_USUAL

    def meet_escape(self, literal: Literal, backslash: int) -> int:
        return AS_USUAL

    def ends_string(self, literal: Literal, line_end: int) -> bool:
        """Does this line end cut a single-quoted string short?"""
        return True

    def carries_string(self, literal: Literal) -> bool:
        """Does this string, which is open at the end of the window, go on in the next?"""
        return self.window.more_may_follow

    def meet_contents(self, literal: Literal, end: int) -> None:
        """The text of a bytes literal, or of an f-string that is one token, stops at `end`."""

    def meet_unclosed_string(self, literal: Literal, end: int) -> int:
        raise NotImplementedError

    # F-strings and t-strings.

    def meet_deep_fstring(self, fault: Fault) -> None:
        self.report(fault)

    def meet_possible_end_of_field(self, fstring: FString, word_start: int, pos: int) -> int:
        """A field holds a line end or the string's own quote, as it would if it lacked its `}`."""
        return AS_USUAL

    def meet_end_of_fields(self, fstring: FString) -> None:
        """The last open field has closed."""

    def meet_quote_in_spec(self, fstring: FString) -> None:
        pass

    def meet_line_end_in_spec(self, fstring: FString, pos: int) -> None:
        """It ends the format spec and not the string, as in 3.12."""

    def meet_single_brace(self, brace: int) -> int:
        """Return where the text before the fault ends."""
        return brace

    def meet_end_of_fstring(self, fstring: FString, text_start: int, is_closed: bool) -> None:
        pass
