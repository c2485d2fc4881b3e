"""Making and reading Python objects. Compiled modules use the inline twins in `objects.pxd`."""

import sys
from operator import index

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Iterable
    from typing import Any, SupportsIndex, TypeVar

    Item = TypeVar("Item")

_new = tuple.__new__
_info: "Any"
_numbers: tuple[int, ...]
_spellings: tuple[str, ...]


def learn_tokens(cls: type, numbers: tuple[int, ...], spellings: tuple[str, ...]) -> None:
    """Take the class of the stream's tokens, and each kind's type and fixed text, if it has one.

    The twin also gives the class member descriptors, which the interpreter reads with no call.
    """
    global _info, _numbers, _spellings
    _info, _numbers, _spellings = cls, numbers, spellings


def keep_room(cls: type) -> None:
    """Make those descriptors harmless on a short tuple, as from `tuple.__new__(cls, ())`."""


def text_of(kind: int, source: str, start: int, end: int) -> str:
    return _spellings[kind] or source[start:end]


def make_token(kind: int, string: str, row: int, start: int, end: int, line: str) -> "Any":
    """Return a token that lies in one row.

    The twin keeps the last few tokens that it made. If everyone else has let go of
    one, it is filled again, as `zip` does with its tuples. The collector is not told of a token
    until `track`.
    """
    return _new(_info, (_numbers[kind], string, (row, start), (row, end), line))


def recycles() -> bool:
    """Can this build tell that an object has no other owner? The next three serve only then."""
    return False


def is_spare(items: "list[Any]", place: int) -> bool:
    """Is the list the item's only owner?"""
    return False


def expose_fields(cls: type) -> None:
    """Make the last four fields of a class its `type`, `string`, `start` and `end`."""


def fill_fields(
    token: "Any", kind: int, string: str, row: object, start: int, end_row: object, end: int
) -> None:
    """Set those fields. The twin fills a position's tuple again if nobody else has it."""
    token._type, token._string = _numbers[kind], string
    token._start, token._end = (row, start), (end_row, end)


def track(token: object) -> None:
    """Tell the collector of a token that may now be part of a cycle."""


def shareable(generator: "Generator[Item, None, None]") -> "Generator[Item, None, None]":
    """Make a generator refuse a second thread. A compiled one does so by itself."""
    if sys.version_info >= (3, 13) and not sys._is_gil_enabled():
        from toklex._native.guarded import Guarded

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


def int_at(token: "tuple[Any, ...]", field: int, place: int) -> int:
    """Return `token[field][place]`. The twin touches no reference count."""
    return token[field][place]  # type: ignore[no-any-return]


def clamped(number: "SupportsIndex") -> int:
    """Return an integer of any class. The twin gives the nearest that C can hold."""
    return index(number)


def attribute(owner: object, name: str, from_last: int) -> "Any":
    """Return a plain attribute, or None. The twin first tries the one that was set so long ago."""
    return getattr(owner, name, None)
