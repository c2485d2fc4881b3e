"""How a token object is made. Compiled modules use the inline twin in `objects.h`."""

from toklex._stream.token_info import TokenInfo

_new = tuple.__new__


def make_token(
    cls: type[TokenInfo],
    recent: list[TokenInfo | None],
    number: int,
    string: str,
    row: int,
    start: int,
    end: int,
    line: str,
) -> TokenInfo:
    """Return a token that lies in one row.

    The twin keeps the last two tokens in `recent`. If the caller has let go of the older one,
    it is filled again, as `zip` does with its tuples.
    """
    return _new(cls, (number, string, (row, start), (row, end), line))


def slice_of(text: str, start: int, end: int) -> str:
    return text[start:end]
