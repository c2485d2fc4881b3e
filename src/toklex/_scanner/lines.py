"""Line structure: comments, line ends, blank lines and backslash joins."""

from toklex._language import faults, kinds
from toklex._scanner import brackets, fstrings, indentation, names, primitives, strays
from toklex._scanner.state import State


def scan_comment(state: State, start: int) -> int:
    chars = state.chars
    end = primitives.find(chars, state.readable, start, "\r\n")
    while chars[end] == "\0" and end < state.size:
        end = primitives.find(chars, state.readable, end + 1, "\r\n")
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
    if state.forgiving:
        if not state.is_inner_cr(pos):
            return end  # up to 3.11, an LF inside what the reader gives starts no line
        if state.depth or state.joined:
            state.joined = False
            return end
    return begin_line(state, end)


def join_lines(state: State, backslash: int) -> int:
    """Scan a backslash outside a string."""
    if state.chars[backslash + 1] in "\r\n":
        end = state.after_line_end(backslash + 1)
        state.joined = end == state.size or (
            state.forgiving and not state.is_inner_cr(backslash + 1)
        )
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
        pos = primitives.skip(chars, state.readable, start, " - ")
        state.line_start = start
        state.column = state.width = pos - start
        if chars[pos] in "\t\f\\" or state.pinned_column:
            pos = indentation.measure_with_care(state, start)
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
        if state.forgiving:  # up to 3.11 they end the input
            state.ended_by_blanks = state.line_start == 0
            state.at_line_start |= state.line_start > 0
            return pos
        if not state.dialect.forgiving:
            primitives.append(state.spans, kinds.NL, pos, pos)
        state.at_line_start = True
        return pos

    is_comment = chars[pos] == "#"
    if state.forgiving:  # all that the reader gave is taken for this line
        end = pos
        while end < state.size and not state.is_inner_cr(end):
            end += 1
        end = min(end + 1, state.size)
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
        if state.trusting and state.chars[pos] == "\\":
            return pos  # a stray backslash, which `tokenize` meets before the indentation
        indentation.enter_statement(state, pos)
    elif state.strict and names.starts_statement(state, pos):
        if state.fstring is not None:
            return fstrings.give_up(state, pos)
        brackets.abandon(state)
        indentation.change_level(state, pos, False)  # the lines in between went unmeasured
    state.at_line_start = False
    return pos
