"""Between offsets and positions, with columns in characters, UTF-8 bytes or UTF-16 units."""

from bisect import bisect_left, bisect_right
from itertools import accumulate
from operator import attrgetter, index

from toklex._table.diagnostics import Diagnostic
from toklex._table.table import Table

_BLOCK = 256


class _Units:
    """How many code units come before each block, so that no look-up reads more than one block."""

    def __init__(self, source: str, codec: str, unit_size: int) -> None:
        self.source = source
        self.codec = codec
        self.unit_size = unit_size
        sizes = (self._count(start, start + _BLOCK) for start in range(0, len(source), _BLOCK))
        self.totals = list(accumulate(sizes, initial=0))

    def before(self, offset: int) -> int:
        return self.totals[offset // _BLOCK] + self._count(offset - offset % _BLOCK, offset)

    def offset_after(self, units: int) -> int:
        """Return the first offset with at least so many units before it."""
        start = (bisect_right(self.totals, units) - 1) * _BLOCK
        start = min(start, len(self.source))
        offsets = range(start, min(start + _BLOCK, len(self.source)))
        return start + bisect_left(offsets, units, key=self.before)

    def _count(self, start: int, end: int) -> int:
        return len(self.source[start:end].encode(self.codec, "surrogatepass")) // self.unit_size


def _utf8_units(table: Table) -> _Units:
    return _Units(table.source, "utf-8", 1)


def _utf16_units(table: Table) -> _Units:
    return _Units(table.source, "utf-16-le", 2)


def _units(table: Table, unit: str) -> _Units | None:
    """Return None where a unit is a character."""
    if unit not in ("char", "utf-8", "utf-16"):
        raise ValueError(f'unit must be "char", "utf-8" or "utf-16", not {unit!r}')
    if unit == "char" or table.source.isascii():
        return None
    units: _Units = table.index(_utf8_units if unit == "utf-8" else _utf16_units)
    return units


def character_at(table: Table, row: int, column: int) -> int | None:
    rows = table.rows()
    if not 1 <= index(row) <= rows.count or index(column) < 0:
        return None
    offset = rows.start_of(row) + column
    return offset if offset < rows.start_of(row + 1) else None


def offset_of(table: Table, row: int, column: int, unit: str) -> int:
    units = _units(table, unit)
    rows = table.rows()
    if not 1 <= index(row) <= rows.count:
        raise ValueError(f"there is no row {row}: rows go from 1 to {rows.count}")
    start, end = rows.start_of(row), rows.start_of(row + 1)
    if units is not None:
        start, end = units.before(start), units.before(end)
    if not 0 <= index(column) <= end - start:
        raise ValueError(f"there is no column {column} in row {row}, which ends at {end - start}")
    if units is None:
        return start + column
    offset = units.offset_after(start + column)
    if units.before(offset) != start + column:
        raise ValueError(f"{unit} column {column} of row {row} is inside a character")
    return offset


def position_of(table: Table, offset: int, unit: str) -> tuple[int, int]:
    units = _units(table, unit)
    if not 0 <= index(offset) <= len(table.source):
        raise ValueError(f"there is no offset {offset}: the source ends at {len(table.source)}")
    row, column = table.rows().position(offset)
    if units is not None:
        column = units.before(offset) - units.before(offset - column)
    return row, column


def span_of_node(table: Table, node: object) -> tuple[int, int]:
    def offset(row_name: str, column_name: str) -> int:
        row, column = getattr(node, row_name, None), getattr(node, column_name, None)
        if row is None or column is None:
            raise ValueError(f"a {type(node).__name__} has no position in the source")
        if row == 1 and table.bom_size:  # the compiler does not count a BOM
            column += 3
        return offset_of(table, row, column, "utf-8")

    return offset("lineno", "col_offset"), offset("end_lineno", "end_col_offset")


def diagnostics_between(diagnostics: tuple[Diagnostic, ...], start: int, end: int) -> range:
    key = attrgetter("offset")
    return range(bisect_left(diagnostics, start, key=key), bisect_left(diagnostics, end, key=key))
