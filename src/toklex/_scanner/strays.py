"""Characters that begin no token."""

from toklex._language import faults, kinds
from toklex._scanner import primitives
from toklex._scanner.state import State


def scan_stray(state: State, pos: int) -> int:
    if state.forgiving:
        # Up to 3.11, each blank before the character is an error token too.
        first = pos
        while first > state.code_start and state.chars[first - 1] in " \t\f":
            first -= 1
        for blank in range(first, pos):
            primitives.append(state.spans, kinds.ERRORTOKEN, blank, blank + 1)
    elif state.trusting and state.chars[pos] in "$?`!":
        primitives.append(state.spans, kinds.OP, pos, pos + 1)
        return pos + 1
    elif state.chars[pos] != "\0" and not "\ud800" <= state.text[pos] <= "\udfff":
        # Those two are faults in strings and comments as well, so they are found apart.
        _report(state, faults.STRAY_CHARACTER, pos)
    primitives.append(state.spans, kinds.ERRORTOKEN, pos, pos + 1)
    return pos + 1


def report_nulls(state: State) -> None:
    pos = primitives.find(state.chars, state.readable, 0, "")
    while pos < state.size:
        primitives.check_signals()
        _report(state, faults.NULL_CHARACTER, pos)
        pos = primitives.find(state.chars, state.readable, pos + 1, "")


def is_stray(state: State, pos: int) -> bool:
    c = state.chars[pos]
    if c >= "\x80":
        return not state.text[pos].isidentifier()
    return c in "$?`!\x7f" or (c < " " and c not in "\t\f\r\n")


def _report(state: State, code: str, pos: int) -> None:
    """Report a character. A run of one invisible character, as in indentation, is one mistake."""
    if state.faults:
        last = state.faults[-1]
        repeats = last.end == pos and last.code == code and state.text[pos - 1] == state.text[pos]
        if repeats and not state.text[pos].isprintable():
            last.end = pos + 1
            return
    state.report(code, pos, pos + 1, ())
