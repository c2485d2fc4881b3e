"""From the bytes of a file to text, whatever is wrong with them."""

import codecs
import io
import re
from itertools import islice

from toklex._language import encoding, faults

SURROGATES = "[\ud800-\udfff]+"

_WIDE_MARKS = (
    (codecs.BOM_UTF32_LE, "UTF-32"),
    (codecs.BOM_UTF32_BE, "UTF-32"),
    (codecs.BOM_UTF16_LE, "UTF-16"),
    (codecs.BOM_UTF16_BE, "UTF-16"),
)


def decode(data: bytes) -> tuple[str, str, faults.Fault | None]:
    """Return the text, its encoding and any fault. A bad byte becomes a lone surrogate."""
    if wide := _wide_encoding(data):
        return _as_utf8(data, faults.WIDE_ENCODING, wide)
    try:
        name = encoding.detect(io.BytesIO(data).readline, None)[0]
    except encoding.EncodingError as error:
        return _as_utf8(data, *error.args)
    try:
        try:
            return data.decode(name), name, None
        except UnicodeDecodeError:
            text = data.decode(name, "surrogateescape")
    except LookupError:  # a codec such as hex, which is not for text
        return _as_utf8(data, faults.UNKNOWN_ENCODING, name)
    except UnicodeError:  # a codec such as utf-7, whose bad bytes have no escape
        return _as_utf8(data, faults.UNDECODABLE, name)
    start, end = match.span() if (match := re.search(SURROGATES, text)) else (0, 0)
    return text, name, faults.Fault(faults.UNDECODABLE, start, end, (name,))


def declared_encoding(text: str) -> str:
    """Return the encoding in which a file with this text would be read."""
    lines = (line[0].encode("utf-8", "replace") for line in re.finditer(r"[^\r\n]*\r?\n?", text))
    try:
        name = encoding.detect(lines.__next__, None)[0]
        "".encode(name)
    except (encoding.EncodingError, LookupError, UnicodeError):
        return "utf-8"
    return "utf-8" if name == "utf-8-sig" else name  # the text holds the BOM itself


def surrogate_faults(text: str) -> list[faults.Fault]:
    try:
        text.encode("utf-32")  # much quicker than the search
    except UnicodeEncodeError:
        runs = islice(re.finditer(SURROGATES, text), faults.MOST + 1)
        return [faults.Fault(faults.SURROGATE, *run.span()) for run in runs]
    return []


def _wide_encoding(data: bytes) -> str:
    if not data.startswith((b"\xff", b"\xfe")) and 0 not in data[:2]:
        return ""
    for mark, name in _WIDE_MARKS:
        if data.startswith(mark):
            return name
    # With no BOM, ASCII shows as every other byte being zero.
    return "UTF-16" if re.match(rb"(?:[\t-~]\0){3}|(?:\0[\t-~]){3}", data) else ""


def _as_utf8(data: bytes, code: str, name: str) -> tuple[str, str, faults.Fault]:
    """Read a file in the default encoding, and point at the name that could not be used."""
    used = "utf-8-sig" if data.startswith(codecs.BOM_UTF8) else "utf-8"
    text = data.decode(used, "surrogateescape")
    start, end = 0, min(len(text), 2)
    if code != faults.WIDE_ENCODING:
        match = re.search(r"coding[:=][ \t]*([-\w.]+)", text, re.ASCII)
        start, end = match.span(1) if match else (start, end)
    return text, used, faults.Fault(code, start, end, (name,))
