"""Tokens of many sources as flat columns, in the memory layout that Arrow uses."""

from toklex._scanner import primitives
from toklex._scanner.state import check_size
from toklex._table.tokens import Tokens


class FlatColumns:
    """The UTF-8 of all the sources, end to end, and each token's kind, bounds and position.

    Token `i` has its prefix from `bounds[2 * i]` and its text from `bounds[2 * i + 1]`, up to
    `bounds[2 * i + 2]`.
    """

    def __init__(self) -> None:
        self.count = 0
        self.size = 0
        self.room = 0
        self.has_surrogates = False
        self.texts: list[bytes] = []
        self.kinds: list[bytes] = []
        self.bounds = primitives.no_ints()
        self.start_rows = primitives.no_ints()
        self.start_columns = primitives.no_ints()
        self.end_rows = primitives.no_ints()
        self.end_columns = primitives.no_ints()
        self._reserve(0)

    def __dealloc__(self) -> None:
        primitives.release(self.bounds)
        primitives.release(self.start_rows)
        primitives.release(self.start_columns)
        primitives.release(self.end_rows)
        primitives.release(self.end_columns)

    def add(self, tokens: Tokens) -> None:
        first, last = tokens._span_with_prefix()
        text = tokens.source[first:last]
        try:
            data = text.encode()
        except UnicodeEncodeError:
            data = text.encode("utf-8", "surrogatepass")
            self.has_surrogates = True
        check_size(self.size + len(data))
        self._reserve(self.count + len(tokens))
        self._add_bounds(tokens, first, data, len(data) == len(text))
        self._add_positions(tokens)
        self.texts.append(data)
        self.kinds.append(tokens._table.columns[0][tokens._first : tokens._stop])
        self.count += len(tokens)
        self.size += len(data)

    def frozen_bounds(self) -> bytes:
        self.bounds[2 * self.count] = self.size
        return primitives.freeze_ints(self.bounds, 2 * self.count + 1)

    def frozen_positions(self) -> tuple[bytes, bytes, bytes, bytes]:
        return (
            primitives.freeze_ints(self.start_rows, self.count),
            primitives.freeze_ints(self.start_columns, self.count),
            primitives.freeze_ints(self.end_rows, self.count),
            primitives.freeze_ints(self.end_columns, self.count),
        )

    def _add_bounds(self, tokens: Tokens, offset: int, data: bytes, is_ascii: bool) -> None:
        table = tokens._table
        encoded = primitives.view_bytes(data)
        byte = 0
        slot = 2 * self.count
        for index in range(2 * tokens._first, 2 * tokens._stop):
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

    def _add_positions(self, tokens: Tokens) -> None:
        table = tokens._table
        rows = table.rows()
        row = 1
        slot = self.count
        for index in range(tokens._first, tokens._stop):
            row = rows.row_from(row, table.starts[index])
            self.start_rows[slot] = row
            self.start_columns[slot] = table.starts[index] - rows.starts[row - 1]
            row = rows.row_from(row, table.in_last_row(index))
            self.end_rows[slot] = row
            self.end_columns[slot] = table.ends[index] - rows.starts[row - 1]
            slot += 1

    def _reserve(self, count: int) -> None:
        if count >= self.room:
            room = max(count + 1, 2 * self.room)
            self.bounds = primitives.reserve_ints(self.bounds, 2 * room)
            self.start_rows = primitives.reserve_ints(self.start_rows, room)
            self.start_columns = primitives.reserve_ints(self.start_columns, room)
            self.end_rows = primitives.reserve_ints(self.end_rows, room)
            self.end_columns = primitives.reserve_ints(self.end_columns, room)
            self.room = room
