"""The sequence of tokens that `lex` returns."""

from __future__ import annotations

from collections.abc import Sequence

from toklex._language import decoding, kinds, types
from toklex._native import objects, primitives
from toklex._native.marks import acyclic, public, shared
from toklex._native.primitives import Bytes
from toklex._table import covering, navigation, positions, reading
from toklex._table.diagnostics import Diagnostic
from toklex._table.table import Table
from toklex._table.token import Token, token_at

TYPE_CHECKING = False
if TYPE_CHECKING:
    import ast
    from collections.abc import Generator, Iterator
    from typing import Any, overload

    from toklex._api.edit import Edit
    from toklex._table.role import Role

    Column = memoryview[int]
    Base = Sequence[Token]
else:
    Base = object  # compiled, it can only be registered as a Sequence

_IN_GROUPS = (kinds.LPAR, kinds.NL)  # what comes just before an expression in parentheses


def slice_of(table: Table, first: int, stop: int) -> Tokens:
    tokens: Tokens = Tokens.__new__(Tokens)
    tokens._table = table
    tokens._first = first
    tokens._stop = stop
    return tokens


@public
@acyclic
class Tokens(Base):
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
    def start(self) -> tuple[int, int]:
        """Where the first token starts, or for an empty slice the token after it."""
        return positions.position_of(self._table, self._table.start_of(self._first), "char")

    @property
    def end(self) -> tuple[int, int]:
        return token_at(self._table, self._stop - 1).end if len(self) else self.start

    @property
    def newline(self) -> str:
        """The source's first line end, or LF if it has none."""
        return self._table.newline()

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
    def roles(self) -> memoryview[int]:
        """The value of each token's `role`, as read-only unsigned bytes."""
        return memoryview(self._table.roles())[self._first : self._stop]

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

    def index(self, token: Token, start: int = 0, stop: int | None = None) -> int:
        """Return a token's place in this sequence."""
        if token not in self[start:stop]:
            raise ValueError(f"{token!r} is not in {self!r}")
        return token.index - self._first

    def count(self, token: Token) -> int:
        return int(token in self)

    def __contains__(self, token: object) -> bool:
        if not isinstance(token, Token) or not self._first <= token.index < self._stop:
            return False
        return token == token_at(self._table, token.index)

    def at(self, row: int, column: int, unit: str = "char", side: str = "right") -> Token | None:
        """Return the token that holds the character on one side of a position, if any does."""
        if side != "right" and side != "left":
            raise ValueError(f'side must be "right" or "left", not {side!r}')
        number, place = objects.clamped(row), objects.clamped(column)
        offset = positions.character_at(self._table, number, place, unit, side == "left")
        return self._holder(offset)

    def at_offset(self, offset: int) -> Token | None:
        """Return the token that holds `source[offset]`, if any does."""
        return self._holder(objects.clamped(offset))

    def _holder(self, offset: int) -> Token | None:
        table = self._table
        index = table.first_ending_after(offset)
        if self._first <= index < self._stop and table.starts[index] <= offset:
            return token_at(table, index)
        return None

    def select(self, *wanted: int | Role) -> list[Token]:
        """Return the tokens whose `type`, `exact_type` or `role` is one of those given."""
        table = self._table
        marks, wanted_roles = _wanted(wanted)
        is_wanted: Bytes = primitives.view_bytes(marks)
        role_mask: int = wanted_roles
        found: Bytes = primitives.view_bytes(table.roles() if role_mask else marks)
        return [
            token_at(table, index)
            for index in range(self._first, self._stop)
            if is_wanted[table.kinds[index]] or (role_mask and role_mask >> found[index] & 1)
        ]

    def next_code(self, token: Token) -> Token | None:
        """Return the next token that is neither a comment nor layout."""
        index = navigation.next_code(self._table, self._index_of(token, "next_code") + 1)
        return token_at(self._table, index) if self._first <= index < self._stop else None

    def previous_code(self, token: Token) -> Token | None:
        """Return the last token before this one that is neither a comment nor layout."""
        index = navigation.previous_code(self._table, self._index_of(token, "previous_code") - 1)
        return token_at(self._table, index) if self._first <= index < self._stop else None

    def logical_line(self, token: Token) -> Tokens | None:
        """Return the slice of `logical_lines()` that holds a token, if any does."""
        index = self._index_of(token, "logical_line")
        first, stop = navigation.line_around(self._table, index)
        first = navigation.next_code(self._table, max(first, self._first))
        stop = min(stop, self._stop)
        return slice_of(self._table, first, stop) if first <= index < stop else None

    def items(self, opener: Token) -> list[Tokens]:
        """Return a slice for each item between a bracket pair's own commas."""
        table, index = self._table, self._index_of(opener, "items")
        if table.kinds[index] not in kinds.OPENERS:
            raise ValueError(f"items() takes an opening bracket, not {opener!r}")
        return [slice_of(table, first, last + 1) for first, last in _outline(table).items(index)]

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

    def covering(
        self, node: ast.AST, *, decorators: bool = False, parentheses: bool = False
    ) -> Tokens:
        """Return the slice that overlaps the source of an `ast` node."""
        table = self._table
        first, stop = covering.slice_at(table, node)
        is_decorated: bool = decorators and bool(getattr(node, "decorator_list", None))
        may_be_grouped: bool = parentheses and first > 0 and table.kinds[first - 1] in _IN_GROUPS
        if is_decorated or may_be_grouped or first == covering.NO_POSITION:
            first, stop = _covering_more(table, node, is_decorated, parentheses)
        return slice_of(table, first, stop)

    def positions(self, unit: str = "char") -> tuple[Column, Column, Column, Column]:
        """Return the start rows, start columns, end rows and end columns, as read-only int32."""
        memory = positions.all_positions(self._table, self._first, self._stop, unit)
        found, count = memoryview(memory).cast("i"), self._stop - self._first
        starts, ends = found[: 2 * count], found[2 * count :]
        return starts[:count], starts[count:], ends[:count], ends[count:]

    def offset(self, row: int, column: int, unit: str = "char", clamp: bool = False) -> int:
        """Return the offset of a position. With `clamp`, one out of range gives the nearest."""
        number, place = objects.clamped(row), objects.clamped(column)
        if clamp:
            return positions.clamped_offset(self._table, number, place, unit)
        return positions.offset_of(self._table, number, place, unit)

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
        start, end = table.start_of(self._first), table.end_of(self._first, self._stop)
        shown = excerpt(table.source, start, end)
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
        return table.diagnostics_before(start), table.diagnostics_before(end)


Sequence.register(Tokens)


@public
def _restore_item(table: Table, key: int | slice) -> Token | Tokens:
    return slice_of(table, 0, table.count)[key]


_restore_item.__module__ = "toklex"


def _covering_more(table: Table, node: Any, decorated: bool, parentheses: bool) -> tuple[int, int]:
    from toklex._table.nodes import span_of

    first, last = span_of(table, node, decorated, parentheses)
    if not 0 <= first <= last + 1 <= table.count:
        raise ValueError(f"this {type(node).__name__} is not from this source")
    return first, last + 1


def _outline(table: Table) -> Any:
    from toklex._table.outline import Outline

    return table.built(Outline)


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


def _wanted(wanted: tuple[Any, ...]) -> tuple[bytes, int]:
    """Return a mark for each kind that has one of the types, and a bit for each of the roles."""
    marks, role_mask = bytearray(256), 0
    for each in wanted:
        if isinstance(each, int):
            for kind in types.KINDS_OF_TYPE.get(each, ()):
                marks[kind] = 1
            continue
        from toklex._table.role import Role

        if not isinstance(each, Role):
            raise TypeError(f"select() takes roles, and types such as toklex.NAME, not {each!r}")
        role_mask |= 1 << each.value
    return bytes(marks), role_mask
