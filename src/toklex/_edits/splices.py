"""Pieces of new text for spans of the source, and their order."""

from collections.abc import Iterable
from typing import NamedTuple

Splice = tuple[int, int, str]  # a start, an end, and the text for that span

# At the start of a row, what comes first. A caller's own change is OWN, or if it is to the token
# that starts the row, has a higher place.
LINES_AFTER, OWN, LINES_BEFORE, DELETION, INDENTATION = range(5)


class Piece(NamedTuple):
    start: int
    place: int  # as `changes.place` counts
    rank: int
    end: int
    text: str


def merged(pieces: Iterable[Piece]) -> list[Splice]:
    """Put pieces in order, and make one of deletions that overlap."""
    splices = []
    done = 0
    for start, _, rank, end, text in sorted(pieces, key=lambda piece: piece[:3]):
        if rank != INDENTATION or start >= done:  # a row that is gone needs none
            splices.append((max(start, done), max(end, done), text))
            done = max(end, done)
    return splices
