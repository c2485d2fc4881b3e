"""Between offsets and positions."""

from toklex._native import primitives
from toklex._native.marks import shared
from toklex._native.primitives import Ints
from toklex._table.rows import Rows
from toklex._table.table import Table
from toklex._table.units import Units


def offset_of(table: Table, row: int, column: int, unit: object) -> int:
    return offset_in(table.rows(), table.units(unit), row, column)


def offset_in(rows: Rows, units: Units | None, row: int, column: int) -> int:
    if not 1 <= row <= rows.count:
        raise ValueError(f"there is no row {row}: rows go from 1 to {rows.count}")
    start, end = rows.starts[row], rows.end_of(row)
    if 0 <= column <= end - start and _width(units, start, start + column) == column:
        return start + column  # nothing wide comes before it
    offset = _advance(units, start, end, max(column, 0))
    if _width(units, start, offset) == column:
        return offset
    if column < 0 or offset == end:
        width = _width(units, start, end)
        raise ValueError(f"there is no column {column} in row {row}, which ends at {width}")
    raise ValueError(f"column {column} of row {row} is inside a character")


def clamped_offset(table: Table, row: int, column: int, unit: object) -> int:
    """Return the nearest offset, as the Language Server Protocol has it."""
    units, rows = table.units(unit), table.rows()
    if not 1 <= row <= rows.count:
        return 0 if row < 1 else rows.size
    start, end = rows.starts[row], rows.end_of(row)
    while end > start and table.source[end - 1] in "\r\n":
        end -= 1
    return _advance(units, start, end, max(column, 0))


def character_at(table: Table, row: int, column: int, unit: object, is_left: bool) -> int:
    """Return the offset of the character on one side of a position, or -1."""
    units, rows = table.units(unit), table.rows()
    if not 1 <= row <= rows.count or column < 0:
        return -1
    start, end = rows.starts[row], rows.end_of(row)
    if column - is_left >= _width(units, start, end):
        return -1
    return start - 1 if column < is_left else _advance(units, start, end, column - is_left)


def position_of(table: Table, offset: int, unit: object) -> tuple[int, int]:
    units, rows = table.units(unit), table.rows()
    if not 0 <= offset <= rows.size:
        raise ValueError(f"there is no offset {offset}: the source ends at {rows.size}")
    row = rows.row_of(offset)
    return row, _width(units, rows.starts[row], offset)


@shared
def all_positions(table: Table, first: int, stop: int, unit: object) -> bytes:
    """Return four columns end to end: start rows, start columns, end rows and end columns."""
    units = table.units(unit)
    found = primitives.reserve_ints(primitives.no_ints(), 4 * (stop - first) + 1)
    try:
        _fill(table, first, stop, units, found)
        return primitives.freeze_ints(found, 4 * (stop - first))
    finally:
        primitives.release_ints(found)


def _fill(table: Table, first: int, stop: int, units: Units | None, found: Ints) -> None:
    rows, count = table.rows(), stop - first
    row: int = 0
    row_start: int = 0
    row_stop: int = 0
    wide: Units | None = None  # `units`, in a row that needs them
    for index in range(first, stop):
        start, end = table.starts[index], table.ends[index]
        if start >= row_stop:
            row = rows.row_from(row + 1, start)
            row_start, row_stop = rows.starts[row], rows.starts[row + 1]
            row_end = rows.end_of(row)
            wide = units if _width(units, row_start, row_end) > row_end - row_start else None
        end_row, end_column = row, _width(wide, row_start, min(end, row_stop))
        if end >= row_stop and table.in_last_row(index) == end:
            end_row = rows.row_from(row, end)
            end_column = _width(units, rows.starts[end_row], end)
        found[index - first] = row
        found[count + index - first] = _width(wide, row_start, start)
        found[2 * count + index - first] = end_row
        found[3 * count + index - first] = end_column


def _width(units: Units | None, start: int, end: int) -> int:
    return end - start if units is None else units.between(start, end)


def _advance(units: Units | None, start: int, end: int, column: int) -> int:
    column = min(column, 4 * (end - start))
    return min(start + column, end) if units is None else units.advance(start, end, column)
