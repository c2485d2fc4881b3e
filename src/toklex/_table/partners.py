"""Which token closes which."""

from array import array

from toklex._language import kinds
from toklex._table.table import Table, bracket_partners


def partners_of(table: Table) -> "array[int]":
    """Return the index of each token's partner, or -1."""
    return paired(table, bracket_partners(table) if table.faults else None)


def paired(table: Table, opener_of: dict[int, int] | None) -> "array[int]":
    """Where there are faults, `opener_of` maps each closing bracket's offset to its opener's."""
    partners = array("i", [-1]) * table.count
    nested = []  # blocks and f-strings always balance, and so do brackets in faultless code
    for index in range(table.count):
        kind = table.kinds[index]
        opener = -1
        if kinds.LPAR <= kind <= kinds.RBRACE and opener_of is not None:
            if kind >= kinds.RPAR and opener_of.get(table.starts[index], -1) >= 0:
                opener = table.first_ending_after(opener_of[table.starts[index]])
        elif kind in (kinds.INDENT, kinds.FSTRING_START, kinds.TSTRING_START) or (
            kinds.LPAR <= kind <= kinds.LBRACE
        ):
            nested.append(index)
        elif kind in (kinds.DEDENT, kinds.FSTRING_END, kinds.TSTRING_END) or (
            kinds.RPAR <= kind <= kinds.RBRACE
        ):
            opener = nested.pop()
        if opener >= 0:
            partners[opener] = index
            partners[index] = opener
    return partners
