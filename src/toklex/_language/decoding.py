"""From the bytes of a file to text, whatever is wrong with them."""

import codecs
import io
import re
from itertools import islice

from toklex._language import encoding, faults, limits
from toklex._language.faults import Fault
from toklex._native import primitives
from toklex._native.marks import shared

_SURROGATES = "[\ud800-\udfff]+"

_WIDE_MARKS = (
    (codecs.BOM_UTF32_LE, "UTF-32"),
    (codecs.BOM_UTF32_BE, "UTF-32"),
    (codecs.BOM_UTF16_LE, "UTF-16"),
    (codecs.BOM_UTF16_BE, "UTF-16"),
)


@shared
def decode(data: bytes) -> tuple[str, str, list[Fault] | None]:
    """Return the text, its encoding and any faults. A bad byte becomes a lone surrogate."""
    if wide := _wide_encoding(data):
        return _as_utf8(data, faults.WIDE_ENCODING, wide)
    try:
        name: str = "utf-8"
        if not encoding.is_plainly_utf8(data):
            name = encoding.detect(io.BytesIO(data).readline, None)[0]
    except encoding.EncodingError as error:
        return _as_utf8(data, error.args[0], error.args[1])
    try:
        try:
            if name == "utf-8":
                return data.decode("utf-8"), name, None
            text: str = data.decode(name)
            return text, name, surrogate_faults(text)  # a codec such as utf-7 can give those
        except UnicodeDecodeError:
            text = data.decode(name, "surrogateescape")
    except LookupError:  # a codec such as hex, which is not for text
        return _as_utf8(data, faults.UNKNOWN_ENCODING, name)
    except UnicodeError:  # a codec such as utf-7, whose bad bytes have no escape
        return _as_utf8(data, faults.UNDECODABLE, name)
    start, end = match.span() if (match := re.search(_SURROGATES, text)) else (0, 0)
    return text, name, [Fault(faults.UNDECODABLE, start, end, encoding=name)]


@shared
def declared_encoding(text: str) -> str:
    """Return the encoding in which a file with this text would be read."""
    head = re.match(r"(?:[^\r\n]*\r?\n?){2}", text)
    lines = io.BytesIO(head[0].encode("utf-8", "replace") if head else b"")
    try:
        name = encoding.detect(lines.readline, None)[0]
        "".encode(name)
    except (encoding.EncodingError, LookupError, UnicodeError):
        return "utf-8"
    return "utf-8" if name == "utf-8-sig" else name  # the text holds the BOM itself


def surrogate_faults(text: str) -> list[Fault] | None:
    size = len(text)
    above = primitives.count_above(text, 0, size, 0xD7FF)
    if not above or above == primitives.count_above(text, 0, size, 0xDFFF):
        return None
    runs = islice(re.finditer(_SURROGATES, text), limits.MOST_FAULTS + 1)
    return [Fault(faults.SURROGATE, *run.span()) for run in runs]


def _wide_encoding(data: bytes) -> str:
    if len(data) > 1 and 0 < data[0] < 0xFE and data[1]:
        return ""
    for mark, name in _WIDE_MARKS:
        if data.startswith(mark):
            return name
    # With no BOM, ASCII shows as every other byte being zero.
    return "UTF-16" if re.match(rb"(?:[\t-~]\0){3}|(?:\0[\t-~]){3}", data) else ""


def _as_utf8(data: bytes, code: str, name: str) -> tuple[str, str, list[Fault]]:
    """Read a file in the default encoding, and point at the name that could not be used."""
    used = "utf-8-sig" if data.startswith(codecs.BOM_UTF8) else "utf-8"
    text = data.decode(used, "surrogateescape")
    start, end = 0, min(len(text), 2)
    if code != faults.WIDE_ENCODING:
        match = encoding.DECLARATION.search(text)
        start, end = match.span(1) if match else (start, end)
    return text, used, [Fault(code, start, end, encoding=name)]
