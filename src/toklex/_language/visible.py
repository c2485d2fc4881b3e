"""Users' text, made safe to show."""


def visible(text: str, keep: str = "") -> str:
    """Escape each character that does not print, but for those in `keep`.

    That covers terminal controls, direction overrides and undecodable bytes.
    """
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() or c in keep else _escape(c) for c in text)


def _escape(character: str) -> str:
    if "\udc80" <= character <= "\udcff":
        return f"\\x{ord(character) & 0xFF:02x}"
    return ascii(character)[1:-1]


def excerpt(source: str, start: int, end: int) -> str:
    """Return a short `repr` of a span."""
    return repr(source[start:end]) if end - start <= 40 else f"{source[start : start + 37]!r}..."
