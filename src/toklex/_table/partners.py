"""Which token closes which."""

from array import array

from toklex._language import kinds
from toklex._table.table import Table, bracket_partners


def partners_of(table: Table) -> "array[int]":
    """Return the index of each token's partner, or -1."""
    opener_of = bracket_partners(table)
    partners = array("i", [-1]) * table.count
    open_brackets = {}
    nested = []  # blocks and f-strings always balance
    for index in range(table.count):
        kind = table.kinds[index]
        opener = -1
        if kinds.LPAR <= kind <= kinds.LBRACE:
            open_brackets[table.starts[index]] = index
        elif kinds.RPAR <= kind <= kinds.RBRACE:
            opener = open_brackets.pop(opener_of.get(table.starts[index], -1), -1)
        elif kind == kinds.INDENT or kind == kinds.FSTRING_START or kind == kinds.TSTRING_START:
            nested.append(index)
        elif kind == kinds.DEDENT or kind == kinds.FSTRING_END or kind == kinds.TSTRING_END:
            opener = nested.pop()
        if opener >= 0:
            partners[opener] = index
            partners[index] = opener
    return partners
