"""The sequence of tokens that `lex` returns."""

from __future__ import annotations

from collections.abc import Sequence

from toklex._language import decoding, kinds, types
from toklex._native import objects
from toklex._native.marks import acyclic, public, shared
from toklex._table import positions, reading
from toklex._table.diagnostics import Diagnostic
from toklex._table.table import Table
from toklex._table.token import Token, token_at

TYPE_CHECKING = False
if TYPE_CHECKING:
    import ast
    from collections.abc import Generator, Iterator
    from typing import Any, overload

    from toklex._api.edit import Edit


def slice_of(table: Table, first: int, stop: int) -> Tokens:
    tokens: Tokens = Tokens.__new__(Tokens)
    tokens._table = table
    tokens._first = first
    tokens._stop = stop
    return tokens


@public
@acyclic
class Tokens:
    """The tokens of a source, or a slice of them that shares its storage."""

    _table: Table
    _first: int
    _stop: int

    def __init__(self) -> None:
        raise TypeError("tokens come from toklex.lex()")

    @property
    def source(self) -> str:
        """The whole text, also in a slice. Offsets count in it."""
        return self._table.source

    @property
    def text(self) -> str:
        """The source from the start of the first token to the end of the last."""
        table = self._table
        start, end = table.start_of(self._first), table.end_of(self._first, self._stop)
        return objects.slice_of(table.source, start, end)

    @property
    def encoding(self) -> str:
        """The encoding of the bytes that came in. For text, the one that it declares."""
        return self._table.encoding or self._table.built(_declared_encoding)

    @property
    def diagnostics(self) -> tuple[Diagnostic, ...]:
        """The faults, in source order. A slice has those that start in it."""
        first, stop = self._diagnostic_range()
        return self._table.diagnostics()[first:stop]

    @property
    def types(self) -> memoryview[int]:
        """Each token's `type`, as read-only unsigned bytes."""
        return memoryview(self._table.built(_host_types))[self._first : self._stop]

    @property
    def offsets(self) -> memoryview[int]:
        """Each token's `offset`, as read-only 32-bit integers."""
        return memoryview(self._table.memory[1]).cast("i")[self._first : self._stop]

    @property
    def end_offsets(self) -> memoryview[int]:
        """Each token's `end_offset`, as read-only 32-bit integers."""
        return memoryview(self._table.memory[2]).cast("i")[self._first : self._stop]

    def to_bytes(self) -> bytes:
        """Return the bytes that came in. Text is encoded in `encoding`."""
        data = self._table.data
        return self.source.encode(self.encoding, "surrogatepass") if data is None else data

    def __len__(self) -> int:
        return self._stop - self._first

    def __iter__(self) -> Iterator[Token]:
        if objects.recycles() and self._stop - self._first >= reading.LEAST_TOKENS:
            return reading.Reading(self._table, self._first, self._stop)
        return objects.shareable(self._each())

    def _each(self) -> Generator[Token, None, None]:
        for index in range(self._first, self._stop):
            yield token_at(self._table, index)

    if TYPE_CHECKING:  # compiled, these would take the method's place

        @overload
        def __getitem__(self, key: int) -> Token: ...
        @overload
        def __getitem__(self, key: slice) -> Tokens: ...

    def __getitem__(self, key: int | slice) -> Token | Tokens:
        count: int = self._stop - self._first
        if isinstance(key, slice):
            first: int
            stop: int
            first, stop, step = key.indices(count)
            if step != 1:
                raise ValueError("a slice of tokens takes no step: slice list(tokens) instead")
            return slice_of(self._table, self._first + first, self._first + max(first, stop))
        index = objects.clamped(key)
        if not -count <= index < count:
            raise IndexError("token index out of range")
        return token_at(self._table, self._first + (index + count if index < 0 else index))

    def index(self, token: Token) -> int:
        """Return a token's place in this sequence."""
        if token not in self:
            raise ValueError(f"{token!r} is not in {self!r}")
        return token.index - self._first

    def count(self, token: Token) -> int:
        return int(token in self)

    def __contains__(self, token: object) -> bool:
        if not isinstance(token, Token) or not self._first <= token.index < self._stop:
            return False
        return token == token_at(self._table, token.index)

    def at(self, row: int, column: int) -> Token | None:
        """Return the token that holds the character at a position, if any does."""
        rows = self._table.rows()
        number, place = objects.clamped(row), objects.clamped(column)
        if (
            not 1 <= number <= rows.count
            or not 0 <= place < rows.end_of(number) - rows.starts[number]
        ):
            return None
        return self._holder(rows.starts[number] + place)

    def at_offset(self, offset: int) -> Token | None:
        """Return the token that holds `source[offset]`, if any does."""
        return self._holder(objects.clamped(offset))

    def _holder(self, offset: int) -> Token | None:
        table = self._table
        index = table.first_ending_after(offset)
        if self._first <= index < self._stop and table.starts[index] <= offset:
            return token_at(table, index)
        return None

    def select(self, *wanted: int) -> list[Token]:
        """Return the tokens whose `type` or `exact_type` is one of those given."""
        table = self._table
        is_wanted = _kinds_with_type(wanted)
        return [
            token_at(table, index)
            for index in range(self._first, self._stop)
            if is_wanted[table.kinds[index]]
        ]

    def partner(self, token: Token) -> Token | None:
        """Return the other end of a bracket pair, an f- or t-string or a block, if it has one."""
        index = self._table.partner(self._index_of(token, "partner"))
        return None if index < 0 else token_at(self._table, index)

    def logical_lines(self) -> list[Tokens]:
        """Return a slice for each statement line, from its first token of code to its NEWLINE."""
        table = self._table
        lines = []
        first = -1
        for index in range(self._first, self._stop):
            kind = table.kinds[index]
            if kind == kinds.NEWLINE:
                if first >= 0:
                    lines.append(slice_of(table, first, index + 1))
                first = -1
            elif first < 0 and kind not in kinds.NOT_CODE:
                first = index
        if first >= 0:
            lines.append(slice_of(table, first, self._stop))
        return lines

    def covering(self, node: ast.AST) -> Tokens:
        """Return the slice that overlaps the source of an `ast` node."""
        table = self._table
        if getattr(node, "end_col_offset", None) is None or getattr(node, "lineno", None) is None:
            raise ValueError(f"a {type(node).__name__} has no position in the source")
        placed: Any = node
        start = positions.offset_in_tree(table, placed.lineno, placed.col_offset)
        end = positions.offset_in_tree(table, placed.end_lineno, placed.end_col_offset)
        first = min(table.first_ending_after(start), table.count - 1)
        return slice_of(table, first, max(first, table.count_starting_before(end)))

    def offset(self, row: int, column: int, unit: str = "char") -> int:
        """Return the offset of a position whose column counts "char", "utf-8" or "utf-16"."""
        return positions.offset_of(self._table, objects.clamped(row), objects.clamped(column), unit)

    def position(self, offset: int, unit: str = "char") -> tuple[int, int]:
        """Return the row and column of an offset, the column in "char", "utf-8" or "utf-16"."""
        return positions.position_of(self._table, objects.clamped(offset), unit)

    def edit(self) -> Edit:
        """Begin a set of changes to the whole source."""
        from toklex._api.edit import Edit

        return Edit(slice_of(self._table, 0, self._table.count))

    def to_arrow(self) -> Any:
        """Return a `pyarrow.Table` with one row a token."""
        from toklex._views.arrays import table_of

        return table_of(self._table, self._first, self._stop)

    def __repr__(self) -> str:
        from toklex._language.visible import excerpt

        table = self._table
        shown = excerpt(
            table.source, table.start_of(self._first), table.end_of(self._first, self._stop)
        )
        first, stop = self._diagnostic_range()
        count = stop - first
        faults = f", {count} diagnostic{'s' * (count != 1)}" if count else ""
        return f"<Tokens {shown}: {len(self)} token{'s' * (len(self) != 1)}{faults}>"

    def _repr_html_(self) -> str:
        from toklex._views.notebook import as_html

        return as_html(self._table, self._first, self._stop, self.diagnostics)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Tokens):
            return NotImplemented
        tokens: Tokens = other
        if self._first != tokens._first or self._stop != tokens._stop:
            return False
        ours, theirs = self._table, tokens._table
        return ours is theirs or ours.built(_digest) == theirs.built(_digest)

    def __hash__(self) -> int:
        return hash((self._first, self._stop, self._table.source))

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore_item, (self._table, slice(self._first, self._stop))

    def _index_of(self, given: object, caller: str) -> int:
        if not isinstance(given, Token):
            raise TypeError(f"{caller}() takes a token, not {type(given).__name__}")
        token: Token = given
        if token._table is not self._table:
            raise ValueError(f"{token!r} is from another source")
        return token._index

    def _diagnostic_range(self) -> tuple[int, int]:
        table = self._table
        found = table.diagnostics()
        if not found or self._stop - self._first == table.count:
            return 0, len(found)
        if self._stop == self._first:
            return 0, 0
        start, end = table.prefix_start(self._first), table.ends[self._stop - 1]
        return _count_before(found, start), _count_before(found, end)


