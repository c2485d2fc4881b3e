"""What the scanner remembers from one token, and one window of text, to the next."""

from toklex._language import faults
from toklex._language.dialects import Dialect
from toklex._scanner import primitives
from toklex._scanner.levels import Levels


def check_size(size: int) -> None:
    if size >= 2**31:  # offsets are 32-bit
        raise ValueError("the source is too large: toklex takes less than 2 GiB at a time")


class Literal:
    """A string of any sort whose closing quote is still to come."""

    def __init__(self) -> None:
        self.start = 0
        self.row = 0
        self.quote = "\0"
        self.quote_size = 1
        self.is_raw = False
        self.is_bytes = False
        self.letter = ""  # "f" or "t" if it has fields
        self.has_escaped_quote = False

        # The rest is for f- and t-strings.
        self.first_kind = 0  # the kind of its START; MIDDLE and END follow
        self.base = 0  # how many brackets are open outside it
        self.brackets_held = 0  # how many were open inside it when a nested string began
        self.fields = 0  # how many replacement fields are open
        self.in_text = False
        self.in_spec = False
        self.in_named_escape = False
        self.is_reported = False
        self.retreat: Retreat | None = None

    def is_closed_at(self, state: "State", pos: int) -> bool:
        chars = state.chars
        if chars[pos] != self.quote:
            return False
        return self.quote_size == 1 or chars[pos + 1] == chars[pos + 2] == self.quote

    def quotes(self) -> str:
        return chr(ord(self.quote)) * self.quote_size


class Retreat:
    """The place to end a replacement field if it turns out never to close."""

    def mark(self, state: "State", word_start: int, pos: int) -> None:
        self.word_start = word_start  # in f"{b", the `b` looks like a prefix
        self.pos = pos
        self.token_count = state.spans.count
        self.fault_count = len(state.faults)
        self.excused_before = state.excused_before


class State:
    """A window of text, the tokens and faults found in it, and all that is open.

    There are three ways to scan:

    - `strict` follows the compiler. The window is the whole source, and each fault is survived.
    - `forgiving` follows `tokenize` up to 3.11, which makes error tokens of most faults.
    - `trusting` follows `tokenize` from 3.12, which takes any non-ASCII character for a letter
      and any printable one for an operator.

    In the last two a window is a line, and the first fault stops the scan.
    """

    def __init__(self, dialect: Dialect, strict: bool, expected_tokens: int) -> None:
        self.dialect = dialect
        self.strict = strict
        self.forgiving = not strict and dialect.forgiving
        self.trusting = not strict and not self.forgiving
        self.more_may_follow = not strict

        self.text = ""
        self.chars = primitives.no_chars()
        self.copy = primitives.no_chars()
        self.chars_room = 0
        self.readable = 0
        self.size = 0
        self.limit = 0  # where the scan next pauses
        self.is_stopped = False  # by a fault
        self.row = 0  # counts windows
        self.spans = primitives.new_spans(min(expected_tokens, 2048) + 32)
        self.faults: list[faults.Fault] = []

        self.levels = Levels()
        self.compiler_levels: Levels | None = None  # kept once they may differ from `levels`
        self.at_line_start = True
        self.joined = False  # the window ended with a backslash and a line end
        self.line_start = 0
        self.code_start = 0
        self.column = 0
        self.width = 0
        self.pinned_column = 0  # where a backslash in the indentation stood
        self.shifted_statement = -1  # the last statement's first token, if it was a bad dedent
        self.ended_by_blanks = False

        self.depth = 0  # of brackets
        self.openers = primitives.no_ints()  # their offsets; for `tokenize`, their rows
        self.openers_room = 0
        self.excused_before = 0  # a fault already explains brackets left open before this offset
        self.deep_statement = -1  # the first bracket of the last statement that nested too deep
        self.spare_closers = 0  # how many openers an unclosed string swallowed
        self.partners: dict[int, int] | None = None  # if wanted: closer's offset to opener's

        self.string: Literal | None = None  # serves each plain string in turn
        self.carrying = False  # a token began at `carry_start` and outlasts the window
        self.carry_start = 0
        self.lone_quotes = ""  # quotes known to close nothing before `lone_quotes_end`
        self.lone_quotes_end = 0

        self.fstring: Literal | None = None
        self.outer_fstrings: list[Literal] | None = None
        self.whole_fstrings: list[tuple[int, int]] | None = None  # spans to check for fields
        self.patience = 0  # how many characters may still be scanned again after a retreat

    def __dealloc__(self) -> None:
        primitives.release(self.copy)
        primitives.release(self.openers)
        primitives.release_spans(self.spans)

    def load(self, text: str) -> None:
        """Make `text` the window."""
        size = len(text)
        check_size(size)
        if size > 1000 and primitives.is_narrow(text):
            self.chars = primitives.in_place(text)
            self.readable = size - 16
        else:
            if size >= self.chars_room:
                self.copy = primitives.reserve_chars(self.copy, size + 200)
                self.chars_room = size + 200
            self.chars = primitives.copy_chars(self.copy, text)
            self.readable = size
        self.text = text
        self.size = size
        primitives.truncate(self.spans, 0)

    def after_line_end(self, pos: int) -> int:
        """Return where the CR, LF or CRLF at `pos` stops."""
        return pos + 2 if self.chars[pos] == "\r" and self.chars[pos + 1] == "\n" else pos + 1

    def is_inner_cr(self, pos: int) -> bool:
        """Is this a lone CR that the reader did not take for the end of its row?"""
        if self.strict or self.chars[pos] != "\r":
            return False
        return self.chars[pos + 1] != "\n" and pos + 1 < self.size

    def note(self, code: str, start: int, end: int, detail: tuple[object, ...]) -> faults.Fault:
        """Record a fault that stops nothing."""
        fault = faults.Fault(code, start, end, detail)
        fault.row = self.row
        fault.index = self.spans.count
        if len(self.faults) <= faults.MOST or not self.strict:
            self.faults.append(fault)
        return fault

    def report(self, code: str, start: int, end: int, detail: tuple[object, ...]) -> faults.Fault:
        """Record a fault. Only a strict scan goes on after it."""
        if not self.strict:
            self.is_stopped = True
            self.limit = 0
        return self.note(code, start, end, detail)

    def report_unclosed(self, literal: Literal, end: int) -> None:
        detail = (literal.quotes(), literal.letter, literal.has_escaped_quote)
        self.report(faults.UNCLOSED_STRING, literal.start, end, detail).row = literal.row

    def carry(self, start: int) -> int:
        """Leave the token that began at `start` for the next window to finish."""
        if not self.carrying:
            self.carrying = True
            self.carry_start = start
        return self.size

    def finish_carried(self, kind: int, start: int, end: int) -> None:
        """Add a token. If it began in an earlier window, its start is -1."""
        primitives.append(self.spans, kind, -1 if self.carrying else start, end)
        self.carrying = False
