"""What both families of `tokenize` do: scan a reader's row at a time, and stop at a fault."""

from toklex._language import faults, limits
from toklex._language.dialects import Dialect
from toklex._language.faults import Fault
from toklex._native import primitives
from toklex._native.marks import acyclic
from toklex._scanner import dispatch, fstrings, lines, strings
from toklex._scanner.scan import Scan
from toklex._scanner.state.brackets import Brackets
from toklex._scanner.state.literals import Literal
from toklex._scanner.state.window import Window


@acyclic
class LineScan(Scan):
    is_over: bool = False  # the last row ended the input, whatever the reader has left

    def __init__(self, dialect: Dialect) -> None:
        super().__init__(dialect, Window(True), Brackets(limits.MOST_BRACKETS), 32)

    def scan_row(self) -> None:
        """Scan what `window.load` was last given."""
        primitives.truncate(self.spans, 0)
        starts_line = self.starts_line()
        # Up to 3.11, a join inside a row outlasts a string.
        self.line.enter_window(self.window.is_carrying)
        fstring = self.fstrings.innermost
        pos = 0
        if starts_line:
            pos = lines.begin_line(self, 0)
        else:
            self.line.begin_code()
            if fstring is not None and fstring.in_text:
                pos = fstrings.scan_text(self, fstring, 0)
            elif self.window.is_carrying:
                pos = strings.scan_body(self, self.string, 0)
        dispatch.scan_code(self, pos)

    def scan_end(self) -> None:
        """Close what is open when the reader has no more rows."""
        primitives.truncate(self.spans, 0)
        fstring = self.fstrings.innermost
        if fstring is not None and fstring.in_text:
            self.report(fstring.unclosed(0))
        elif self.window.is_carrying:
            self.report(self.unclosed_string(0))
        elif self.line.is_joined:
            self.report(Fault(faults.UNFINISHED_CONTINUATION, 0, 0))
        elif self.brackets.depth:
            self.report(Fault(faults.UNCLOSED_BRACKET, 0, 0))
        dispatch.end_source(self)

    def starts_line(self) -> bool:
        return not self.line.has_code

    def unclosed_string(self, end: int) -> Fault:
        return self.string.unclosed(end)

    def report(self, fault: Fault) -> None:
        self.window.halt()
        self.note(fault)

    def note(self, fault: Fault) -> None:
        """Record a fault, and its place among the row's tokens."""
        fault.row = fault.row or self.window.row
        fault.index = self.spans.count
        self.faults.append(fault)

    def is_inner_cr(self, pos: int) -> bool:
        """Is this a lone CR that the reader did not take for the end of its row?"""
        chars = self.window.chars
        return chars[pos] == "\r" and chars[pos + 1] != "\n" and pos + 1 < self.window.size

    def ends_string(self, literal: Literal, line_end: int) -> bool:
        """`'a␍b'` is one STRING."""
        return not self.is_inner_cr(line_end)
