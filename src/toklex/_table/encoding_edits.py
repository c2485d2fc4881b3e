"""Changed text as bytes, with every byte that was not changed as it came."""

import codecs

from toklex._table.diffs import Splice
from toklex._table.tokens import Tokens


def encode(tokens: Tokens, splices: list[Splice], text: str) -> bytes:
    """Encode `text`, which is the source of `tokens` with the splices made."""
    data = tokens.to_bytes()
    if not splices:
        return data
    encoding = tokens.encoding
    for _, _, inserted in splices:
        inserted.encode(encoding)  # raises for text that the encoding cannot hold
    errors = "surrogatepass" if tokens._table.data is None else "surrogateescape"
    if tokens.source.encode(encoding, errors) == data:
        return text.encode(encoding, errors)

    # Some encodings, such as cp932, have two spellings for one character.
    changed = _splice_bytes(data, encoding, splices)
    if changed.decode(encoding, errors) != text:
        raise UnicodeError(f"in {encoding}, this edit would change the text around it")
    return changed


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
