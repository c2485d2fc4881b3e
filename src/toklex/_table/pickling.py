"""The stored form of `Tokens` and `Token`.

A pickle holds the columns and the worded diagnostics, so it opens as it was saved whatever a
later release would make of the source. Format 1 uses the numbers in `kinds`: to change those,
raise the format and convert in `_restore_table`. Pickles name the two functions here as
attributes of `toklex`, so this module may move.
"""

import sys
from array import array
from typing import Any

from toklex._language.dialects import NEWEST, resolve
from toklex._table.diagnostics import Diagnostic, diagnostics_of
from toklex._table.table import Table
from toklex._table.token import Token
from toklex._table.tokens import Tokens, all_of

FORMAT = 1


def reduce_table(table: Table) -> tuple[Any, ...]:
    stored = {
        "source": table.source,
        "data": table.data,
        "encoding": table.encoding,
        "path": table.path,
        "version": table.dialect.name,
        "byteorder": sys.byteorder,
        "columns": table.columns,
        "diagnostics": [tuple(diagnostic) for diagnostic in table.index(diagnostics_of)],
    }
    return _restore_table, (FORMAT, stored)


def _restore_table(format_version: int, stored: dict[str, Any]) -> Table:
    if format_version != FORMAT:
        raise ValueError(f"these tokens were pickled in format {format_version}: upgrade toklex")
    kinds, starts, ends = stored["columns"]
    if stored["byteorder"] != sys.byteorder:
        starts, ends = _swapped(starts), _swapped(ends)
    dialect = resolve(stored["version"], NEWEST)
    origin = stored["source"], stored["data"], stored["encoding"], stored["path"]
    table = Table(*origin, dialect, (kinds, starts, ends), [])
    table.indexes[diagnostics_of] = tuple(map(Diagnostic._make, stored["diagnostics"]))
    return table


def _restore_item(table: Table, key: int | slice) -> Token | Tokens:
    return all_of(table)[key]


_restore_table.__module__ = _restore_item.__module__ = "toklex"


def _swapped(memory: bytes) -> bytes:
    ints = array("i", memory)
    ints.byteswap()
    return ints.tobytes()
