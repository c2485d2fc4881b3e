"""Tokens as JSON Lines."""

from collections.abc import Iterable
from typing import BinaryIO

from toklex._api.tokens import Tokens
from toklex._views.json_rows import json_rows

PIECE_SIZE = 2**10


def write(pieces: Iterable[tuple[str, Tokens]], file: BinaryIO) -> None:
    for name, tokens in pieces:
        file.write(json_rows(name, tokens._table, tokens._first, tokens._stop))
