"""Changed text as bytes that Python reads back as that text."""

import codecs
import io

from toklex._edits.splices import Splice
from toklex._language import decoding, faults
from toklex._language import encoding as coding
from toklex._language.dialects import DIALECTS
from toklex._table.table import Table


def encode(table: Table, splices: list[Splice], text: str) -> bytes:
    """Encode `text`, which is the source of `table` with the splices made."""
    data = table.data
    if data is not None and not splices:
        return data
    encoding = _encoding_of(table, text)
    if data is None or encoding != _old_encoding(table):
        changed = text.encode(encoding)
    else:
        changed = _keeping_bytes(table, data, splices, text)

    refusal = _refusal(changed)
    if refusal and refusal != _refusal(data or table.source.encode(errors="replace")):
        raise UnicodeError(f"Python could not read the changed source: {refusal}")
    read_back = decoding.decode(changed)[0]
    if read_back != (text.removeprefix("\ufeff") if data is None else text):
        raise UnicodeError(f"in {encoding}, Python would read the changed source as other text")
    return changed


def check_encoding_is_kept(table: Table, text: str) -> None:
    """A diff is written in one encoding, so it cannot take a file to another."""
    encoding = _encoding_of(table, text)
    if encoding != _old_encoding(table) and not text.isascii():
        raise UnicodeError(
            f"this edit changes the encoding from {_old_encoding(table)} to {encoding},"
            " which a diff cannot do: use save() or to_bytes()"
        )


def _old_encoding(table: Table) -> str:
    return table.encoding or decoding.declared_encoding(table.source)


def _encoding_of(table: Table, text: str) -> str:
    """An edit may add, move, change or remove the coding comment, and the bytes then follow it."""
    old, new = _old_encoding(table), decoding.declared_encoding(text)
    is_kept = old == "utf-8-sig" or codecs.lookup(old).name == codecs.lookup(new).name
    return old if is_kept else new


def _refusal(data: bytes) -> str:
    """Say why some Python could not settle on an encoding. The oldest is the strictest."""
    try:
        name = coding.detect(io.BytesIO(data).readline, DIALECTS["3.8"])[0]
        "".encode(name)
    except LookupError:
        return f"its coding comment names {name!r}, which is not for text"
    except coding.EncodingError as error:
        code, name = error.args
        return {
            faults.UNKNOWN_ENCODING: f"its coding comment names {name!r}, which is unknown",
            faults.ENCODING_CONFLICT: f"it has a UTF-8 byte order mark, but declares {name!r}",
            faults.UNDECODABLE: "up to 3.13, the lines up to its coding comment must be UTF-8",
        }[code]
    return ""


def _keeping_bytes(table: Table, data: bytes, splices: list[Splice], text: str) -> bytes:
    """Encode with every byte that was not changed as it came, even one that does not decode."""
    encoding = _old_encoding(table)
    for _, _, inserted in splices:
        inserted.encode(encoding)  # raises for text that the encoding cannot hold
    if table.source.encode(encoding, "surrogateescape") == data:
        return text.encode(encoding, "surrogateescape")
    # Some encodings, such as cp932, have two spellings for one character.
    return _splice_bytes(data, encoding, splices)


def _splice_bytes(data: bytes, encoding: str, splices: list[Splice]) -> bytes:
    decoder = codecs.getincrementaldecoder(encoding)("surrogateescape")
    bytes_read = characters_read = 0

    def byte_offset(offset: int) -> int:
        nonlocal bytes_read, characters_read
        while characters_read < offset and bytes_read < len(data):
            characters_read += len(decoder.decode(data[bytes_read : bytes_read + 1]))
            bytes_read += 1
        return bytes_read

    parts = []
    done = 0
    for start, end, text in splices:
        parts += [data[done : byte_offset(start)], text.encode(encoding)]
        done = byte_offset(end)
    return b"".join(parts) + data[done:]
