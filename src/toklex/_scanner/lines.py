"""Line structure: comments, line ends, backslash joins and indentation."""

from toklex._language import faults, kinds
from toklex._language.dialects import Dialect
from toklex._scanner import brackets, fstrings, names, primitives, strays
from toklex._scanner.levels import Levels
from toklex._scanner.state import State

_TAB_SIZE = 8
_WIDEST = 2**30  # keeps a column of any line inside a C integer


def scan_comment(state: State, start: int) -> int:
    chars = state.chars
    end = primitives.find(chars, start, "\r\n")
    while chars[end] == "\0" and end < state.size:
        end = primitives.find(chars, end + 1, "\r\n")
    primitives.append(state.spans, kinds.COMMENT, start, end)
    return end


def end_line(state: State, pos: int) -> int:
    """Scan a line end, and what follows it up to the first token of code."""
    if state.fstring is not None and state.strict:
        if fstrings.doubt_field(state, state.fstring, pos, pos):
            return fstrings.retreat(state, state.fstring, pos)
    end = state.after_line_end(pos)
    primitives.append(state.spans, kinds.NL if state.depth > 0 else kinds.NEWLINE, pos, end)
    if end == state.size:
        state.at_line_start = True
        return end
    if state.forgiving:  # up to 3.11, what the reader gives is one line whatever it holds
        return end
    return begin_line(state, end)


def join_lines(state: State, backslash: int) -> int:
    """Scan a backslash outside a string."""
    if state.chars[backslash + 1] in "\r\n":
        end = state.after_line_end(backslash + 1)
        if end == state.size or state.forgiving:
            state.joined = True
        return end
    if state.forgiving:
        return strays.scan_stray(state, backslash)
    is_last = backslash + 1 == state.size
    if not (is_last and state.depth):  # then the open bracket is the fault
        code = faults.UNFINISHED_CONTINUATION if is_last else faults.BAD_CONTINUATION
        state.report(code, backslash, backslash + 1, ())
    state.levels.unsure = True
    primitives.append(state.spans, kinds.ERRORTOKEN, backslash, backslash + 1)
    return backslash + 1


def begin_line(state: State, pos: int) -> int:
    """Scan blank lines and comment lines, then the indentation of a line of code."""
    chars = state.chars
    while pos < state.size:
        start = pos
        pos = primitives.skip(chars, start, " - ")
        state.line_start = start
        state.column = state.width = pos - start
        if chars[pos] in "\t\f\\" or state.pinned_column:
            pos = _measure_with_care(state, start)
            if state.joined:
                state.at_line_start = True
                return pos
        c = chars[pos]
        if c not in "#\r\n" and pos < state.size:
            return _begin_code(state, pos)
        pos = _scan_blank_line(state, pos)
    return pos


def _scan_blank_line(state: State, pos: int) -> int:
    chars = state.chars
    if pos == state.size:  # blanks, and no line end
        state.ended_by_blanks = state.dialect.forgiving
        if not state.ended_by_blanks:
            primitives.append(state.spans, kinds.NL, pos, pos)
            state.at_line_start = True
        elif state.strict:
            state.at_line_start = True
        return pos

    is_comment = chars[pos] == "#"
    if state.forgiving:  # all that the reader gave is taken for this line
        end = state.size
        if is_comment:
            start, pos = pos, end
            while chars[pos - 1] in "\r\n":
                pos -= 1
            primitives.append(state.spans, kinds.COMMENT, start, pos)
    else:
        if is_comment:
            pos = scan_comment(state, pos)
        end = min(state.after_line_end(pos), state.size)
    primitives.append(state.spans, kinds.NL, pos, end)
    state.at_line_start = chars[end - 1] in "\r\n" or (
        is_comment and not state.dialect.newline_after_last_comment
    )
    return end


def _begin_code(state: State, pos: int) -> int:
    state.code_start = pos
    if not state.depth:
        if not state.strict and not state.forgiving and state.chars[pos] == "\\":
            return pos  # a stray backslash, which `tokenize` meets before the indentation
        if not _keeps_level(state) and not (state.strict and _is_in_indentation(state, pos)):
            _change_level(state, pos, True)
    elif state.strict and names.starts_statement(state, pos):
        if state.fstring is not None:
            return fstrings.give_up(state, pos)
        brackets.abandon(state)
        _change_level(state, pos, False)  # the lines in between went unmeasured
    state.at_line_start = False
    return pos


def _measure_with_care(state: State, start: int) -> int:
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
            state.line_start = pos = join_lines(state, pos)
            if state.joined:
                return pos
            continue
        else:
            break
        pos += 1
    state.column = state.pinned_column or column
    state.width = state.pinned_column or width
    state.pinned_column = 0
    return pos


def _keeps_level(state: State) -> bool:
    """Is this the usual case, with nothing to emit, report or forget?"""
    levels = state.levels
    if state.column != levels.column or state.width != levels.width:
        return False
    return not levels.unsure and state.shifted_statement < 0 and state.compiler_levels is None


def _change_level(state: State, pos: int, reports: bool) -> None:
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
