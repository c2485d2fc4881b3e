"""The backslash escapes that the compiler refuses."""

from toklex._language import faults
from toklex._scanner import primitives
from toklex._scanner.state import Literal, State


def check_escape(state: State, literal: Literal, backslash: int) -> None:
    primitives.check_signals()
    letter = state.chars[backslash + 1]
    if literal.is_raw or (literal.is_bytes and letter != "x"):
        return
    if letter == "x":
        _check_digits(state, backslash, 2)
    elif letter == "u":
        _check_digits(state, backslash, 4)
    elif letter == "U":
        _check_digits(state, backslash, 8)
    elif letter == "N":
        _check_name(state, backslash)


def _check_digits(state: State, backslash: int, wanted: int) -> None:
    first = backslash + 2
    end = min(primitives.skip(state.chars, state.readable, first, "0-9a-fA-F"), first + wanted)
    if end < first + wanted or (wanted == 8 and int(state.text[first:end], 16) > 0x10FFFF):
        state.report(faults.INVALID_ESCAPE, backslash, end, ())


def _check_name(state: State, backslash: int) -> None:
    end = backslash + 2
    if state.chars[end] == "{":
        end = primitives.skip(state.chars, state.readable, end + 1, "A-Za-z0-9 - ---")
        if state.chars[end] == "}":
            end += 1
            try:
                state.text[backslash:end].encode().decode("unicode_escape")
            except UnicodeDecodeError:
                pass
            else:
                return
    state.report(faults.INVALID_ESCAPE, backslash, end, ())
