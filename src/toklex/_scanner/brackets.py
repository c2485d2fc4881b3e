"""Parentheses, square brackets and braces."""

from toklex._language import faults, kinds
from toklex._scanner import primitives
from toklex._scanner.state import State

_MOST_BRACKETS = 200


def open_bracket(state: State, kind: int, pos: int) -> int:
    depth = state.depth
    state.depth = depth + 1
    if not state.forgiving:
        if depth == _MOST_BRACKETS and pos >= state.excused_before:
            _report_depth(state, pos)
        if depth == state.openers_room:
            _make_room(state)
        state.openers[depth] = pos if state.strict else state.row
    primitives.append(state.spans, kind, pos, pos + 1)
    return pos + 1


def close_bracket(state: State, kind: int, pos: int) -> int:
    if state.strict:
        _pair(state, pos)
    elif state.fstring is not None and state.depth == state.fstring.base:  # f"{a))
        code = faults.SINGLE_BRACE if kind == kinds.RBRACE else faults.UNMATCHED_BRACKET
        state.report(code, pos, pos + 1, (state.fstring.letter,))
    elif state.depth > 0 or state.forgiving:  # up to 3.11 the depth goes negative
        state.depth -= 1
    primitives.append(state.spans, kind, pos, pos + 1)
    return pos + 1


def swallow(state: State, start: int, end: int) -> None:
    """Allow for the brackets in an unclosed string, which were probably meant as code."""
    chars = state.chars
    floor = _floor(state) + (state.fstring is not None)
    inner = 0
    for pos in range(start, end):
        if chars[pos] in "([{":
            inner += 1
        elif chars[pos] in ")]}":
            if inner:
                inner -= 1
            elif state.depth > floor and _is_pair(state, state.openers[state.depth - 1], pos):
                state.depth -= 1
    state.spare_closers = inner
    state.levels.unsure = True

    # A missing quote turns the whole line inside out, so other strings may hide closers too.
    if state.fstring is not None or _line_has_closer(state, end):
        state.excused_before = max(state.excused_before, end)


def _line_has_closer(state: State, end: int) -> bool:
    pos = end - 1
    while pos >= 0 and state.chars[pos] not in ")]}\r\n":
        pos -= 1
    return pos >= 0 and state.chars[pos] in ")]}"


def abandon(state: State) -> None:
    """End a statement whose brackets were never closed."""
    opener = state.openers[state.depth - 1]
    if opener >= state.excused_before:
        state.report(faults.UNCLOSED_BRACKET, opener, opener + 1, ())
    state.depth = 0
    state.joined = False
    state.levels.unsure = True

    # The line end after the statement's last token was taken for an NL.
    spans = state.spans
    index = spans.count
    while spans.kinds[index - 1] == kinds.NL or spans.kinds[index - 1] == kinds.COMMENT:
        index -= 1
    if index < spans.count and spans.kinds[index] == kinds.COMMENT:
        index += 1
    if index < spans.count:
        spans.kinds[index] = kinds.NEWLINE
        state.at_line_start = True


def _pair(state: State, closer: int) -> None:
    """Close the innermost bracket that fits. Leave the closer unpaired if none does."""
    innermost = depth = state.depth - 1
    floor = max(_floor(state), depth - _MOST_BRACKETS)
    while depth >= floor and not _is_pair(state, state.openers[depth], closer):
        depth -= 1
    paired = depth >= floor
    if not paired or depth < innermost:
        _report_closer(state, closer, paired)
    if paired:
        state.depth = depth
    if state.partners is not None:
        state.partners[closer] = state.openers[depth] if paired else -1


def _report_closer(state: State, closer: int, paired: bool) -> None:
    if not paired and state.spare_closers:
        state.spare_closers -= 1
    elif not state.depth:
        state.report(faults.UNMATCHED_BRACKET, closer, closer + 1, ())
    elif state.openers[state.depth - 1] >= state.excused_before:
        opener = state.openers[state.depth - 1]
        state.report(faults.MISMATCHED_BRACKET, closer, closer + 1, (opener,))
        state.excused_before = closer


def _make_room(state: State) -> None:
    room = 2 * state.openers_room + 16
    state.openers = primitives.reserve_ints(state.openers, room)
    for depth in range(state.openers_room, room):
        state.openers[depth] = 0
    state.openers_room = room


def _report_depth(state: State, pos: int) -> None:
    if state.deep_statement != state.openers[0] or not state.strict:
        state.deep_statement = state.openers[0]
        state.report(faults.DEEP_BRACKETS, pos, pos + 1, ())


def _floor(state: State) -> int:
    """Return the depth of the outermost bracket that can be closed from here."""
    return 0 if state.fstring is None else state.fstring.base + state.fstring.fields - 1


def _is_pair(state: State, opener: int, closer: int) -> bool:
    return 0 < ord(state.chars[closer]) - ord(state.chars[opener]) <= 2  # neighbours in ASCII
