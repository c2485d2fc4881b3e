"""From a token to the code around it, in a time that does not grow with the distance."""

from toklex._language import kinds
from toklex._native import primitives
from toklex._native.marks import shared
from toklex._native.primitives import FrozenInts
from toklex._table.table import Table

_NEAR = 32  # tokens; past that, an index is quicker than a walk


def next_code(table: Table, index: int) -> int:
    """Return the first token of code from `index` on, or the count of tokens."""
    for near in range(index, min(index + _NEAR, table.count)):
        if table.kinds[near] not in kinds.NOT_CODE:
            return near
    if index + _NEAR >= table.count:
        return table.count
    return _next(table.built(_code), index, table.count)


def previous_code(table: Table, index: int) -> int:
    """Return the last token of code up to `index`, or -1."""
    for near in range(index, max(index - _NEAR, -1), -1):
        if table.kinds[near] not in kinds.NOT_CODE:
            return near
    return -1 if index < _NEAR else _previous(table.built(_code), index)


def line_around(table: Table, index: int) -> tuple[int, int]:
    """Return the slice from after the NEWLINE before a token to past the next one."""
    newlines: bytes = table.built(_newlines)
    return _previous(newlines, index - 1) + 1, _next(newlines, index, table.count - 1) + 1


def _next(indexes: bytes, index: int, default: int) -> int:
    found: FrozenInts = primitives.view_ints(indexes)
    place = primitives.first_above(found, 0, len(indexes) // 4, index - 1)
    return found[place] if place < len(indexes) // 4 else default


def _previous(indexes: bytes, index: int) -> int:
    found: FrozenInts = primitives.view_ints(indexes)
    place = primitives.first_above(found, 0, len(indexes) // 4, index)
    return found[place - 1] if place else -1


@shared
def _code(table: Table) -> bytes:
    return _indexes(table, True)


@shared
def _newlines(table: Table) -> bytes:
    return _indexes(table, False)


def _indexes(table: Table, of_code: bool) -> bytes:
    found = primitives.reserve_ints(primitives.no_ints(), table.count)
    count: int = 0
    for index in range(table.count):
        kind = table.kinds[index]
        found[count] = index
        if kind not in kinds.NOT_CODE if of_code else kind == kinds.NEWLINE:
            count += 1
    try:
        return primitives.freeze_ints(found, count)
    finally:
        primitives.release_ints(found)
