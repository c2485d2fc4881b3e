# cython: nonecheck=True
"""`lex`, and the sequence of tokens that it returns."""

import operator
import os
from collections.abc import Generator, Iterator, Sequence
from typing import TYPE_CHECKING, Any, overload

from toklex._language import kinds, types
from toklex._language.dialects import NEWEST, Version, resolve
from toklex._scanner.state import check_size
from toklex._stream import objects
from toklex._table import decoding, partners, positions
from toklex._table import table as tables
from toklex._table import token as token_module
from toklex._table.diagnostics import Diagnostic, diagnostics_of
from toklex._table.files import AnyPath, read_file
from toklex._table.table import Table
from toklex._table.token import Token
from toklex._table.visible import excerpt

if TYPE_CHECKING:
    import ast

    from toklex._table.edits import Edit

_TYPE_OF_KIND = bytes(types.TYPES).ljust(256, b"\0")


def lex(source: str | bytes, *, version: Version = None, split_fstrings: bool = True) -> "Tokens":
    """Return the tokens of any text. Faults come back as `diagnostics`; nothing is lost."""
    dialect = NEWEST if version is None else resolve(version, NEWEST)
    if isinstance(source, str):
        source = source if type(source) is str else str.__str__(source)
    elif isinstance(source, (bytes, bytearray, memoryview)):
        check_size(len(source))
        source = bytes(source)
    else:
        hint = ": use lex_file() for a path" if isinstance(source, os.PathLike) else ""
        raise TypeError(f"lex() takes str or bytes, not {type(source).__name__}{hint}")
    return all_of(tables.scan(source, dialect, split_fstrings, None))


def lex_file(
    path: AnyPath,
    *,
    version: Version = None,
    split_fstrings: bool = True,
) -> "Tokens":
    """Return the tokens of a file, decoded by its BOM or coding comment."""
    dialect = resolve(version, NEWEST)
    name = str.__str__(os.fsdecode(path))
    # By the time of a save, the working folder or a link may lead to another file.
    return all_of(tables.scan(read_file(name), dialect, split_fstrings, os.path.realpath(name)))


def all_of(table: Table) -> "Tokens":
    return _slice(table, 0, table.count)


