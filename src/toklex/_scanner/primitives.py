"""Memory and search operations that know nothing of Python's syntax.

Compiled modules use the inline twins in `primitives.pxd`. There `chars` holds one byte a
character, 255 standing for all above it, and the lists are blocks of C integers. In both builds
NULs follow the text, so looking a few characters ahead is always safe.
"""

import re

_PADDING = "\0" * 16
_SEARCHES: dict[str, re.Pattern[str]] = {}
_RUNS: dict[str, re.Pattern[str]] = {}


def no_chars() -> str:
    return ""


def reserve_chars(chars: str, room: int) -> str:
    return chars


def copy_chars(chars: str, text: str) -> str:
    return text + _PADDING


def is_narrow(text: str) -> bool:
    """Can the text be read where it is?"""
    return False


def in_place(text: str) -> str:
    return text + _PADDING


def find(chars: str, readable: int, pos: int, stops: str) -> int:
    """Return where the next NUL or character of `stops` is."""
    try:
        pattern = _SEARCHES[stops]
    except KeyError:
        pattern = _SEARCHES[stops] = re.compile(f"[^\0{re.escape(stops)}]*")
    return pattern.match(chars, pos).end()  # type: ignore[union-attr]


def skip(chars: str, readable: int, pos: int, ranges: str) -> int:
    """Return where a run of characters ends. `ranges` reads like "a-z0-9_-_"."""
    try:
        pattern = _RUNS[ranges]
    except KeyError:
        pairs = zip(map(re.escape, ranges[::3]), map(re.escape, ranges[2::3]), strict=True)
        pattern = _RUNS[ranges] = re.compile(f"[{''.join(map('-'.join, pairs))}]*")
    return pattern.match(chars, pos).end()  # type: ignore[union-attr]


def check_signals() -> None:
    """Let Ctrl-C in. The interpreter does so by itself, and compiled loops do not."""


def no_ints() -> list[int]:
    return []


def reserve_ints(ints: list[int], room: int) -> list[int]:
    return ints + [0] * (room - len(ints))


def release(block: object) -> None:
    """Free what `reserve_chars` or `reserve_ints` gave."""


class Spans:
    """Three growing columns: the kind, start and end of each token."""

    __slots__ = ("count", "ends", "kinds", "starts")

    def __init__(self) -> None:
        from array import array  # the compiled build has no use for it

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


def freeze_ints(ints: list[int], count: int) -> bytes:
    from array import array

    return array("i", ints[:count]).tobytes()


def view_ints(memory: bytes) -> "memoryview[int]":
    """Read frozen integers in place. The view is good while `memory` lives."""
    return memoryview(memory).cast("i")


def view_bytes(memory: bytes) -> bytes:
    return memory


def freeze(spans: Spans) -> tuple[bytes, bytes, bytes]:
    """Return the columns' memory."""
    return bytes(spans.kinds), bytes(spans.starts), bytes(spans.ends)
