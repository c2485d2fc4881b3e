"""The way in, which hands each token to the writer that spaces it."""

from __future__ import annotations

from toklex._language import kinds, types
from toklex._language.dialects import HOST, Version, resolve
from toklex._native import objects, primitives
from toklex._native.marks import public
from toklex._native.primitives import Bytes
from toklex._stream.writing.loose import LooseWriter
from toklex._stream.writing.placed import PlacedWriter

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence
    from typing import Any


def _kinds_by_type() -> bytes:
    found = bytearray([kinds.OP]) * 256
    for kind in range(kinds.OP):
        found[types.TYPES[kind]] = kind
    return bytes(found)


_KINDS_MEMORY = _kinds_by_type()
_KINDS: Bytes = primitives.view_bytes(_KINDS_MEMORY)
_MOST_PARTS = 500  # they are joined while the processor still has them cached


@public
def untokenize(iterable: Iterable[Sequence[Any]], *, version: Version = None) -> Any:
    """Return source text for the tokens, or bytes if one of them is ENCODING.

    Five-tuples are spaced by their positions. From the first two-tuple on, spacing is loose.
    """
    return _write(iterable, PlacedWriter(resolve(version, HOST)))


def _write(iterable: Iterable[Sequence[Any]], placed: PlacedWriter) -> str | bytes:
    loose: LooseWriter | None = None
    for item in iterable:
        token = objects.as_tuple(item)
        if loose is None and len(token) == 2:
            loose = LooseWriter(placed)
        if len(token) < 2 or (loose is None and len(token) != 5):
            raise ValueError(f"a token has 2 or 5 fields, not {len(token)}")
        kind = _kind_of(token[0])
        if loose is not None:
            loose.write(kind, objects.as_str("" if kind == kinds.DEDENT else token[1]))
            if len(loose.parts) > _MOST_PARTS:
                loose.join_parts()
        elif kind == kinds.ENDMARKER:
            break
        else:
            placed.write(kind, token)
            if len(placed.parts) > _MOST_PARTS:
                placed.join_parts()
    return placed.result() if loose is None else loose.result()


def _kind_of(number: object) -> int:
    """Callers make up types of their own, which are written as operators are."""
    if not isinstance(number, int):
        return kinds.OP
    index = objects.clamped(number)
    return _KINDS[index] if 0 <= index < 256 else kinds.OP
