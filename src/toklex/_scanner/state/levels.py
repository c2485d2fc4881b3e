"""The stack of indentation levels."""

from toklex._native import primitives
from toklex._native.marks import acyclic
from toklex._native.primitives import Ints


@acyclic
class Levels:
    """The column and the width of each open block. Level 0, the module's, is always at 0."""

    depth: int = 0
    column: int = 0  # of the innermost level
    width: int = 0
    is_disturbed: bool = False  # recovery has taken over, so every statement is handed to it
    _stack: Ints
    _room: int = 0

    def __init__(self) -> None:
        self._stack = primitives.no_ints()

    def __dealloc__(self) -> None:
        primitives.release_ints(self._stack)

    def column_at(self, depth: int) -> int:
        return self._stack[2 * depth] if self._room else 0

    def width_at(self, depth: int) -> int:
        return self._stack[2 * depth + 1] if self._room else 0

    def depth_of(self, column: int) -> int:
        """Return the innermost level that is not right of a column."""
        depth = self.depth
        while depth and column < self._stack[2 * depth]:
            depth -= 1
        return depth

    def move(self, depth: int, column: int, width: int) -> None:
        """Make a level the innermost, at a column. It is at most one deeper than now."""
        if depth >= self._room:
            self._stack = primitives.reserve_ints(self._stack, 4 * depth + 32)
            if not self._room:
                self._stack[0] = self._stack[1] = 0
            self._room = 2 * depth + 16
        self.depth = depth
        self.column = self._stack[2 * depth] = column
        self.width = self._stack[2 * depth + 1] = width

    def disturb(self) -> None:
        self.is_disturbed = True
