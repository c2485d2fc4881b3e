"""The stored form of a table.

A pickle holds the columns, the worded diagnostics and the partners that recovery chose, so it
opens as it was saved whatever a later release would make of the source. It uses the numbers in
`kinds`: to change those, raise the format and add a step to `migrations`.
"""

import sys
import zlib
from array import array
from typing import Any

FORMAT = 2


def pack(stored: dict[str, Any]) -> tuple[int, dict[str, Any]]:
    stored = {**stored, "byteorder": sys.byteorder}
    return FORMAT, {**stored, "checksum": _checksum(stored)}


def unpack(format_version: int, packed: dict[str, Any]) -> dict[str, Any]:
    if format_version > FORMAT:
        raise ValueError(f"these tokens were pickled in format {format_version}: upgrade toklex")
    try:
        if format_version == 1 and "checksum" not in packed:
            from toklex._table import migrations

            return migrations.from_format_1(_in_native_order(packed))
        if packed["checksum"] != _checksum(packed):
            raise ValueError("its checksum is wrong")
        return _in_native_order(packed)
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise ValueError(f"this pickle of tokens is damaged: {error}") from None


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
