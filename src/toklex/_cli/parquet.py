"""Tokens as Parquet."""

from collections.abc import Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, BinaryIO

from toklex._table.extras import require
from toklex._table.flat import FlatColumns
from toklex._table.tokens import Tokens
from toklex.arrow import SCHEMA, _arrays, pa

_SCHEMA = SCHEMA.insert(0, pa.field("path", pa.string()))


def encode(files: Iterable[tuple[str, Tokens]]) -> Any:
    flat = FlatColumns()
    paths = [pa.array([], pa.string())]
    for name, tokens in files:
        flat.add(tokens)
        paths.append(pa.repeat(name, len(tokens)))
    return pa.Table.from_arrays([pa.concat_arrays(paths), *_arrays(flat)], schema=_SCHEMA)


def write(batches: Iterable[Any], file: BinaryIO) -> None:
    """Write each batch as a row group. pyarrow frees the GIL, so the next is lexed meanwhile."""
    parquet = require("pyarrow.parquet", "arrow")
    with parquet.ParquetWriter(file, _SCHEMA) as writer, ThreadPoolExecutor(1) as thread:
        writing: Future[None] | None = None
        for batch in batches:
            if writing is not None:
                writing.result()
            writing = thread.submit(writer.write_table, batch)
        if writing is not None:
            writing.result()
