"""What the compiler makes of a literal or a name."""

import re

from toklex._language import kinds
from toklex._native import objects, primitives
from toklex._scanner import strings
from toklex._scanner.state.literals import BYTES, FORMAT, RAW, TEMPLATE
from toklex._table.columns import Columns

_MOST_DIGITS = 4300  # of a decimal integer; the compiler refuses more, as they take quadratic time
_KNOWN = "\n\\'\"abfnrtv01234567xuUN"  # the first characters of escapes


def of_name(name: str) -> str:
    if name.isascii():
        return name
    from unicodedata import normalize

    return normalize("NFKC", name)


def of_number(text: str) -> object:
    try:
        if text[-1] in "jJ":
            return complex(0, float(text[:-1]))
        if text[:2].lower() in ("0x", "0o", "0b"):
            return int(text, 0)
        if "." in text or "e" in text or "E" in text:
            return float(text)
        return int(text, 0) if len(text) - text.count("_") <= _MOST_DIGITS else None
    except ValueError:
        return None


def of_string(source: str, start: int, end: int) -> object:
    """Return None for an f-string that is one token, which is no constant."""
    prefix = 0
    while flag := _prefix_flag(source, start):
        prefix |= flag
        start += 1
    quote = source[start]
    is_triple: bool = end - start >= 6 and source[start + 1] == quote == source[start + 2]
    size = 3 if is_triple else 1
    if prefix & (FORMAT | TEMPLATE) or end - start < 2 or source[end - 1] != quote:
        return None
    text = _unescaped(objects.slice_of(source, start + size, end - size), prefix)
    if text is None or not prefix & BYTES:
        return text
    return text.encode("latin-1", "replace")


def of_middle(text: str, is_raw: bool) -> str | None:
    return _unescaped(text[:-1] if text.endswith(("{{", "}}")) else text, RAW if is_raw else 0)


def raw_middles(columns: Columns) -> frozenset[int]:
    """Return the indexes of the texts of raw f- and t-strings."""
    found, are_raw = [], []
    for index in range(columns.count):
        kind = columns.kinds[index]
        if kind in kinds.STARTS:
            opening = columns.source[columns.starts[index] : columns.ends[index]]
            are_raw.append("r" in opening.lower())
        elif kind in kinds.ENDS:
            are_raw.pop()
        elif kind in kinds.MIDDLES and are_raw[-1]:
            found.append(index)
    return frozenset(found)


def _prefix_flag(source: str, pos: int) -> int:
    return strings.prefix_flag(source[pos]) if source[pos] <= "z" else 0


def _unescaped(text: str, prefix: int) -> str | None:
    if primitives.find_in(text, 0, "\r") >= 0:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    if prefix & RAW or (backslash := primitives.find_in(text, 0, "\\")) < 0:
        return text
    text = _with_plain_escapes(text, backslash, prefix & BYTES != 0)
    try:
        data: bytes = text.encode("raw_unicode_escape")
        return data.decode("unicode_escape")
    except UnicodeDecodeError:
        return None


def _with_plain_escapes(text: str, pos: int, is_bytes: bool) -> str:
    r"""Spell anew the escapes of which the codec would warn: unknown ones, and those past \377."""
    parts = []
    done: int = 0
    while 0 <= pos < len(text) - 1:
        letter = text[pos + 1]
        if letter in "4567" and re.fullmatch("[0-7]{3}", digits := text[pos + 1 : pos + 4]):
            code = int(digits, 8) & (0xFF if is_bytes else 0x1FF)
            parts += [text[done:pos], f"\\u{code:04x}"]
            done = pos + 4
        elif letter not in _KNOWN or (is_bytes and letter in "uUN"):
            parts += [text[done:pos], "\\"]
            done = pos
        pos = primitives.find_in(text, pos + 2, "\\")
    if pos >= 0:  # in f"\{a}", the text ends with the backslash
        text += "\\"
    return "".join(parts) + text[done:] if parts else text
