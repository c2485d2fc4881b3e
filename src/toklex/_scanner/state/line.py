"""The line being scanned."""

from toklex._language import characters
from toklex._native.marks import acyclic
from toklex._scanner.state.window import Window

_TAB_SIZE = 8
_WIDEST = 2**30  # keeps a column of any line inside a C integer


@acyclic
class Line:
    """Its indentation has a `column`, with tab stops of 8, and a `width`, where a tab counts as 1.

    The two must tell the same story, or the meaning would depend on the size of a tab.
    """

    start: int = 0
    column: int = 0
    width: int = 0
    pinned_column: int = 0  # where a backslash in the indentation stood
    has_code: bool = False  # so a NEWLINE is owed, even if the source ends without a line end
    is_joined: bool = False  # the window ended with a backslash and a line end

    def enter_window(self, keeps_join: bool) -> None:
        self.start = 0
        self.is_joined = self.is_joined and keeps_join

    def begin_code(self) -> None:
        self.has_code = True

    def end(self) -> None:
        self.has_code = False

    def join(self, is_joined: bool) -> None:
        self.is_joined = is_joined

    def measure_spaces(self, start: int, end: int) -> None:
        self.start = start
        self.column = self.width = end - start

    def measure(self, window: Window, pos: int, reads_on: bool) -> int:
        """Measure any indentation, and return where it ends.

        If it `reads_on` past backslash joins, the first indented backslash decides.
        """
        chars = window.chars
        self.start = pos
        column = width = 0
        while True:
            c = chars[pos]
            if c == " ":
                column += 1
                width += 1
            elif c == "\t":
                column = min((column // _TAB_SIZE + 1) * _TAB_SIZE, _WIDEST)
                width += 1
            elif c == "\f":
                column = width = 0
            elif c == "\\" and reads_on and chars[pos + 1] in characters.LINE_ENDS:
                self.pinned_column = self.pinned_column or column
                self.start = pos = window.after_line_end(pos + 1)
                if pos == window.size:
                    self.is_joined = True
                    return pos
                continue
            else:
                break
            pos += 1
        self.column = self.pinned_column or column
        self.width = self.pinned_column or width
        self.pinned_column = 0
        return pos
