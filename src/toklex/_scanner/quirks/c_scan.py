"""`tokenize` from 3.12: the compiler's scanner, with several of its checks turned off."""

from toklex._language import characters, faults, kinds
from toklex._language.dialects import Dialect
from toklex._language.faults import Fault
from toklex._native import primitives
from toklex._native.marks import acyclic
from toklex._scanner import lines
from toklex._scanner.quirks.line_scan import LineScan
from toklex._scanner.scan import AS_USUAL
from toklex._scanner.state.literals import FORMAT, RAW, TEMPLATE, FString, Literal


@acyclic
class CScan(LineScan):
    def __init__(self, dialect: Dialect) -> None:
        super().__init__(dialect)

    def meet_stray_backslash(self, backslash: int) -> int:
        self.report(lines.stray_backslash(self, backslash))
        return backslash + 1

    def meet_backslash_in_indentation(self, start: int, backslash: int) -> None:
        r"""In `  \a`, the error comes before the INDENT."""
        self.meet_stray_backslash(backslash)

    def meet_odd_indentation(self, code: str | None, depth: int, pos: int) -> None:
        assert code is not None
        self.report(Fault(code, self.line.start, pos))

    def meet_stray(self, pos: int) -> int:
        """`$` is an operator. Only a control character is a fault."""
        if self.window.chars[pos] in characters.UNUSED:
            primitives.append(self.spans, kinds.OP, pos, pos + 1)
        else:
            self.report(Fault(faults.STRAY_CHARACTER, pos, pos + 1))
        return pos + 1

    def mistakes_for_letter(self, pos: int, is_first: bool) -> bool:
        """`€` is a NAME, and so is a no-break space."""
        return True

    def meet_bad_number(self, fault: Fault, valid_end: int) -> int:
        self.report(fault)
        return fault.end

    def meet_leading_zero(self, start: int, zeros_end: int, end: int) -> int:
        """`012` is a NUMBER."""
        return end

    def meet_deep_bracket(self, pos: int) -> None:
        self.report(Fault(faults.DEEP_BRACKETS, pos, pos + 1))

    def meet_wrong_closer(self, kind: int, pos: int) -> None:
        """`(]` is a pair, and a surplus `)` passes. Only in `f"{a))` is one a fault."""
        fstring = self.fstrings.innermost
        if fstring is not None and self.brackets.depth == fstring.base:
            code = faults.SINGLE_BRACE if kind == kinds.RBRACE else faults.UNMATCHED_BRACKET
            self.report(Fault(code, pos, pos + 1, letter=fstring.letter()))
        elif self.brackets.depth:
            self.brackets.cut_to(self.brackets.depth - 1)

    def meet_escape(self, literal: Literal, backslash: int) -> int:
        r"""`f"\{a}"` gets a warning."""
        if literal.prefix & (FORMAT | TEMPLATE) and not literal.prefix & RAW:
            if self.window.chars[backslash + 1] in "{}":
                self.note(Fault(faults.ESCAPED_BRACE, backslash, backslash + 2))
        return AS_USUAL

    def meet_unclosed_string(self, literal: Literal, end: int) -> int:
        self.report(self.unclosed_string(end))
        return end

    def unclosed_string(self, end: int) -> Fault:
        """In `f"{a"`, the last quote is taken to have been meant to close the f-string."""
        fstring, literal = self.fstrings.innermost, self.string
        if fstring is None or fstring.quotes() != literal.quotes():
            return literal.unclosed(end)
        fault = Fault(faults.UNCLOSED_FIELD, literal.start, end, row=literal.row)
        fault.letter = fstring.letter()
        fault.field_row = self.brackets.row_of(fstring.innermost_field()) if fstring.fields else 0
        return fault

    def meet_end_of_fstring(self, fstring: FString, text_start: int, is_closed: bool) -> None:
        """`f"{a:x"` ends, and leaves its brace open."""
        if self.fstrings.innermost is not None:
            self.fstrings.innermost.rebase(self.brackets.depth)
