"""Memory and search operations that know nothing of Python's syntax.

Compiled modules use the inline twins in `primitives.pxd`. There a character is one byte, 255
standing for all above it, and the lists are blocks of C integers. In both builds a NUL follows the
text, so it is safe to look at the character after any other.
"""

import re
from array import array
from bisect import bisect_right

Char = str
Chars = str
Text = str  # the characters, and how far a search may read many at once
Bytes = bytes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    Ints = array[int]
    FrozenInts = memoryview[int]
else:
    Ints, FrozenInts = array, memoryview

_PADDING = "\0" * 16
_SEARCHES: "dict[str, Callable[[str, int], Any]]" = {}
_RUNS: "dict[str, Callable[[str, int], Any]]" = {}


def no_text() -> Text:
    return ""


def load_text(old: Text, source: str) -> Text:
    """Make `source` searchable, for as long as it lives. The twin may reuse the memory of `old`."""
    return source + _PADDING


def release_text(text: Text) -> None:
    """Free what `load_text` gave."""


def chars_of(text: Text) -> Chars:
    return text


def find(text: Text, pos: int, stops: str) -> int:
    """Return where the next NUL or character of `stops` is."""
    try:
        match = _SEARCHES[stops]
    except KeyError:
        match = _SEARCHES[stops] = re.compile(f"[^\0{re.escape(stops)}]*").match
    return match(text, pos).end()  # type: ignore[no-any-return]


def skip(text: Text, pos: int, ranges: str) -> int:
    """Return where a run of characters ends. `ranges` reads like "a-z0-9_-_"."""
    try:
        match = _RUNS[ranges]
    except KeyError:
        pairs = zip(map(re.escape, ranges[::3]), map(re.escape, ranges[2::3]), strict=True)
        match = _RUNS[ranges] = re.compile(f"[{''.join(map('-'.join, pairs))}]*").match
    return match(text, pos).end()  # type: ignore[no-any-return]


def check_signals() -> None:
    """Let Ctrl-C in. The interpreter does so by itself, and compiled loops do not."""


def no_ints() -> Ints:
    return array("i")


def reserve_ints(ints: Ints, room: int) -> Ints:
    return ints + array("i", [0]) * (room - len(ints))


def release_ints(ints: Ints) -> None:
    """Free what `reserve_ints` gave."""


class Spans:
    """Three growing columns: the kind, start and end of each token."""

    __slots__ = ("count", "ends", "kinds", "starts")

    def __init__(self) -> None:
        self.kinds = bytearray()
        self.starts = array("i")
        self.ends = array("i")
        self.count = 0


def new_spans(room: int) -> Spans:
    return Spans()


def release_spans(spans: Spans) -> None:
    """Free what `new_spans` gave."""


def append(spans: Spans, kind: int, start: int, end: int) -> None:
    spans.kinds.append(kind)
    spans.starts.append(start)
    spans.ends.append(end)
    spans.count += 1


def truncate(spans: Spans, count: int) -> None:
    del spans.kinds[count:], spans.starts[count:], spans.ends[count:]
    spans.count = count


def freeze(spans: Spans) -> tuple[bytes, bytes, bytes]:
    """Return the columns' memory. The spans are of no use afterwards."""
    return bytes(spans.kinds), bytes(spans.starts), bytes(spans.ends)


def freeze_ints(ints: Ints, count: int) -> bytes:
    return ints[:count].tobytes()


def view_ints(memory: bytes) -> FrozenInts:
    """Read frozen integers in place. The view is good while `memory` lives."""
    return memoryview(memory).cast("i")


def view_bytes(memory: bytes) -> Bytes:
    return memory


def first_above(ints: FrozenInts | Ints, low: int, high: int, value: int) -> int:
    """Return where the sorted integers from `low` on first exceed `value`, or else `high`."""
    return bisect_right(ints, value, low, high)


def count_above(source: str, start: int, end: int, code: int) -> int:
    """Return how many characters of a span have a code point above `code`."""
    part = source[start:end]
    return 0 if code >= 0x7F and part.isascii() else sum(map(chr(code).__lt__, part))


def find_in(text: str, pos: int, character: str) -> int:
    """Return where a character next is in a text that was not loaded, or -1."""
    return text.find(character, pos)


def is_ascii(source: str) -> bool:
    return source.isascii()
