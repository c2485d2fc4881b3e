"""Where each row starts."""

from toklex._language import characters
from toklex._native import primitives
from toklex._native.marks import acyclic, shared
from toklex._native.primitives import Ints, Text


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
        self.starts[count + 1] = 2**31 - 1

    def row_from(self, row: int, offset: int) -> int:
        """Return the row of an offset, quickly if that is `row` or the next."""
        if offset >= self.starts[row]:
            if offset < self.starts[row + 1]:
                return row
            if row < self.count and offset < self.starts[row + 2]:
                return row + 1
        return primitives.count_up_to(self.starts, self.count + 1, offset) - 1

    def row_of(self, offset: int) -> int:
        row = self._last = self.row_from(self._last, offset)
        return row

    def end_of(self, row: int) -> int:
        return min(self.starts[row + 1], self.size)

    @shared
    def position(self, offset: int) -> tuple[int, int]:
        row = self.row_of(offset)
        return row, offset - self.starts[row]
