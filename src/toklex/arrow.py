"""Tokens as Arrow arrays, built from the columns with no Python object for each token."""

from collections.abc import Iterator
from typing import Any

from toklex._language import types
from toklex._language.dialects import NEWEST, Version, resolve
from toklex._table.diagnostics import Diagnostic
from toklex._table.extras import require
from toklex._table.flat import FlatColumns
from toklex._table.schema import FORMAT_VERSION, POSITIONS, without_surrogates
from toklex._table.tokens import Tokens, lex

pa = require("pyarrow", "arrow")

__all__ = ["LEXED", "SCHEMA", "lex_column"]

_POSITIONS = [(name, pa.int32()) for name in POSITIONS]
_STRINGS = [(name, pa.string()) for name in ("type", "exact_type", "text", "prefix")]

#: The columns of `Tokens.to_arrow()`.
SCHEMA = pa.schema(
    [*_STRINGS, *_POSITIONS, ("raw", pa.binary())],
    metadata={"toklex.format_version": str(FORMAT_VERSION)},
)
_TOKEN = pa.struct(list(SCHEMA))
_DIAGNOSTIC = pa.struct([("code", pa.string()), ("message", pa.string()), *_POSITIONS])

#: The type of what `lex_column` returns.
LEXED = pa.struct([("tokens", pa.list_(_TOKEN)), ("diagnostics", pa.list_(_DIAGNOSTIC))])

_CHUNK_SIZE = 16 * 2**20  # bytes of source; a type's name can be 16 times its token


def lex_column(sources: Any, *, version: Version = None) -> Any:
    """Map a string or binary column to one of `LEXED` structs. A null source gives a null.

    An array gives an array. A chunked array gives a chunked one, which can be of any size.
    """
    resolve(version, NEWEST)
    if not isinstance(sources, (pa.Array, pa.ChunkedArray)):
        raise TypeError(f"lex_column() takes an Arrow column, not {type(sources).__name__}")
    value_type = getattr(sources.type, "value_type", None) if _is_coded(sources) else sources.type
    if str(value_type).removeprefix("large_").removesuffix("_view") not in (
        "string",
        "binary",
        "null",
    ):
        raise TypeError(f"lex_column() takes strings or binary, not {sources.type}")
    chunks = list(_lex_in_chunks(sources, version))
    if isinstance(sources, pa.ChunkedArray):
        return pa.chunked_array(chunks, LEXED)
    return chunks[0] if len(chunks) == 1 else pa.concat_arrays(chunks)


def _is_coded(sources: Any) -> bool:
    return bool(pa.types.is_dictionary(sources.type))


def _lex_in_chunks(sources: Any, version: Version) -> Iterator[Any]:
    chunk = _Chunk()
    for scalar in sources:
        if chunk.flat.size + len(chunk.nulls) > _CHUNK_SIZE:
            yield chunk.array()
            chunk = _Chunk()
        source = scalar.as_py()
        chunk.add(None if source is None else lex(source, version=version))
    yield chunk.array()


class _Chunk:
    def __init__(self) -> None:
        self.flat = FlatColumns()
        self.token_ends = [0]
        self.diagnostics: list[list[tuple[object, ...]]] = []
        self.nulls: list[bool] = []

    def add(self, tokens: Tokens | None) -> None:
        if tokens is not None:
            self.flat.add(tokens)
        self.token_ends.append(self.flat.count)
        self.diagnostics.append([] if tokens is None else list(map(_row, tokens.diagnostics)))
        self.nulls.append(tokens is None)

    def array(self) -> Any:
        rows = pa.StructArray.from_arrays(_arrays(self.flat), fields=list(_TOKEN))
        tokens = pa.ListArray.from_arrays(pa.array(self.token_ends, pa.int32()), rows)
        diagnostics = pa.array(self.diagnostics, pa.list_(_DIAGNOSTIC))
        mask = pa.array(self.nulls, pa.bool_())
        return pa.StructArray.from_arrays([tokens, diagnostics], fields=list(LEXED), mask=mask)


def _row(fault: Diagnostic) -> tuple[object, ...]:
    return fault.code, fault.message, *fault.start, *fault.end


def _table_of(tokens: Tokens) -> Any:
    flat = FlatColumns()
    flat.add(tokens)
    return pa.Table.from_arrays(_arrays(flat), schema=SCHEMA)


def _arrays(flat: FlatColumns) -> list[Any]:
    """Return the columns of `SCHEMA`."""
    kinds = _array(pa.uint8(), flat.count, b"".join(flat.kinds))
    names = [pa.array(names).take(kinds) for names in (types.NAMES, types.EXACT_NAMES)]
    return [*names, *_text_and_position_arrays(flat)]


def _text_and_position_arrays(flat: FlatColumns) -> list[Any]:
    count = flat.count
    bounds, data = flat.frozen_bounds(), b"".join(flat.texts)
    valid = without_surrogates(data) if flat.has_surrogates else data
    pieces = _array(pa.string(), 2 * count, bounds, valid)
    # Bits run from the lowest: 0x55 picks the even pieces, and 0xAA the odd.
    even, odd = (_array(pa.bool_(), 2 * count, b * (count // 4 + 1)) for b in (b"\x55", b"\xaa"))
    text = pieces.filter(odd)
    raw = pa.nulls(count, pa.binary())
    if flat.has_surrogates:
        compute = require("pyarrow.compute", "arrow")
        exact = _array(pa.binary(), 2 * count, bounds, data).filter(odd)
        raw = compute.if_else(compute.equal(exact, text.view(pa.binary())), raw, exact)
    positions = [_array(pa.int32(), count, column) for column in flat.frozen_positions()]
    return [text, pieces.filter(even), *positions, raw]


def _array(arrow_type: Any, count: int, *memory: bytes) -> Any:
    return pa.Array.from_buffers(arrow_type, count, [None, *map(pa.py_buffer, memory)])
