"""The stored form of `Tokens` and `Token`.

A pickle holds the columns, the worded diagnostics and the partners that recovery chose, so it
opens as it was saved whatever a later release would make of the source. It uses the numbers in
`kinds`: to change those, raise the format and add a step to `migrations`. Pickles name the two
functions here as attributes of `toklex`, so this module may move.
"""

import sys
import zlib
from array import array
from typing import Any

from toklex._language.dialects import NEWEST, resolve
from toklex._table import migrations
from toklex._table.diagnostics import Diagnostic, diagnostics_of
from toklex._table.partners import partners_of
from toklex._table.table import Table
from toklex._table.token import Token
from toklex._table.tokens import Tokens, all_of

FORMAT = 2


def reduce_table(table: Table) -> tuple[Any, ...]:
    diagnostics = table.index(diagnostics_of)
    stored = {
        "source": table.source,
        "data": table.data,
        "encoding": table.encoding,
        "path": table.path,
        "version": table.dialect.name,
        "byteorder": sys.byteorder,
        "columns": table.columns,
        "diagnostics": [tuple(diagnostic) for diagnostic in diagnostics],
        "partners": bytes(table.index(partners_of)) if diagnostics else b"",
    }
    return _restore_table, (FORMAT, {**stored, "checksum": _checksum(stored)})


def _restore_table(format_version: int, stored: dict[str, Any]) -> Table:
    if format_version > FORMAT:
        raise ValueError(f"these tokens were pickled in format {format_version}: upgrade toklex")
    try:
        if format_version == 1 and "checksum" not in stored:
            stored = migrations.from_format_1(_in_native_order(stored))
        elif stored["checksum"] != _checksum(stored):
            raise ValueError("its checksum is wrong")
        return _table(_in_native_order(stored))
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise ValueError(f"this pickle of tokens is damaged: {error}") from None


def _restore_item(table: Table, key: int | slice) -> Token | Tokens:
    return all_of(table)[key]


_restore_table.__module__ = _restore_item.__module__ = "toklex"


def _table(stored: dict[str, Any]) -> Table:
    origin = stored["source"], stored["data"], stored["encoding"], stored["path"]
    table = Table(*origin, resolve(stored["version"], NEWEST), stored["columns"], [])
    table.indexes[diagnostics_of] = tuple(map(Diagnostic._make, stored["diagnostics"]))
    if stored["partners"]:
        table.indexes[partners_of] = array("i", stored["partners"])
    return table


def _checksum(stored: dict[str, Any]) -> int:
    """Compiled code trusts the columns, so damage must show before they are used."""
    facts = [stored[key] for key in ("encoding", "path", "version", "byteorder", "diagnostics")]
    texts = (text.encode("utf-8", "surrogatepass") for text in (stored["source"], ascii(facts)))
    checksum = 0
    for part in *texts, stored["data"] or b"", *stored["columns"], stored["partners"]:
        checksum = zlib.crc32(part, checksum)
    return checksum


def _in_native_order(stored: dict[str, Any]) -> dict[str, Any]:
    if stored["byteorder"] == sys.byteorder:
        return stored
    kinds, starts, ends = stored["columns"]
    columns = kinds, _swapped(starts), _swapped(ends)
    partners = _swapped(stored.get("partners", b""))
    return {**stored, "byteorder": sys.byteorder, "columns": columns, "partners": partners}


def _swapped(memory: bytes) -> bytes:
    ints = array("i", memory)
    ints.byteswap()
    return ints.tobytes()
