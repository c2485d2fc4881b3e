"""Where each row starts."""

from toklex._language import characters, limits
from toklex._native import primitives
from toklex._native.marks import acyclic, shared
from toklex._native.primitives import Ints, Text
from toklex._table.columns import Columns


@acyclic
class Rows:
    """Rows count from 1. After a final line end there is one more, empty row."""

    count: int = 0
    size: int = 0  # of the source
    starts: Ints  # by row. The one after the last starts past the end
    _last: int = 1  # the last answer; threads may overwrite each other's, as any row will do

    def __init__(self, source: str) -> None:
        self.size = len(source)
        self.starts = primitives.no_ints()
        text = primitives.load_text(primitives.no_text(), source)
        try:
            self._find_starts(text)
        finally:
            primitives.release_text(text)

    def __dealloc__(self) -> None:
        primitives.release_ints(self.starts)

    def _find_starts(self, text: Text) -> None:
        chars = primitives.chars_of(text)
        room = count = pos = 0
        while pos <= self.size:
            count += 1
            if count + 1 >= room:
                room += room // 2 + 64
                self.starts = primitives.reserve_ints(self.starts, room)
            if not count & 0xFFFF:
                primitives.check_signals()
            self.starts[count] = pos
            pos = primitives.find(text, pos, characters.LINE_ENDS)
            while chars[pos] == "\0" and pos < self.size:
                pos = primitives.find(text, pos + 1, characters.LINE_ENDS)
            pos += 2 if chars[pos] == "\r" and chars[pos + 1] == "\n" else 1
        self.count = count
        self.starts[0] = 0
        self.starts[count + 1] = limits.LARGEST

    def row_from(self, row: int, offset: int) -> int:
        """Return the row of an offset, quickly if that is `row` or the next."""
        if offset >= self.starts[row]:
            if offset < self.starts[row + 1]:
                return row
            if row < self.count and offset < self.starts[row + 2]:
                return row + 1
        return primitives.first_above(self.starts, 0, self.count + 1, offset) - 1

    def row_of(self, offset: int) -> int:
        row = self._last = self.row_from(self._last, offset)
        return row

    def first_tokens(self, columns: Columns) -> bytes:
        """Return, by row, the first token that ends after its start, or else the last of all."""
        found = primitives.reserve_ints(primitives.no_ints(), self.count + 2)
        index: int = 0
        for row in range(self.count + 2):
            while index + 1 < columns.count and columns.ends[index] <= self.starts[row]:
                index += 1
            found[row] = index
        try:
            return primitives.freeze_ints(found, self.count + 2)
        finally:
            primitives.release_ints(found)

    def end_of(self, row: int) -> int:
        return min(self.starts[row + 1], self.size)

    @shared
    def position(self, offset: int) -> tuple[int, int]:
        row = self.row_of(offset)
        return row, offset - self.starts[row]
