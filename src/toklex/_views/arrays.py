"""Flat columns as Arrow arrays."""

from array import array
from collections.abc import Iterable
from itertools import accumulate
from typing import Any

from toklex._language import types
from toklex._table.table import Table
from toklex._views.extras import require
from toklex._views.flat import FlatColumns
from toklex._views.schema import FORMAT_VERSION, POSITIONS, without_surrogates

pa = require("pyarrow", "arrow", "Arrow or Parquet output")

POSITION_FIELDS = [(name, pa.int32()) for name in POSITIONS]
METADATA = {"toklex.format_version": str(FORMAT_VERSION)}
_STRING_FIELDS = [(name, pa.string()) for name in ("type", "exact_type", "text", "prefix")]
SCHEMA = pa.schema([*_STRING_FIELDS, *POSITION_FIELDS, ("raw", pa.binary())], METADATA)


def table_of(table: Table, first: int, stop: int) -> Any:
    flat = FlatColumns()
    flat.add(table, first, stop)
    return pa.Table.from_arrays(token_arrays(flat), schema=SCHEMA)


def token_arrays(flat: FlatColumns) -> list[Any]:
    """Return the columns of `SCHEMA`."""
    return [names.dictionary_decode() for names in type_arrays(flat)] + other_arrays(flat)


def type_arrays(flat: FlatColumns) -> list[Any]:
    """Return `type` and `exact_type`, each as indexes into the names."""
    exact = b"".join(flat.kinds)
    plain = exact.translate(_PLAIN_KINDS)
    return [coded(from_memory(pa.int8(), flat.count, codes), _NAMES) for codes in (plain, exact)]


def coded(indexes: Any, values: Any) -> Any:
    return pa.DictionaryArray.from_arrays(indexes, values, safe=False)


def strings(values: Iterable[str]) -> Any:
    """Unlike `pyarrow.array`, this does not load pandas."""
    encoded = [value.encode() for value in values]
    bounds = array("i", accumulate(map(len, encoded), initial=0))
    return from_memory(pa.string(), len(encoded), bounds.tobytes(), b"".join(encoded))


def other_arrays(flat: FlatColumns) -> list[Any]:
    count = flat.count
    bounds, data = flat.frozen_bounds(), b"".join(flat.texts)
    valid = without_surrogates(data) if flat.has_surrogates else data
    pieces = from_memory(pa.string(), 2 * count, bounds, valid)
    # Bits run from the lowest: 0x55 picks the even pieces, and 0xAA the odd.
    even, odd = (
        from_memory(pa.bool_(), 2 * count, b * (count // 4 + 1)) for b in (b"\x55", b"\xaa")
    )
    text = pieces.filter(odd)
    raw = pa.nulls(count, pa.binary())
    if flat.has_surrogates:
        compute = require("pyarrow.compute", "arrow", "Arrow or Parquet output")
        exact = from_memory(pa.binary(), 2 * count, bounds, data).filter(odd)
        raw = compute.if_else(compute.equal(exact, text.view(pa.binary())), raw, exact)
    quarters = [(memoryview(memory), len(memory) // 4) for memory in flat.positions]
    columns = (
        b"".join(view[n * size : (n + 1) * size] for view, size in quarters) for n in range(4)
    )
    positions = [from_memory(pa.int32(), count, column) for column in columns]
    return [text, pieces.filter(even), *positions, raw]


def from_memory(arrow_type: Any, count: int, *memory: bytes) -> Any:
    return pa.Array.from_buffers(arrow_type, count, [None, *map(pa.py_buffer, memory)])


_NAMES = strings(types.EXACT_NAMES)
_PLAIN_KINDS = types.PLAIN_KINDS.ljust(256, b"\0")
