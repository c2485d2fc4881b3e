"""A scanned source: its text, and its tokens as columns of integers."""

from collections.abc import Callable
from typing import Any

from toklex._language import faults, kinds
from toklex._language.dialects import Dialect
from toklex._scanner import primitives, scanner
from toklex._scanner import state as states
from toklex._scanner.state import State
from toklex._table import decoding


def scan(source: str | bytes, dialect: Dialect, split_fstrings: bool, path: str | None) -> "Table":
    states.check_size(len(source))
    data = encoding = None
    if isinstance(source, bytes):
        data = source
        text, encoding, fault = decoding.decode(source)
        found = [] if fault is None else [fault]
    else:
        text = source
        found = []
    if not found and not text.isascii() and not (encoding and encoding.startswith("utf-8")):
        found = decoding.surrogate_faults(text)

    state = scanner.scan_source(text, _bom_size(text, data), dialect, False)
    if not split_fstrings:
        _merge_fstrings(state)
    if not found or found[0].code != faults.WIDE_ENCODING:  # that one explains all the rest
        found += state.faults
    return Table(text, data, encoding, path, dialect, primitives.freeze(state.spans), found)


def _bom_size(text: str, data: bytes | None) -> int:
    """Decoding takes the BOM off bytes, so only text can still have one."""
    return int(data is None and text.startswith("\ufeff"))


def _merge_fstrings(state: State) -> None:
    """Make each outermost f- or t-string one STRING."""
    spans = state.spans
    count = depth = 0
    for index in range(spans.count):
        kind = spans.kinds[index]
        opens = kind == kinds.FSTRING_START or kind == kinds.TSTRING_START
        if not depth:
            spans.kinds[count] = kinds.STRING if opens else kind
            spans.starts[count] = spans.starts[index]
            count += 1
        spans.ends[count - 1] = spans.ends[index]
        depth += opens - (kind == kinds.FSTRING_END or kind == kinds.TSTRING_END)
    primitives.truncate(spans, count)


class Table:
    """Never changed once made, but for the indexes that it gains on first use."""

    def __init__(
        self,
        source: str,
        data: bytes | None,
        encoding: str | None,
        path: str | None,
        dialect: Dialect,
        columns: tuple[bytes, bytes, bytes],
        found: list[faults.Fault],
    ) -> None:
        self.source = source
        self.data = data
        self.bom_size = _bom_size(source, data)
        self.encoding = encoding
        self.path = path
        self.dialect = dialect
        self.columns = columns
        self.faults = found
        self.count = len(columns[0])
        self.kinds = primitives.view_bytes(columns[0])
        self.starts = primitives.view_ints(columns[1])
        self.ends = primitives.view_ints(columns[2])
        self.indexes: dict[object, Any] = {}

    def index(self, build: Callable[["Table"], Any]) -> Any:
        """Return `build(self)`, built once. If threads race, all get the winner's."""
        found = self.indexes.get(build)
        return self.indexes.setdefault(build, build(self)) if found is None else found

    def __reduce__(self) -> tuple[Any, ...]:
        from toklex._table.pickling import reduce_table

        return reduce_table(self)

    def rows(self) -> "Rows":
        return self.index(Rows)  # type: ignore[no-any-return]

    def first_ending_after(self, offset: int) -> int:
        return _count_up_to(self.ends, self.count, offset)

    def count_starting_before(self, offset: int) -> int:
        return _count_up_to(self.starts, self.count, offset - 1)

    def in_last_row(self, index: int) -> int:
        """Return an offset in the row where a token ends. A line end ends in its own row."""
        kind = self.kinds[index]
        return self.starts[index] if kind == kinds.NEWLINE or kind == kinds.NL else self.ends[index]


class Rows:
    """Where each row starts. After a final line end there is one more, empty row."""

    def __init__(self, table: Table) -> None:
        self.size = len(table.source)
        state = State(table.dialect, True, self.size // 32)
        state.load(table.source)
        primitives.append(state.spans, 0, 0, 0)
        pos = primitives.find(state.chars, state.readable, 0, "\r\n")
        while pos < self.size:
            start = state.after_line_end(pos)
            if state.chars[pos] != "\0":
                primitives.append(state.spans, 0, start, start)
            pos = primitives.find(state.chars, state.readable, start, "\r\n")
        self.count = state.spans.count
        self.memory = primitives.freeze(state.spans)[1]
        self.starts = primitives.view_ints(self.memory)

    def row_of(self, offset: int) -> int:
        return _count_up_to(self.starts, self.count, offset)

    def row_from(self, row: int, offset: int) -> int:
        """Return `row_of(offset)`, quickly if that is still `row` or the next."""
        if row == self.count or offset < self.starts[row]:
            return row
        if row + 1 == self.count or offset < self.starts[row + 1]:
            return row + 1
        return self.row_of(offset)

    def start_of(self, row: int) -> int:
        """Rows count from 1. The one after the last starts at the end of the source."""
        return self.starts[row - 1] if 0 < row <= self.count else self.size

    def position(self, offset: int) -> tuple[int, int]:
        row = self.row_of(offset)
        return row, offset - self.start_of(row)


def _count_up_to(ints: "memoryview[int]", count: int, value: int) -> int:
    """Return how many of the sorted integers are `value` or less."""
    low = 0
    while count:
        half = count >> 1
        if ints[low + half] <= value:
            low += half + 1
            count -= half + 1
        else:
            count = half
    return low


def bracket_partners(table: Table) -> dict[int, int]:
    """Map each closing bracket's offset to its opener's, as the scanner paired them."""
    return scanner.scan_source(table.source, table.bom_size, table.dialect, True).partners or {}
