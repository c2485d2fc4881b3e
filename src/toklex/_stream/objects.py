"""Making and reading Python objects. Compiled modules use the inline twins in `objects.pxd`."""

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Iterable
    from typing import Any, TypeVar

    from toklex._stream.token_info import TokenInfo

    Item = TypeVar("Item")

_new = tuple.__new__


def make_token(
    cls: "type[TokenInfo]", number: int, string: str, row: int, start: int, end: int, line: str
) -> "TokenInfo":
    """Return a token that lies in one row.

    The twin keeps the last two tokens that it made. If everyone else has let go of the older
    one, it is filled again, as `zip` does with its tuples. The collector is not told of a token
    until `track`.
    """
    return _new(cls, (number, string, (row, start), (row, end), line))


def track(token: "TokenInfo") -> None:
    """Tell the collector of a token that may now be part of a cycle."""


def shareable(generator: "Generator[Item, None, None]") -> "Generator[Item, None, None]":
    """Make a generator refuse a second thread. A compiled one does so by itself."""
    if sys.version_info >= (3, 13) and not sys._is_gil_enabled():
        from toklex._stream.guarded import Guarded

        return Guarded(generator)
    return generator


def slice_of(text: str, start: int, end: int) -> str:
    return text[start:end]


def as_tuple(items: "Iterable[Any]") -> "tuple[Any, ...]":
    """Return a tuple of any class as it is, for C to read in place."""
    return items if isinstance(items, tuple) else tuple(items)


def as_str(text: object) -> str:
    """Return a str of any class as it is, for C to read in place."""
    if not isinstance(text, str):
        raise TypeError(f"a token's text must be str, not {type(text).__name__}")
    return text


def int_at(token: "tuple[Any, ...]", field: int, index: int) -> int:
    """Return `token[field][index]`. The twin touches no reference count."""
    return token[field][index]  # type: ignore[no-any-return]
