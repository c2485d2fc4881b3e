"""Tokens as JSON Lines."""

from collections.abc import Iterable
from json.encoder import encode_basestring_ascii as quoted
from typing import BinaryIO

from toklex._language.types import tok_name
from toklex._table.decoding import surrogate_faults
from toklex._table.schema import FORMAT_VERSION, without_surrogates
from toklex._table.tokens import Tokens

PIECE_SIZE = 2**10


def write(pieces: Iterable[tuple[str, Tokens]], file: BinaryIO) -> None:
    for name, tokens in pieces:
        file.write(_rows(name, tokens))


def _rows(name: str, tokens: Tokens) -> bytes:
    rows = []
    head = f'{{"format_version":{FORMAT_VERSION},"path":{quoted(name)}'
    has_surrogates = bool(surrogate_faults(tokens.text))
    for token in tokens:
        text, raw = _valid_and_raw(token.string) if has_surrogates else (token.string, "null")
        (row, column), (end_row, end_column) = token.start, token.end
        rows.append(
            f'{head},"type":"{tok_name[token.type]}",'
            f'"exact_type":"{tok_name[token.exact_type]}",'
            f'"text":{quoted(text)},"prefix":{quoted(token.prefix)},'
            f'"start_row":{row},"start_column":{column},'
            f'"end_row":{end_row},"end_column":{end_column},"raw":{raw}}}\n'
        )
    return "".join(rows).encode()


def _valid_and_raw(text: str) -> tuple[str, str]:
    raw = text.encode("utf-8", "surrogatepass")
    valid = without_surrogates(raw)
    return valid.decode(), "null" if valid == raw else f'"{raw.hex()}"'
