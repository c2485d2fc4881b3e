"""What the compiler makes of a literal or a name."""

from toklex._language import escapes, kinds
from toklex._native import objects
from toklex._scanner import strings
from toklex._scanner.state.literals import BYTES, FORMAT, RAW, TEMPLATE
from toklex._table.columns import Columns

_MOST_DIGITS = 4300  # of a decimal integer; the compiler refuses more, as they take quadratic time
_SIMPLE_ESCAPES: dict[str, str] = dict(zip("\\'\"abfnrtv", "\\'\"\a\b\f\n\r\t\v", strict=True))
_SIMPLE_ESCAPES["\n"] = ""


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
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    if prefix & RAW or "\\" not in text:
        return text
    parts = []
    done: int = 0
    backslash: int
    while (backslash := text.find("\\", done)) >= 0:
        parts.append(text[done:backslash])
        character, done = _escape(text, backslash + 1, prefix & BYTES != 0)
        if character is None:
            return None
        parts.append(character)
    parts.append(text[done:])
    return "".join(parts)


def _escape(text: str, pos: int, is_bytes: bool) -> tuple[str | None, int]:
    """Return what the escape after a backslash stands for, and where it ends."""
    letter = text[pos : pos + 1]
    if letter in _SIMPLE_ESCAPES:
        return _SIMPLE_ESCAPES[letter], pos + 1
    end = pos
    while end < min(pos + 3, len(text)) and "0" <= text[end] <= "7":
        end += 1
    if end > pos:
        return chr(int(text[pos:end], 8) & (0xFF if is_bytes else 0x1FF)), end
    if letter == "x" or (letter in escapes.DIGIT_COUNTS and not is_bytes):
        end = pos + 1 + escapes.DIGIT_COUNTS[letter]
        try:
            return chr(int(text[pos + 1 : end], 16)), end
        except (ValueError, OverflowError):
            return None, end
    if letter == escapes.NAMED and not is_bytes:
        end = text.find("}", pos)
        return escapes.character_named(text[pos + 2 : end]) or None, end + 1
    return "\\", pos