Sequence.register(Tokens)


@public
def _restore_item(table: Table, key: int | slice) -> Token | Tokens:
    return slice_of(table, 0, table.count)[key]


_restore_item.__module__ = "toklex"


def _count_before(diagnostics: tuple[Diagnostic, ...], offset: int) -> int:
    from bisect import bisect_left
    from operator import attrgetter

    return bisect_left(diagnostics, offset, key=attrgetter("offset"))


@shared
def _declared_encoding(table: Table) -> str:
    return decoding.declared_encoding(table.source)


@shared
def _digest(table: Table) -> bytes:
    """Stands for the source and its tokens, so that comparing many slices reads them once."""
    from hashlib import sha256

    digest = sha256(table.source.encode("utf-8", "surrogatepass"))
    for column in table.memory:
        digest.update(column)
    return digest.digest()


@shared
def _host_types(table: Table) -> bytes:
    return table.memory[0].translate(bytes(types.TYPES).ljust(256, b"\0"))


def _kinds_with_type(wanted: tuple[int, ...]) -> bytes:
    marks = bytearray(256)
    for number in wanted:
        if not isinstance(number, int):
            raise TypeError(f"select() takes token types such as toklex.NAME, not {number!r}")
        for kind in types.KINDS_OF_TYPE.get(number, ()):
            marks[kind] = 1
    return bytes(marks)
