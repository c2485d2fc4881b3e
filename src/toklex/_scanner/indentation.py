"""Measuring a line's indentation, and turning it into INDENT and DEDENT."""

from toklex._language import faults, kinds
from toklex._language.dialects import Dialect
from toklex._scanner import primitives, strays
from toklex._scanner.levels import Levels
from toklex._scanner.state import State

_TAB_SIZE = 8
_WIDEST = 2**30  # keeps a column of any line inside a C integer


def measure_with_care(state: State, start: int) -> int:
    """Measure indentation that has more than spaces in it. Return where it ends."""
    if not state.dialect.forgiving:
        return _measure(state, start, True)
    pos = _measure(state, start, False)
    if state.strict and state.chars[pos] == "\\" and not state.depth:
        # Here `tokenize` and the compiler disagree. Tokens follow one, and faults the other.
        if state.compiler_levels is None:
            state.compiler_levels = state.levels.copy()
        if state.dialect.joined_indent_is_checked:
            code = _measure(state, start, state.dialect.joined_indent_reads_on)
            if state.chars[code] not in "#\r\n" and code < state.size:
                _move(state, state.compiler_levels, code, True)
            state.joined = False
            _measure(state, start, False)
    return pos


def _measure(state: State, pos: int, reads_on: bool) -> int:
    """Set the line's column and width. If it `reads_on`, the first indented backslash decides."""
    chars = state.chars
    state.line_start = pos
    column = width = 0
    while True:
        c = chars[pos]
        if c == " ":
            column += 1
            width += 1
        elif c == "\t":
            column = min((column // _TAB_SIZE + 1) * _TAB_SIZE, _WIDEST)
            width += 1
        elif c == "\f":
            column = width = 0
        elif c == "\\" and reads_on and chars[pos + 1] in "\r\n":
            state.pinned_column = state.pinned_column or column
            state.line_start = pos = state.after_line_end(pos + 1)
            if pos == state.size:
                state.joined = True
                return pos
            continue
        else:
            break
        pos += 1
    state.column = state.pinned_column or column
    state.width = state.pinned_column or width
    state.pinned_column = 0
    return pos


def enter_statement(state: State, pos: int) -> None:
    """Add the INDENT or DEDENTs for the statement whose first token is at `pos`."""
    if not _keeps_level(state) and not (state.strict and _is_in_indentation(state, pos)):
        change_level(state, pos, True)


def _keeps_level(state: State) -> bool:
    """Is this the usual case, with nothing to emit, report or forget?"""
    levels = state.levels
    if state.column != levels.column or state.width != levels.width:
        return False
    return not levels.unsure and state.shifted_statement < 0 and state.compiler_levels is None


def change_level(state: State, pos: int, reports: bool) -> None:
    levels = state.levels
    if state.shifted_statement >= 0:
        _reconsider_shift(state)
    if state.compiler_levels is not None:
        if state.chars[pos] != "\\":
            state.compiler_levels.unsure = levels.unsure
            _move(state, state.compiler_levels, pos, reports)
        reports = False
    steps = _move(state, levels, pos, reports)
    if steps > 0:
        primitives.append(state.spans, kinds.INDENT, state.line_start, pos)
    for _ in range(-steps):
        primitives.append(state.spans, kinds.DEDENT, pos, pos)
    if levels.fault is not None and state.strict and levels.fault == faults.BAD_DEDENT:
        state.shifted_statement = state.spans.count


def _move(state: State, levels: Levels, pos: int, reports: bool) -> int:
    restore = levels.would_restore(state.column) and not _follows_colon(state)
    steps = levels.move(state.column, state.width, restore)
    fault = levels.fault
    if fault is not None and reports and (fault == faults.BAD_DEDENT or not state.forgiving):
        state.report(fault, state.line_start, pos, ())
    return steps


def _reconsider_shift(state: State) -> None:
    """If the last statement lay between two levels and this is its body, it was in the outer."""
    first = state.shifted_statement
    state.shifted_statement = -1
    if state.levels.depth and state.levels.would_restore(state.column) and _follows_colon(state):
        state.levels.reassign_outward()
        spans = state.spans
        primitives.append(spans, kinds.DEDENT, 0, 0)
        for index in range(spans.count - 1, first, -1):
            spans.kinds[index] = spans.kinds[index - 1]
            spans.starts[index] = spans.starts[index - 1]
            spans.ends[index] = spans.ends[index - 1]
        spans.kinds[first] = kinds.DEDENT
        spans.ends[first] = spans.starts[first]


def _is_in_indentation(state: State, pos: int) -> bool:
    """Is this a stray among the blanks? Then the column says nothing about the line's level."""
    if state.chars[pos] in "$?`!" or not " " <= state.chars[pos] < "\x7f":
        is_blank = state.chars[pos + 1] in " \t\r\n" or state.text[pos].isspace()
        return is_blank and state.column < state.levels.column and strays.is_stray(state, pos)
    return False


def _follows_colon(state: State) -> bool:
    spans = state.spans
    for index in range(spans.count - 1, -1, -1):
        kind = spans.kinds[index]
        if kind != kinds.NL and kind != kinds.NEWLINE and kind != kinds.COMMENT:
            return kind == kinds.COLON
    return False


def measure_lead(lead: str, dialect: Dialect) -> tuple[int, int, str]:
    """Return the column, the width and the INDENT text of a statement with `lead` before it."""
    state = State(dialect, False, 0)
    state.load(lead + "_")
    end = _measure(state, 0, not state.forgiving)
    return state.column, 0 if state.forgiving else state.width, lead[state.line_start : end]
