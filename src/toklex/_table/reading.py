"""Iteration for a loop that reads each token's fields and then lets the token go.

A `Token` works a field out when asked, which costs a call and new objects every time. Here the
four that loops read are filled beforehand, in a few tokens that are used again and again.
"""

from toklex._native import objects, primitives
from toklex._native.marks import acyclic
from toklex._table import token as tokens
from toklex._table.rows import Rows
from toklex._table.table import Table
from toklex._table.token import Token

LEAST_TOKENS = 32  # fewer do not repay the start
_RING = 4  # a loop may hold a few, as `pairwise` does
_MOST_MISSES = 64  # after that, the caller is taken to be keeping tokens, and gets small ones


@acyclic
class FilledToken(Token):
    """A token of `lex`."""

    _type: object
    _string: object
    _start: object
    _end: object


objects.expose_fields(FilledToken)


@acyclic
class Reading:
    """Only for builds in which `objects.recycles()`, where the GIL keeps threads apart."""

    _table: Table
    _rows: Rows
    _index: int = 0
    _stop: int = 0
    _row: int = 1
    _row_number: object = 1  # one object for all the tokens of a row
    _ring: list[FilledToken]
    _misses: int = 0

    def __init__(self, table: Table, first: int, stop: int) -> None:
        self._table = table
        self._rows = table.rows()
        self._index = first
        self._stop = stop
        self._ring = [FilledToken.__new__(FilledToken) for _ in range(_RING)]

    def __iter__(self) -> "Reading":
        return self

    def __next__(self) -> Token:
        index = self._index
        if index >= self._stop:
            raise StopIteration
        self._index = index + 1
        if not objects.is_spare(self._ring, index & (_RING - 1)):
            if self._misses > _MOST_MISSES:
                return tokens.token_at(self._table, index)
            self._misses += _RING
            self._ring[index & (_RING - 1)] = FilledToken.__new__(FilledToken)
        elif self._misses:
            self._misses -= 1
        if not index & 0xFFFF:
            primitives.check_signals()
        return self._filled(self._ring[index & (_RING - 1)], index)

    def _filled(self, token: FilledToken, index: int) -> FilledToken:
        table = self._table
        kind, start, end = table.kinds[index], table.starts[index], table.ends[index]
        row_starts = self._rows.starts
        row = self._row
        if not row_starts[row] <= start < row_starts[row + 1]:
            self._row_number = self._row = row = self._rows.row_from(row, start)
        end_row, end_number = row, self._row_number
        if end >= row_starts[row + 1] and table.in_last_row(index) == end:
            end_number = end_row = self._rows.row_from(row, end)
        token._table, token._index = table, index
        string = objects.text_of(kind, table.source, start, end)
        column, end_column = start - row_starts[row], end - row_starts[end_row]
        objects.fill_fields(token, kind, string, self._row_number, column, end_number, end_column)
        return token
