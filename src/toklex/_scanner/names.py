"""Identifiers and keywords."""

from toklex._language import kinds
from toklex._scanner import primitives, strays
from toklex._scanner.state import State

# No expression can start with these, nor have them after a line break.
_STATEMENT_KEYWORDS = frozenset(
    "assert break class continue def del elif except finally global import nonlocal pass raise"
    " return try while with".split()
)


def word_end(state: State, pos: int) -> int:
    """Return where the characters that can continue a name stop."""
    chars = state.chars
    pos = primitives.skip(chars, state.readable, pos, "a-zA-Z0-9_-_")
    while chars[pos] >= "\x80" and _continues_name(state, pos):
        primitives.check_signals()
        pos = primitives.skip(chars, state.readable, pos + 1, "a-zA-Z0-9_-_")
    return pos


def scan_non_ascii(state: State, start: int) -> int:
    """Scan the token that starts with a non-ASCII character."""
    if state.trusting or state.text[start].isidentifier():
        kind = kinds.NAME
        end = word_end(state, start + 1)
    elif state.forgiving and state.text[start].isalnum():
        kind = kinds.OP  # `²a`: a word, but no name
        end = start + 1
        while end < state.size and (state.text[end].isalnum() or state.chars[end] == "_"):
            end += 1
    else:
        return strays.scan_stray(state, start)
    primitives.append(state.spans, kind, start, end)
    return end


def starts_statement(state: State, start: int) -> bool:
    """Is this a keyword that only a statement can start with?"""
    chars = state.chars
    if chars[start] not in "abcdefginprtw":
        return False
    end = word_end(state, start)
    if end - start > 8 or chars[end] in "=,.)":  # tag(class="a") is a misused name
        return False
    word = state.text[start:end]
    if word == "async":
        start = primitives.skip(chars, state.readable, end, " - \t-\t")
        return state.text[start : word_end(state, start)] in ("def", "with")
    return word in _STATEMENT_KEYWORDS


def _continues_name(state: State, pos: int) -> bool:
    if state.trusting:
        return True
    return (state.forgiving and state.text[pos].isalnum()) or ("_" + state.text[pos]).isidentifier()
