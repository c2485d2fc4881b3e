"""Tokens of many sources as flat columns, in the memory layout that Arrow uses."""

from toklex._language import limits
from toklex._native import primitives
from toklex._native.marks import shared
from toklex._native.primitives import Ints
from toklex._table import positions
from toklex._table.table import Table


@shared
class FlatColumns:
    """The UTF-8 of all the sources, end to end, and each token's kind, bounds and position.

    Token `i` has its prefix from `bounds[2 * i]` and its text from `bounds[2 * i + 1]`, up to
    `bounds[2 * i + 2]`.
    """

    count: int = 0
    size: int = 0
    has_surrogates: bool = False
    texts: list[bytes]
    kinds: list[bytes]
    positions: list[bytes]
    room: int = 0
    bounds: Ints

    def __init__(self) -> None:
        self.texts, self.kinds, self.positions = [], [], []
        self.bounds = primitives.no_ints()
        self._reserve(0)

    def __dealloc__(self) -> None:
        primitives.release_ints(self.bounds)

    @shared
    def add(self, table: Table, first: int, stop: int) -> None:
        offset = table.prefix_start(first)
        text = table.source[offset : table.ends[stop - 1]] if stop > first else ""
        try:
            data: bytes = text.encode()
        except UnicodeEncodeError:
            data = text.encode("utf-8", "surrogatepass")
            self.has_surrogates = True
        limits.check_size(self.size + len(data))
        self._reserve(self.count + stop - first)
        self._add_bounds(table, first, stop, offset, data, len(data) == len(text))
        self.positions.append(positions.all_positions(table, first, stop, "char"))
        self.texts.append(data)
        self.kinds.append(table.memory[0][first:stop])
        self.count += stop - first
        self.size += len(data)

    @shared
    def frozen_bounds(self) -> bytes:
        self.bounds[2 * self.count] = self.size
        return primitives.freeze_ints(self.bounds, 2 * self.count + 1)

    def _add_bounds(
        self, table: Table, first: int, stop: int, offset: int, data: bytes, is_ascii: bool
    ) -> None:
        encoded = primitives.view_bytes(data)
        byte = 0
        slot = 2 * self.count
        for index in range(2 * first, 2 * stop):
            self.bounds[slot] = self.size + byte
            slot += 1
            bound = table.ends[index >> 1] if index & 1 else table.starts[index >> 1]
            if is_ascii:
                byte += bound - offset
            else:
                for _ in range(bound - offset):
                    lead = encoded[byte]
                    byte += 1 if lead < 0x80 else 2 if lead < 0xE0 else 3 if lead < 0xF0 else 4
            offset = bound

    def _reserve(self, count: int) -> None:
        if count >= self.room:
            room = max(count + 1, 2 * self.room)
            self.bounds = primitives.reserve_ints(self.bounds, 2 * room)
            self.room = room
