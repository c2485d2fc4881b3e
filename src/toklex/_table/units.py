"""Columns in UTF-8 bytes, as `ast` counts them, or in UTF-16 units, as language servers do."""

from toklex._native import primitives
from toklex._native.marks import acyclic
from toklex._native.primitives import Ints

_BLOCK = 64  # characters
_WRAP = 2**31 - 1  # totals may outgrow a C integer, but their differences in one row do not


@acyclic
class Units:
    """How many more units than characters come before each block of the source."""

    _source: str
    _is_utf8: bool
    _totals: Ints

    def __init__(self, source: str, is_utf8: bool) -> None:
        self._source = source
        self._is_utf8 = is_utf8
        size = len(source)
        self._totals = primitives.reserve_ints(primitives.no_ints(), size // _BLOCK + 2)
        self._totals[0] = 0
        for block in range(size // _BLOCK + 1):
            start = block * _BLOCK
            surplus = self._surplus(start, min(start + _BLOCK, size))
            self._totals[block + 1] = (self._totals[block] + surplus) & _WRAP

    def __dealloc__(self) -> None:
        primitives.release_ints(self._totals)

    def between(self, start: int, end: int) -> int:
        """Return how many units a span has."""
        first, last = start // _BLOCK, end // _BLOCK
        if self._totals[first] == self._totals[last + 1]:
            return end - start
        if end - start <= _BLOCK:
            return end - start + self._surplus(start, end)
        blocks = (self._totals[last] - self._totals[first + 1]) & _WRAP
        edges = self._surplus(start, (first + 1) * _BLOCK) + self._surplus(last * _BLOCK, end)
        return end - start + blocks + edges

    def advance(self, start: int, end: int, units: int) -> int:
        """Return the last offset up to `end` that is at most so many units after `start`."""
        low, high = min(start + units // 4, end), min(start + units, end)
        while high - low > _BLOCK and self.between(start, high) > units:
            middle = (low + high) // 2
            if self.between(start, middle) <= units:
                low = middle
            else:
                high = middle
        excess = self.between(start, high) - units
        while excess > 0:
            high -= 1
            excess -= self._size_of(ord(self._source[high]))
        return high

    def _size_of(self, code: int) -> int:
        size: int = 1 + (code > 0xFFFF)
        return size + (code > 0x7F) + (code > 0x7FF) if self._is_utf8 else size

    def _surplus(self, start: int, end: int) -> int:
        if self._is_utf8:
            twos = primitives.count_above(self._source, start, end, 0x7F)
            if not twos:
                return 0
            threes = primitives.count_above(self._source, start, end, 0x7FF)
            return twos + threes + primitives.count_above(self._source, start, end, 0xFFFF)
        return primitives.count_above(self._source, start, end, 0xFFFF)
