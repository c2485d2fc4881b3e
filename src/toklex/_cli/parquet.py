"""Tokens as Parquet."""

from array import array
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, BinaryIO

from toklex._api.tokens import Tokens
from toklex._views import arrays
from toklex._views.arrays import pa
from toklex._views.extras import require
from toklex._views.flat import FlatColumns
from toklex._views.schema import POSITIONS

PIECE_SIZE = 2**17

_OPTIONS = {
    # Columns are handed over as dictionaries for speed. Readers should see plain strings.
    "store_schema": False,
    "use_dictionary": ["path", "type", "exact_type", "text", "prefix"],
    "column_encoding": dict.fromkeys(POSITIONS, "DELTA_BINARY_PACKED"),
    "write_statistics": ["path"],
    "write_batch_size": 2**16,
}


def _encode(files: Iterable[tuple[str, Tokens]]) -> Any:
    flat = FlatColumns()
    names: list[str] = []
    indexes = array("i")
    for name, tokens in files:
        flat.add(tokens._table, tokens._first, tokens._stop)
        indexes += array("i", [len(names)]) * len(tokens)
        names.append(name)
    codes = arrays.from_memory(pa.int32(), flat.count, indexes.tobytes())
    paths = arrays.coded(codes, arrays.strings(names))
    columns = [paths, *arrays.type_arrays(flat), *arrays.other_arrays(flat)]
    return pa.Table.from_arrays(columns, ["path", *arrays.SCHEMA.names])


def write(pieces: Iterable[tuple[str, Tokens]], file: BinaryIO) -> None:
    """Write each batch as a row group. pyarrow frees the GIL, so the next is lexed meanwhile."""
    parquet = require("pyarrow.parquet", "arrow", "Parquet")
    schema = _encode([]).schema
    with parquet.ParquetWriter(file, schema, **_OPTIONS) as writer, ThreadPoolExecutor(1) as thread:
        writer.add_key_value_metadata(arrays.METADATA)
        writing: Future[None] | None = None
        for batch in map(_encode, _batches(pieces)):
            if writing is not None:
                writing.result()
            writing = thread.submit(writer.write_table, batch)
        if writing is not None:
            writing.result()


def _batches(pieces: Iterable[tuple[str, Tokens]]) -> Iterator[list[tuple[str, Tokens]]]:
    batch, size = [], 0
    for name, tokens in pieces:
        batch.append((name, tokens))
        size += len(tokens) + len(tokens.source) // 32  # a few huge strings fill a batch too
        if size >= PIECE_SIZE:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
