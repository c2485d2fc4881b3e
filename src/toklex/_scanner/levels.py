"""The stack of indentation levels."""

from toklex._language import faults
from toklex._scanner import primitives

_MOST_LEVELS = 99
_NONE = -1
_ANY = -2


class Levels:
    """Open blocks, the outermost first.

    A level has a `column`, with tab stops of 8, and a `width`, where a tab counts as 1. The two
    must tell the same story, or the meaning would depend on the size of a tab.

    A level adopts the column and width of a faulty line, but remembers its `former` ones, so
    that one shifted line is one fault.
    """

    def __init__(self) -> None:
        self.depth = 0
        self.column = self.width = 0  # of the innermost level
        self.room = 0  # none until the first move, which one-line sources never make
        self.columns = primitives.no_ints()
        self.widths = primitives.no_ints()
        self.former_columns = primitives.no_ints()
        self.former_widths = primitives.no_ints()
        self.fault: str | None = None  # what was wrong with the last move
        self.unsure = False  # a fault may have hidden levels between this line and the last

    def __dealloc__(self) -> None:
        primitives.release(self.columns)
        primitives.release(self.widths)
        primitives.release(self.former_columns)
        primitives.release(self.former_widths)

    def copy(self) -> "Levels":
        levels = Levels()
        for depth in range(self.depth + 1 if self.room else 0):
            levels._open(depth, self.columns[depth], self.widths[depth])
        return levels

    def would_restore(self, column: int) -> bool:
        return self.room > 0 and column == self.former_columns[self.depth]

    def reassign_outward(self) -> None:
        """Give the column that the innermost level adopted to the level outside it."""
        self.depth -= 1
        self.former_columns[self.depth] = self.columns[self.depth + 1]
        self.former_widths[self.depth] = self.widths[self.depth + 1]

    def move(self, column: int, width: int, restore: bool) -> int:
        """Go to a line's level. Return 1 for an indent, or minus the number of dedents."""
        before = self.depth
        self.fault = None
        if not self.room:
            self._open(0, 0, 0)
        if column > self.columns[before] and not restore:
            self._indent(column, width)
        elif column != self.columns[before] or width != self.widths[before]:
            self._dedent(column, width)
        self.column, self.width = column, width
        self.unsure = False
        return self.depth - before

    def _indent(self, column: int, width: int) -> None:
        depth = self.depth
        former_width = self.former_widths[depth]
        if depth == _MOST_LEVELS:
            self.fault = faults.DEEP_INDENTATION
        elif width <= self.widths[depth] and not 0 <= former_width < width:
            self.fault = faults.MIXED_TABS
        self._open(depth + 1, column, width)

    def _dedent(self, column: int, width: int) -> None:
        depth = self.depth
        while depth and column < self.columns[depth] and column != self.former_columns[depth]:
            depth -= 1
        if column == self.columns[depth]:
            if width != self.widths[depth] and width != self.former_widths[depth]:
                self.fault = faults.MIXED_TABS
        elif column != self.former_columns[depth]:
            if depth < self.depth and self.former_columns[depth + 1] == _ANY:
                self._open(depth + 1, column, width)
                self.former_columns[depth + 1] = _ANY
                return
            self.fault = faults.BAD_DEDENT
            depth = min(depth + 1, self.depth)  # between two levels, it joins the inner
        self._adopt(depth, column, width)

    def _adopt(self, depth: int, column: int, width: int) -> None:
        self.depth = depth
        if column != self.columns[depth]:
            self.former_columns[depth] = self.columns[depth]
            self.columns[depth] = column
        if width != self.widths[depth]:
            self.former_widths[depth] = self.widths[depth]
            self.widths[depth] = width

    def _open(self, depth: int, column: int, width: int) -> None:
        if depth == self.room:
            room = 2 * depth + 8
            self.columns = primitives.reserve_ints(self.columns, room)
            self.widths = primitives.reserve_ints(self.widths, room)
            self.former_columns = primitives.reserve_ints(self.former_columns, room)
            self.former_widths = primitives.reserve_ints(self.former_widths, room)
            self.room = room
        self.depth = depth
        self.columns[depth] = column
        self.widths[depth] = width
        self.former_columns[depth] = _ANY if self.unsure else _NONE
        self.former_widths[depth] = _NONE
