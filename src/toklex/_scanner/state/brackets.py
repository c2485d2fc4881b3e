"""The stack of open brackets."""

from toklex._language import kinds
from toklex._native import primitives
from toklex._native.marks import acyclic
from toklex._native.primitives import Ints

_CLOSER, _OFFSET, _ROW, _FACTS = range(4)


@acyclic
class Brackets:
    """Brackets are numbered from 0, the outermost. Past `most`, they are only counted."""

    depth: int = 0  # up to 3.11, `tokenize` lets it go negative
    _stack: Ints
    _room: int = 0
    _most: int = 0

    def __init__(self, most: int) -> None:
        self._most = most
        self._stack = primitives.no_ints()

    def __dealloc__(self) -> None:
        primitives.release_ints(self._stack)

    def push(self, kind: int, offset: int, row: int) -> None:
        number = self.depth
        self.depth = number + 1
        if number == self._room and number <= self._most:
            self._grow()
        if 0 <= number < self._room:
            self._stack[_FACTS * number + _CLOSER] = kind + (kinds.RPAR - kinds.LPAR)
            self._stack[_FACTS * number + _OFFSET] = offset
            self._stack[_FACTS * number + _ROW] = row

    def cut_to(self, depth: int) -> None:
        self.depth = depth

    def is_closed_by(self, number: int, kind: int) -> bool:
        return 0 <= number < self._room and self._stack[_FACTS * number + _CLOSER] == kind

    def offset_of(self, number: int) -> int:
        return self._stack[_FACTS * number + _OFFSET]

    def row_of(self, number: int) -> int:
        """Return the row of the last bracket that had this number, or 0 if none did."""
        return self._stack[_FACTS * number + _ROW] if 0 <= number < self._room else 0

    def _grow(self) -> None:
        room = 2 * self._room + 8
        self._stack = primitives.reserve_ints(self._stack, _FACTS * room)
        for index in range(_FACTS * self._room, _FACTS * room):
            self._stack[index] = 0
        self._room = room
