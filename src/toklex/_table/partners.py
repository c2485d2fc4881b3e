"""Which token closes which."""

from toklex._language import kinds
from toklex._native import primitives
from toklex._native.primitives import Ints
from toklex._table.columns import Columns

_OPENING = (*kinds.OPENERS, *kinds.STARTS, kinds.INDENT)
_CLOSING = (*kinds.CLOSERS, *kinds.ENDS, kinds.DEDENT)


def partners_of(columns: Columns, unpaired: list[int] | None) -> bytes:
    """Return the index of each token's partner, or -1. Recovery says which brackets have none."""
    partners = primitives.reserve_ints(primitives.no_ints(), columns.count)
    try:
        _pair(columns, set(unpaired) if unpaired else None, partners)
        return primitives.freeze_ints(partners, columns.count)
    finally:
        primitives.release_ints(partners)


def _pair(columns: Columns, unpaired: set[int] | None, partners: Ints) -> None:
    # While a token is open, its place in `partners` holds the one that it is inside.
    innermost: int = -1
    for index in range(columns.count):
        kind = columns.kinds[index]
        partners[index] = -1
        if kinds.LPAR <= kind <= kinds.RBRACE and unpaired and columns.starts[index] in unpaired:
            continue
        if kind in (kinds.NEWLINE, kinds.DEDENT, kinds.ENDMARKER) or kind in kinds.ENDS:
            # These give up any open bracket.
            while innermost >= 0 and columns.kinds[innermost] in kinds.OPENERS:
                outer = partners[innermost]
                partners[innermost] = -1
                innermost = outer
        if kind in _OPENING:
            partners[index] = innermost
            innermost = index
        elif kind in _CLOSING and innermost >= 0:
            partners[index] = opener = innermost
            innermost = partners[opener]
            partners[opener] = index
