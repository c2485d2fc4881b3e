"""Between offsets and positions."""

from __future__ import annotations

from toklex._table.table import Table

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def offset_of(table: Table, row: int, column: int, unit: object) -> int:
    units, rows = table.units(unit), table.rows()
    if not 1 <= row <= rows.count:
        raise ValueError(f"there is no row {row}: rows go from 1 to {rows.count}")
    start, end = rows.starts[row], rows.end_of(row)
    width = end - start if units is None else units.between(start, end)
    if not 0 <= column <= width:
        raise ValueError(f"there is no column {column} in row {row}, which ends at {width}")
    if units is None or width == end - start:
        return start + column
    offset = units.advance(start, end, column)
    if units.between(start, offset) != column:
        raise ValueError(f"{unit} column {column} of row {row} is inside a character")
    return offset


def position_of(table: Table, offset: int, unit: object) -> tuple[int, int]:
    units, rows = table.units(unit), table.rows()
    if not 0 <= offset <= rows.size:
        raise ValueError(f"there is no offset {offset}: the source ends at {rows.size}")
    row = rows.row_of(offset)
    start = rows.starts[row]
    return row, offset - start if units is None else units.between(start, offset)


def offset_in_tree(table: Table, row: Any, column: Any) -> int:
    """Return the offset of a position of `ast`, which does not count a BOM."""
    return offset_of(table, row, column + 3 if table.bom_size and row == 1 else column, "utf-8")
