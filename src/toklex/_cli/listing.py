"""`toklex FILE`: what `python -m tokenize` prints."""

import re
import sys
from collections.abc import Callable, Iterable
from tokenize import TokenError

from toklex._cli.colour import GREEN, GREY, RED, RESET, YELLOW, wants_colour
from toklex._cli.streams import is_closed_pipe
from toklex._language import roles
from toklex._language.files import read_file
from toklex._language.types import KINDS_OF_TYPE, tok_name
from toklex._stream.token_info import TokenInfo
from toklex._stream.tokens import generate_tokens, tokenize
from toklex._table.casting import role_of_kind

_COLOURS = {
    roles.LAYOUT: GREY,
    roles.STRING: GREEN,
    roles.COMMENT: RED,
    roles.NUMBER: YELLOW,
    roles.ERROR: "\x1b[1;31m",
}


class _Lines:
    """A file's lines as the compiler counts them, so that a lone CR ends one too."""

    def __init__(self, path: str) -> None:
        self.name = path  # for messages, which look at the owner of `readline`
        self._lines = iter(read_file(path).splitlines(keepends=True))

    def readline(self) -> bytes:
        return next(self._lines, b"")


def list_tokens(path: str | None, exact: bool, version: str | None) -> int:
    name = path or "<stdin>"
    try:
        if path:
            rows: list[str] = []
            _format(tokenize(_Lines(path).readline, version=version), exact, rows.append)
            _write(rows)
        else:
            _format(generate_tokens(sys.stdin.readline, version=version), exact, sys.stdout.write)
    except IndentationError as error:
        return _fail("{}:{}:{}: error: {}".format(name, *error.args[1][1:3], error.args[0]))
    except TokenError as error:
        return _fail("{}:{}:{}: error: {}".format(name, *error.args[1], error.args[0]))
    except SyntaxError as error:
        return _fail(f"{name}: error: {error}")
    except OSError as error:
        if is_closed_pipe(error):
            raise
        return _fail(f"error: {error}")
    except (ValueError, LookupError) as error:  # bytes that do not decode, or a codec not for text
        return _fail(f"unexpected error: {error}")
    except KeyboardInterrupt:
        print("interrupted\n")
    return 0


def _format(tokens: Iterable[TokenInfo], exact: bool, emit: Callable[[str], object]) -> None:
    is_coloured = wants_colour()
    labels = {number: name.ljust(15) for number, name in tok_name.items()}
    if is_coloured:
        for number, (kind, *_) in KINDS_OF_TYPE.items():
            labels[number] = _COLOURS.get(role_of_kind(kind), RESET) + labels[number] + RESET
    for token in tokens:
        number, string, (row, column), (end_row, end_column), _ = token
        place = f"{row},{column}-{end_row},{end_column}:".ljust(20)
        if is_coloured:
            place = re.sub(r"\d+", rf"{GREY}\g<0>{RESET}", place)
        emit(f"{place}{labels[token.exact_type if exact else number]}{repr(string).ljust(15)}\n")


def _write(rows: list[str]) -> None:
    for first in range(0, len(rows), 1000):
        sys.stdout.write("".join(rows[first : first + 1000]))


def _fail(message: str) -> int:
    if sys.stderr.isatty():
        from toklex._language.visible import visible

        message = visible(message)
    sys.stdout.flush()
    print(message, file=sys.stderr)
    return 1