def _slice(table: Table, first: int, stop: int) -> "Tokens":
    tokens = Tokens.__new__(Tokens)
    tokens._table = table
    tokens._first = first
    tokens._stop = stop
    return tokens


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
        start, end = self._span()
        return self._table.source[start:end]

    @property
    def encoding(self) -> str:
        """The encoding of the bytes that came in. For text, the one that it declares."""
        return self._table.encoding or self._table.index(_declared_encoding)

    @property
    def diagnostics(self) -> tuple[Diagnostic, ...]:
        """The faults, in source order. A slice has those that start in it."""
        found, own = self._diagnostics()
        return found[own.start : own.stop]

    def _diagnostics(self) -> tuple[tuple[Diagnostic, ...], range]:
        table = self._table
        if not table.faults and diagnostics_of not in table.indexes:
            return (), range(0)
        found: tuple[Diagnostic, ...] = table.index(diagnostics_of)
        if len(self) == table.count:
            return found, range(len(found))
        return found, positions.diagnostics_between(found, *self._span_with_prefix())

    @property
    def types(self) -> "memoryview[int]":
        """Each token's `type`, as read-only unsigned bytes."""
        return memoryview(self._table.index(_host_types))[self._first : self._stop]

    @property
    def offsets(self) -> "memoryview[int]":
        """Each token's `offset`, as read-only 32-bit integers."""
        return memoryview(self._table.columns[1]).cast("i")[self._first : self._stop]

    @property
    def end_offsets(self) -> "memoryview[int]":
        """Each token's `end_offset`, as read-only 32-bit integers."""
        return memoryview(self._table.columns[2]).cast("i")[self._first : self._stop]

    def to_bytes(self) -> bytes:
        """Return the bytes that came in. Text is encoded in `encoding`."""
        data = self._table.data
        return self.source.encode(self.encoding, "surrogatepass") if data is None else data

    def __len__(self) -> int:
        return self._stop - self._first

    def __iter__(self) -> Iterator[Token]:
        return objects.shareable(self._each())

    def _each(self) -> Generator[Token, None, None]:
        for index in range(self._first, self._stop):
            yield token_module.token_at(self._table, index)

    if TYPE_CHECKING:  # compiled, these would take the method's place

        @overload
        def __getitem__(self, key: int) -> Token: ...
        @overload
        def __getitem__(self, key: slice) -> "Tokens": ...

    def __getitem__(self, key: int | slice) -> "Token | Tokens":
        count = self._stop - self._first
        if isinstance(key, slice):
            first, stop, step = key.indices(count)
            if step != 1:
                raise ValueError("a slice of tokens takes no step: slice list(tokens) instead")
            return _slice(self._table, self._first + first, self._first + max(first, stop))
        index = operator.index(key)
        if not -count <= index < count:
            raise IndexError("token index out of range")
        return token_module.token_at(self._table, self._first + index % count)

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
        return token == token_module.token_at(self._table, token.index)

    def at(self, row: int, column: int) -> Token | None:
        """Return the token that holds the character at a position, if any does."""
        offset = positions.character_at(self._table, row, column)
        return None if offset is None else self.at_offset(offset)

    def at_offset(self, offset: int) -> Token | None:
        """Return the token that holds `source[offset]`, if any does."""
        table = self._table
        if not 0 <= operator.index(offset) < len(table.source):
            return None
        index = table.first_ending_after(offset)
        if self._first <= index < self._stop and table.starts[index] <= offset:
            return token_module.token_at(table, index)
        return None

    def select(self, *wanted: int) -> list[Token]:
        """Return the tokens whose `type` or `exact_type` is one of those given."""
        table = self._table
        is_wanted = _kinds_with_type(wanted)
        return [
            token_module.token_at(table, index)
            for index in range(self._first, self._stop)
            if is_wanted[table.kinds[index]]
        ]

    def partner(self, token: Token) -> Token | None:
        """Return the other end of a bracket pair, an f- or t-string or a block, if it has one."""
        if not isinstance(token, Token):
            raise TypeError(f"partner() takes a token, not {type(token).__name__}")
        if token._table is not self._table:
            raise ValueError(f"{token!r} is from another source")
        index = self._table.index(partners.partners_of)[token.index]
        return None if index < 0 else token_module.token_at(self._table, index)

    def logical_lines(self) -> "list[Tokens]":
        """Return a slice for each statement line, from its first token of code to its NEWLINE."""
        table = self._table
        lines = []
        first = -1
        for index in range(self._first, self._stop):
            kind = table.kinds[index]
            if kind == kinds.NEWLINE:
                if first >= 0:
                    lines.append(_slice(table, first, index + 1))
                first = -1
            elif first < 0 and not _is_layout(kind):
                first = index
        if first >= 0:
            lines.append(_slice(table, first, self._stop))
        return lines

    def covering(self, node: "ast.AST") -> "Tokens":
        """Return the slice that overlaps the source of an `ast` node."""
        table = self._table
        start, end = positions.span_of_node(table, node)
        first = min(table.first_ending_after(start), table.count - 1)
        return _slice(table, first, max(first, table.count_starting_before(end)))

    def offset(self, row: int, column: int, unit: str = "char") -> int:
        """Return the offset of a position whose column counts "char", "utf-8" or "utf-16"."""
        return positions.offset_of(self._table, row, column, unit)

    def position(self, offset: int, unit: str = "char") -> tuple[int, int]:
        """Return the row and column of an offset, the column in "char", "utf-8" or "utf-16"."""
        return positions.position_of(self._table, offset, unit)

    def edit(self) -> "Edit":
        """Begin a set of changes to the whole source."""
        from toklex._table.edits import Edit

        return Edit(all_of(self._table))

    def to_arrow(self) -> Any:
        """Return a `pyarrow.Table` with one row a token."""
        from toklex._table.arrays import table_of

        return table_of(self)

    def __repr__(self) -> str:
        shown = excerpt(self._table.source, *self._span())
        count = len(self._diagnostics()[1])
        faults = f", {count} diagnostic{'s' * (count != 1)}" if count else ""
        return f"<Tokens {shown}: {len(self)} token{'s' * (len(self) != 1)}{faults}>"

    def _repr_html_(self) -> str:
        from toklex._table.notebook import as_html

        return as_html(self)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Tokens):
            return NotImplemented
        if self._first != other._first or self._stop != other._stop:
            return False
        ours, theirs = self._table, other._table
        return ours is theirs or ours.index(_digest) == theirs.index(_digest)

    def __hash__(self) -> int:
        return hash((self._first, self._stop, self._table.source))

    def __reduce__(self) -> tuple[Any, ...]:
        from toklex._table.pickling import _restore_item

        return _restore_item, (self._table, slice(self._first, self._stop))

    def _span(self) -> tuple[int, int]:
        table = self._table
        start = table.starts[self._first] if self._first < table.count else len(table.source)
        return start, table.ends[self._stop - 1] if self._stop > self._first else start

    def _span_with_prefix(self) -> tuple[int, int]:
        start, end = self._span()
        if self._stop > self._first:
            start = self._table.ends[self._first - 1] if self._first else 0
        return start, end


Sequence.register(Tokens)


def _declared_encoding(table: Table) -> str:
    return decoding.declared_encoding(table.source)


def _digest(table: Table) -> bytes:
    """Stands for the source and its tokens, so that comparing many slices reads them once."""
    from hashlib import sha256

    digest = sha256(table.source.encode("utf-8", "surrogatepass"))
    for column in table.columns:
        digest.update(column)
    return digest.digest()


def _host_types(table: Table) -> bytes:
    return table.columns[0].translate(_TYPE_OF_KIND)


def _kinds_with_type(wanted: tuple[int, ...]) -> bytes:
    marks = bytearray(256)
    for number in wanted:
        if not isinstance(number, int):
            raise TypeError(f"select() takes token types such as toklex.NAME, not {number!r}")
        for kind in _KINDS_OF_TYPE.get(number, ()):
            marks[kind] = 1
    return bytes(marks)


_KINDS_OF_TYPE: dict[int, list[int]] = {}
for _kind, _numbers in enumerate(zip(types.TYPES, types.EXACT_TYPES, strict=True)):
    for _number in set(_numbers):
        _KINDS_OF_TYPE.setdefault(_number, []).append(_kind)


def _is_layout(kind: int) -> bool:
    return kind == kinds.ENDMARKER or kind == kinds.COMMENT or kinds.NEWLINE <= kind <= kinds.DEDENT
