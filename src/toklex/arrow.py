"""Tokens as Arrow arrays, built from the columns with no Python object for each token."""

from collections.abc import Iterator
from typing import Any

from toklex._api.lex import lex
from toklex._api.tokens import Tokens
from toklex._language.dialects import NEWEST, Version, resolve
from toklex._table.diagnostics import Diagnostic
from toklex._views.arrays import POSITION_FIELDS, SCHEMA, pa, token_arrays
from toklex._views.flat import FlatColumns

__all__ = ["LEXED", "SCHEMA", "lex_column"]

_TOKEN = pa.struct(list(SCHEMA))
_DIAGNOSTIC = pa.struct([("code", pa.string()), ("message", pa.string()), *POSITION_FIELDS])

#: The type of what `lex_column` returns.
LEXED = pa.struct([("tokens", pa.list_(_TOKEN)), ("diagnostics", pa.list_(_DIAGNOSTIC))])

_SOURCE_TYPES = ("string", "binary", "null")
_CHUNK_SIZE = 16 * 2**20  # bytes of source; a type's name can be 16 times its token


def lex_column(sources: Any, *, version: Version = None, ipython: bool = False) -> Any:
    """Map a string or binary column to one of `LEXED` structs. A null source gives a null.

    An array gives an array. A chunked array gives a chunked one, which can be of any size.
    """
    resolve(version, NEWEST)
    if not isinstance(sources, (pa.Array, pa.ChunkedArray)):
        raise TypeError(f"lex_column() takes an Arrow column, not {type(sources).__name__}")
    if not _holds_sources(sources.type):
        raise TypeError(f"lex_column() takes strings or binary, not {sources.type}")
    chunks = list(_lex_in_chunks(sources, version, ipython))
    if isinstance(sources, pa.ChunkedArray):
        return pa.chunked_array(chunks, LEXED)
    return chunks[0] if len(chunks) == 1 else pa.concat_arrays(chunks)


def _holds_sources(layout: Any) -> bool:
    if pa.types.is_dictionary(layout) or pa.types.is_run_end_encoded(layout):
        return _holds_sources(layout.value_type)
    name = str(layout).removeprefix("large_").removesuffix("_view")
    return name in _SOURCE_TYPES or bool(pa.types.is_fixed_size_binary(layout))


def _lex_in_chunks(sources: Any, version: Version, ipython: bool) -> Iterator[Any]:
    chunk = _Chunk()
    for scalar in sources:
        if chunk.flat.size + len(chunk.nulls) > _CHUNK_SIZE:
            yield chunk.array()
            chunk = _Chunk()
        source = scalar.as_py()
        chunk.add(None if source is None else lex(source, version=version, ipython=ipython))
    yield chunk.array()


class _Chunk:
    def __init__(self) -> None:
        self.flat = FlatColumns()
        self.token_ends = [0]
        self.diagnostics: list[list[tuple[object, ...]]] = []
        self.nulls: list[bool] = []

    def add(self, tokens: Tokens | None) -> None:
        if tokens is not None:
            self.flat.add(tokens._table, tokens._first, tokens._stop)
        self.token_ends.append(self.flat.count)
        self.diagnostics.append([] if tokens is None else list(map(_row, tokens.diagnostics)))
        self.nulls.append(tokens is None)

    def array(self) -> Any:
        rows = pa.StructArray.from_arrays(token_arrays(self.flat), fields=list(_TOKEN))
        tokens = pa.ListArray.from_arrays(pa.array(self.token_ends, pa.int32()), rows)
        diagnostics = pa.array(self.diagnostics, pa.list_(_DIAGNOSTIC))
        mask = pa.array(self.nulls, pa.bool_())
        return pa.StructArray.from_arrays([tokens, diagnostics], fields=list(LEXED), mask=mask)


def _row(fault: Diagnostic) -> tuple[object, ...]:
    return fault.code, fault.message, *fault.start, *fault.end
