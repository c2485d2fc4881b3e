"""`tokenize` up to 3.11: regular expressions, and an ERRORTOKEN wherever none matches."""

from toklex._language import characters, faults, kinds, unicode
from toklex._language.dialects import Dialect
from toklex._language.faults import Fault
from toklex._native import primitives
from toklex._native.marks import acyclic
from toklex._scanner import indentation, lines
from toklex._scanner.quirks.line_scan import LineScan
from toklex._scanner.scan import AS_USUAL
from toklex._scanner.state.literals import Literal


@acyclic
class RegexScan(LineScan):
    _lone_quotes: str = ""  # quotes known to close nothing in this row, before `_lone_quotes_end`
    _lone_quotes_end: int = 0
    _code_start: int = 0  # blanks before this are indentation

    def __init__(self, dialect: Dialect) -> None:
        super().__init__(dialect)

    def starts_line(self) -> bool:
        """`a` and then `b`, with no line ends, are two statements."""
        self._lone_quotes_end = 0
        self._code_start = 0
        if self.brackets.depth or self.line.is_joined or self.window.is_carrying:
            return False
        self._code_start = primitives.skip(self.window.text, 0, characters.BLANK_RUN)
        return True

    def begins_line_after(self, line_end: int) -> bool:
        """If a reader gives `a⏎ b` at once, there is no INDENT. After a lone CR there is."""
        if not self.is_inner_cr(line_end):
            return False
        if self.brackets.depth or self.line.is_joined:
            self.line.join(False)
            return False
        self._code_start = primitives.skip(self.window.text, line_end + 1, characters.BLANK_RUN)
        return True

    def meet_blank_line(self, pos: int) -> int:
        """If a reader gives `# a⏎b` at once, it is one COMMENT. Blanks alone end the input."""
        chars, size = self.window.chars, self.window.size
        if pos == size:
            self.is_over = self.line.start == 0
            if self.line.start:
                self.line.end()
            return pos
        end = primitives.find(self.window.text, pos, "\r")
        while end < size and not self.is_inner_cr(end):
            end = primitives.find(self.window.text, end + 1, "\r")
        end = min(end + 1, size)
        self._code_start = primitives.skip(self.window.text, end, characters.BLANK_RUN)
        if chars[pos] != "#":
            return lines.end_blank_line(self, pos, end, False)
        comment_end = end
        while chars[comment_end - 1] in characters.LINE_ENDS:
            comment_end -= 1
        primitives.append(self.spans, kinds.COMMENT, pos, comment_end)
        return lines.end_blank_line(self, comment_end, end, True)

    def meet_join(self, backslash: int) -> None:
        r"""If a reader gives `a \⏎b⏎` at once, its next row is joined too."""
        self.line.join(not self.is_inner_cr(backslash + 1))

    def meet_stray_backslash(self, backslash: int) -> int:
        return self.meet_stray(backslash)

    def meet_odd_indentation(self, code: str | None, depth: int, pos: int) -> None:
        """Mixed tabs pass, and so do 100 levels."""
        if code == faults.BAD_DEDENT:
            self.report(Fault(code, self.line.start, pos))
        else:
            indentation.change_level(self, depth, pos)

    def meet_stray(self, pos: int) -> int:
        """In `a $`, the blank is an ERRORTOKEN too. `²a` is a word but no name, and so an OP."""
        chars = self.window.chars
        if chars[pos] >= characters.NON_ASCII and self._is_alphanumeric(pos):
            end = pos + 1
            while end < self.window.size and (self._is_alphanumeric(end) or chars[end] == "_"):
                end += 1
            primitives.append(self.spans, kinds.OP, pos, end)
            return end
        first = pos
        while first > self._code_start and chars[first - 1] in characters.BLANKS:
            first -= 1
        for stray in range(first, pos + 1):
            primitives.append(self.spans, kinds.ERRORTOKEN, stray, stray + 1)
        return pos + 1

    def mistakes_for_letter(self, pos: int, is_first: bool) -> bool:
        """`a²` is a NAME."""
        return not is_first and self._is_alphanumeric(pos)

    def _is_alphanumeric(self, pos: int) -> bool:
        return self.classes_at(pos) & unicode.ALPHANUMERIC != 0

    def meet_bad_number(self, fault: Fault, valid_end: int) -> int:
        """`0x` is `0` and `x`."""
        return valid_end

    def meet_leading_zero(self, start: int, zeros_end: int, end: int) -> int:
        """`012` is `0` and `12`."""
        return zeros_end

    def meet_wrong_closer(self, kind: int, pos: int) -> None:
        """Brackets are only counted, so `)(` is a pair."""
        self.brackets.cut_to(self.brackets.depth - 1)

    def meet_string(self, literal: Literal) -> int:
        r"""In `'\'\'\'`, each quote would fail as the first did. Trying each is quadratic."""
        quote_pos = literal.body - literal.quote_size
        if quote_pos < self._lone_quotes_end and literal.quotes() in self._lone_quotes:
            return self._meet_lone_quote(literal, quote_pos)
        return AS_USUAL

    def meet_escape(self, literal: Literal, backslash: int) -> int:
        r"""If a reader gives `'a\⏎b'` at once, what follows the join is taken unread."""
        c = self.window.chars[backslash + 1]
        if c in characters.LINE_ENDS and not self.is_inner_cr(backslash + 1):
            if literal.quote_size == 1 and not self.window.is_carrying:
                return self.window.carry(literal.start)
            if c == "\n":
                return self.window.size
        return AS_USUAL

    def ends_string(self, literal: Literal, line_end: int) -> bool:
        """Only the first row of a single-quoted string stops at a line end."""
        return not self.window.is_carrying and not self.is_inner_cr(line_end)

    def carries_string(self, literal: Literal) -> bool:
        r"""A later row goes on if it looks joined, even by the escaped backslash of `\\⏎`."""
        if literal.quote_size == 3 or (self.window.is_carrying and literal.row == self.window.row):
            return True
        return self.window.source.endswith(("\\\n", "\\\r\n", "\\\r"))

    def meet_unclosed_string(self, literal: Literal, end: int) -> int:
        r"""In `'a`, the quote is a stray. `'a\⏎b` is one ERRORTOKEN, and ends the statement."""
        if not self.window.is_carrying:
            if end != self._lone_quotes_end:
                self._lone_quotes = ""
            self._lone_quotes += literal.quotes()
            self._lone_quotes_end = end
            return self._meet_lone_quote(literal, literal.body - 1)
        start = self.window.finish_token(literal.start)
        primitives.append(self.spans, kinds.ERRORTOKEN, start, end)
        if self.window.chars[end - 1] in characters.LINE_ENDS:
            self.line.end()
        return end

    def _meet_lone_quote(self, literal: Literal, quote_pos: int) -> int:
        if literal.start < quote_pos:
            primitives.append(self.spans, kinds.NAME, literal.start, quote_pos)
        return self.meet_stray(quote_pos)
