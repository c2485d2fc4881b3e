# cython: nonecheck=True
"""One token of a table, read from the columns when asked."""

from typing import Any

from toklex._language import kinds, types
from toklex._scanner import primitives
from toklex._stream import objects
from toklex._table.table import Table
from toklex._table.visible import excerpt

_TYPES = types.TYPES
_EXACT_TYPES = types.EXACT_TYPES
_SPELLINGS = types.SPELLINGS
_LONG_LINE = 256


def token_at(table: Table, index: int) -> "Token":
    if not index & 0xFFFF:
        primitives.check_signals()
    token = Token.__new__(Token)
    token._table = table
    token._index = index
    return token


class Token:
    """A token of `lex`. Tokens are equal when their type, text, offset and index are."""

    _table: Table
    _index: int

    def __init__(self) -> None:
        raise TypeError("tokens come from toklex.lex()")

    @property
    def index(self) -> int:
        """Its place among all the tokens of its source."""
        return self._index

    @property
    def type(self) -> int:
        return _TYPES[self._table.kinds[self._index]]

    @property
    def exact_type(self) -> int:
        return _EXACT_TYPES[self._table.kinds[self._index]]

    @property
    def string(self) -> str:
        table = self._table
        index = self._index
        kind = table.kinds[index]
        if kind > kinds.OP:
            return _SPELLINGS[kind]
        return objects.slice_of(table.source, table.starts[index], table.ends[index])

    @property
    def prefix(self) -> str:
        """The blanks and backslash joins between the last token and this one."""
        table = self._table
        start = table.ends[self._index - 1] if self._index else 0
        return objects.slice_of(table.source, start, table.starts[self._index])

    @property
    def offset(self) -> int:
        return self._table.starts[self._index]

    @property
    def end_offset(self) -> int:
        return self._table.ends[self._index]

    @property
    def start(self) -> tuple[int, int]:
        table = self._table
        return table.rows().position(table.starts[self._index])

    @property
    def end(self) -> tuple[int, int]:
        table = self._table
        row = self._last_row()
        return row, table.ends[self._index] - table.rows().start_of(row)

    @property
    def line(self) -> str:
        """The whole of each row that the token lies in."""
        table = self._table
        rows = table.rows()
        start = rows.start_of(rows.row_of(table.starts[self._index]))
        end = rows.start_of(self._last_row() + 1)
        # The tokens of a long line would otherwise each copy it.
        if end - start < _LONG_LINE:
            return objects.slice_of(table.source, start, end)
        line: str | None = table.indexes.get((start, end))
        return line or table.indexes.setdefault((start, end), table.source[start:end])

    def __repr__(self) -> str:
        name = types.EXACT_NAMES[self._table.kinds[self._index]]
        shown = excerpt(self._table.source, self.offset, self.end_offset)
        row, column = self.start
        return f"<Token {name} {shown} at {row}:{column}>"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Token):
            return NotImplemented
        if self._table is other._table:
            return self._index == other.index
        return self._key() == other._key() and self.string == other.string

    def __hash__(self) -> int:
        return hash(self._key())

    def __reduce__(self) -> tuple[Any, ...]:
        from toklex._table.pickling import _restore_item

        return _restore_item, (self._table, self._index)

    def _last_row(self) -> int:
        return self._table.rows().row_of(self._table.in_last_row(self._index))

    def _key(self) -> tuple[object, ...]:
        return self._index, self.offset, self.end_offset, self.type
