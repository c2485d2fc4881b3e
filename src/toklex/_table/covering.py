"""The tokens that an `ast` node's position overlaps."""

from toklex._native import objects, primitives
from toklex._native.marks import shared
from toklex._native.primitives import FrozenInts
from toklex._table import positions
from toklex._table.table import Table

NO_POSITION = -1


def slice_at(table: Table, node: object) -> tuple[int, int]:
    """Return the first token and the stop, or NO_POSITION twice."""
    last_set = objects.attribute(node, "end_col_offset", 1)
    if last_set is None:
        return NO_POSITION, NO_POSITION
    end_column = objects.clamped(last_set)
    end_row = objects.clamped(objects.attribute(node, "end_lineno", 2))
    column = objects.clamped(objects.attribute(node, "col_offset", 3))
    row = objects.clamped(objects.attribute(node, "lineno", 4))

    rows, units = table.rows(), table.units("utf-8")
    start = positions.offset_in(rows, units, row, _past_bom(table, row, column))
    end = positions.offset_in(rows, units, end_row, _past_bom(table, end_row, end_column))

    firsts: FrozenInts = primitives.view_ints(table.firsts_in_rows())
    first = primitives.first_above(table.ends, firsts[row], firsts[row + 1], start)
    if table.ends[first] == end:  # most nodes are one token
        return first, first + (end > start)
    low, high = max(first, firsts[end_row - 1]), firsts[end_row + 1] + 1
    return first, primitives.first_above(table.starts, low, max(low, high), end - 1)


@shared
def span_at(table: Table, node: object) -> tuple[int, int]:
    """Return the first token and the last."""
    first, stop = slice_at(table, node)
    return first, stop - 1


def _past_bom(table: Table, row: int, column: int) -> int:
    """`ast` does not count a BOM's three bytes."""
    return column + 3 if table.bom_size and row == 1 else column
