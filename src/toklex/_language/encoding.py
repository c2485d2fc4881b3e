"""Which encoding a source file has: its BOM, its coding comment, or UTF-8."""

import codecs
import re
from collections.abc import Callable

from toklex._language import faults
from toklex._language.dialects import Dialect
from toklex._native.marks import shared

_BOM: bytes = codecs.BOM_UTF8
DECLARATION = re.compile(r"(?a)coding[:=][ \t]*([-\w.]+)")
_LATIN_1 = ("latin-1-", "iso-8859-1-", "iso-latin-1-")


class EncodingError(Exception):
    """The first lines do not settle on an encoding. `args` are a fault's code and a name."""


@shared
def detect(readline: Callable[[], object], dialect: Dialect | None) -> tuple[str, list[bytes]]:
    """Return the encoding, and all that was read less the BOM.

    With a dialect, the lines are also checked as that version's `tokenize` checks them.
    """
    chunk: bytes = _read(readline)
    has_bom: bool = chunk.startswith(_BOM)
    if has_bom:
        chunk = chunk[3:]
    encoding = "utf-8-sig" if has_bom else "utf-8"
    if not chunk:
        return encoding, []

    checks_late: bool = dialect is not None and dialect.checks_declared_encoding
    checks_early: bool = dialect is not None and not checks_late
    chunks = [chunk]
    header = first = _first_line(chunk)
    declared = _declared_in(first, checks_early)
    if not declared and not _holds_code(first):
        if len(first) < len(chunk):
            chunk = chunk[len(first) :]
        elif chunk := _read(readline):
            chunks.append(chunk)
        if chunk:
            second = _first_line(chunk)
            declared = _declared_in(second, checks_early)
            header = first + second

    if declared:
        encoding = _accept(declared, has_bom)
    if checks_late:
        if 0 in header:
            raise EncodingError(faults.NULL_CHARACTER, encoding)
        _check_decodes(header, encoding)
    return encoding, chunks


def is_plainly_utf8(data: bytes) -> bool:
    """Can it be seen at a glance that `detect` would find neither a BOM nor a coding comment?"""
    if not data or data[0] == 0xEF:
        return not data
    if _holds_code(data):
        return True
    second_end: int = data.find(b"\n", data.find(b"\n") + 1)
    return second_end >= 0 and data.find(b"coding", 0, second_end) < 0


def _read(readline: Callable[[], object]) -> bytes:
    try:
        chunk = readline()
    except StopIteration:
        return b""
    if type(chunk) is bytes:
        return chunk
    if isinstance(chunk, (bytes, bytearray)):
        return bytes(chunk)
    raise not_bytes(chunk)


def not_bytes(line: object) -> TypeError:
    return TypeError(
        f"readline() must return bytes, not {type(line).__name__}: open the file in binary mode"
        " ('rb'), or use generate_tokens() for text"
    )


def _first_line(chunk: bytes) -> bytes:
    """Cut a comment or a blank line at a lone CR, which a reader does not take for a line end."""
    pos = chunk.find(b"\r")
    if pos < 0 or chunk.startswith(b"\n", pos + 1) or _holds_code(chunk):
        return chunk
    return chunk[: pos + 1]


def _holds_code(line: bytes) -> bool:
    for byte in line:
        if byte not in b" \t\f":
            return byte not in b"#\r\n"
    return False


def _declared_in(line: bytes, must_be_utf8: bool) -> str:
    if must_be_utf8:
        _check_decodes(line, "utf-8")
    if _holds_code(line) or line.find(b"coding") < 0:
        return ""
    match = DECLARATION.search(line.partition(b"\n")[0].decode("latin-1"))
    return match[1] if match else ""


def _accept(declared: str, has_bom: bool) -> str:
    name = _usual_name(declared)
    try:
        codecs.lookup(name)
    except LookupError:
        raise EncodingError(faults.UNKNOWN_ENCODING, name) from None
    if has_bom and name != "utf-8":
        raise EncodingError(faults.ENCODING_CONFLICT, declared)
    return "utf-8-sig" if has_bom else name


def _usual_name(declared: str) -> str:
    spelling: str = declared.lower()
    spelling = spelling.replace("_", "-") + "-"  # Emacs adds suffixes, as in utf-8-unix
    if spelling.startswith("utf-8-"):
        return "utf-8"
    return "iso-8859-1" if spelling.startswith(_LATIN_1) else declared


def _check_decodes(lines: bytes, encoding: str) -> None:
    try:
        lines.decode(encoding)
    except UnicodeDecodeError:
        raise EncodingError(faults.UNDECODABLE, encoding) from None
