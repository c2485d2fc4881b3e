"""One token of a table, read from the columns when asked."""

from __future__ import annotations

from toklex._language import decoding, kinds, types
from toklex._native import objects, primitives
from toklex._native.marks import acyclic, public, shared
from toklex._native.primitives import Bytes
from toklex._table import values
from toklex._table.table import Table

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from toklex._table.role import Role

_TYPES: tuple[int, ...] = types.TYPES
_ROLES: list[Role] = []  # filled on first use, as making the enum is slow
_EXACT_TYPES: tuple[int, ...] = types.EXACT_TYPES


def token_at(table: Table, index: int) -> Token:
    if not index & 0xFFFF:
        primitives.check_signals()
    token: Token = Token.__new__(Token)
    token._table = table
    token._index = index
    return token


def string_at(table: Table, index: int) -> str:
    return objects.text_of(table.kinds[index], table.source, table.starts[index], table.ends[index])


def _is_faulty(table: Table, start: int, end: int) -> bool:
    for number in range(table.diagnostics_before(start), table.diagnostics_before(end)):
        if table.diagnostics()[number].end_offset > start:  # a bad dedent may be empty
            return True
    # Only the first bytes that do not decode have a diagnostic.
    return decoding.surrogate_faults(table.source[start:end]) is not None


@shared
def _raw_middles(table: Table) -> frozenset[int]:
    return values.raw_middles(table)


@public
@acyclic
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
    def role(self) -> Role:
        """What the token is for, as a highlighter would see it."""
        if not _ROLES:
            from toklex._table import role

            _ROLES[:] = role.Role
        found: Bytes = primitives.view_bytes(self._table.roles())
        return _ROLES[found[self._index]]

    @property
    def value(self) -> Any:
        """What the compiler makes of a literal or a name. None for the rest, and after a fault."""
        table, index = self._table, self._index
        kind, start, end = table.kinds[index], table.starts[index], table.ends[index]
        if table.diagnostics() and _is_faulty(table, start, end):
            return None
        if kind == kinds.STRING:
            return values.of_string(table.source, start, end)
        if kind in kinds.MIDDLES:
            return values.of_middle(string_at(table, index), index in table.built(_raw_middles))
        if kind == kinds.NAME:
            return values.of_name(string_at(table, index))
        return values.of_number(string_at(table, index)) if kind == kinds.NUMBER else None

    @property
    def string(self) -> str:
        return string_at(self._table, self._index)

    @property
    def prefix(self) -> str:
        """The blanks and backslash joins between the last token and this one."""
        table = self._table
        start = table.prefix_start(self._index)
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
        rows = table.rows()
        row = rows.row_of(table.in_last_row(self._index))
        return row, table.ends[self._index] - rows.starts[row]

    @property
    def line(self) -> str:
        """The whole of each row that the token lies in."""
        table = self._table
        rows = table.rows()
        start = rows.starts[rows.row_of(table.starts[self._index])]
        return table.lines(start, rows.end_of(rows.row_of(table.in_last_row(self._index))))

    def __repr__(self) -> str:
        from toklex._language.visible import excerpt

        name = types.EXACT_NAMES[self._table.kinds[self._index]]
        shown = excerpt(self._table.source, self.offset, self.end_offset)
        row, column = self.start
        return f"<Token {name} {shown} at {row}:{column}>"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Token):
            return NotImplemented
        token: Token = other
        if self._table is token._table:
            return self._index == token._index
        return self._key() == token._key() and self.string == token.string

    def __hash__(self) -> int:
        return hash(self._key())

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore_token, (self._table, self._index)

    def _key(self) -> tuple[object, ...]:
        return self._index, self.offset, self.end_offset, self.type


@public
def _restore_token(table: Table, index: int) -> Token:
    if not 0 <= index < table.count:
        raise ValueError(f"this pickle of tokens is damaged: it has no token {index}")
    return token_at(table, index)


_restore_token.__module__ = "toklex"
