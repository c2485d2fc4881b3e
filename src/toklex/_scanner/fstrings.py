"""F-strings and t-strings: their literal text, and the borders of their replacement fields.

The code in a field is scanned like any other. It may hold line ends and the string's own quote,
so a field that was never closed looks fine for a while. The first such place is remembered as
a `Retreat`, and the scan goes back to end the field there when it proves hopeless.
"""

from toklex._language import faults, kinds
from toklex._scanner import brackets, escapes, primitives
from toklex._scanner.state import Literal, Retreat, State

_MOST_FSTRINGS = 149


def open_fstring(state: State, fstring: Literal, pos: int) -> int:
    """Begin a string whose prefix and quotes end at `pos`."""
    outer = state.fstring
    if outer is not None:
        if state.outer_fstrings is None:
            state.outer_fstrings = []
        state.outer_fstrings.append(outer)
        outer.brackets_held = state.depth - outer.base
        if len(state.outer_fstrings) == _MOST_FSTRINGS:
            state.report(faults.DEEP_FSTRINGS, fstring.start, pos, ())
            state.excused_before = state.size  # the brackets are then too deep as well
    state.fstring = fstring
    fstring.base = state.depth
    fstring.first_kind = kinds.TSTRING_START if fstring.letter == "t" else kinds.FSTRING_START
    primitives.append(state.spans, fstring.first_kind, fstring.start, pos)
    return scan_text(state, fstring, pos)


def scan_text(state: State, fstring: Literal, pos: int) -> int:
    """Scan literal text up to the brace that opens or closes a field, or past the string's end."""
    chars = state.chars
    fstring.in_text = True
    start = pos
    while True:
        pos = primitives.find(chars, state.readable, pos, "{}'\"\\\r\n")
        c = chars[pos]
        if c == "{":
            doubled = chars[pos + 1] == "{"
            if not doubled or fstring.in_spec:
                return _open_field(state, fstring, start, pos)
            start = pos = _add_text(state, fstring, start, pos + 2)
        elif c == "}":
            if fstring.in_named_escape:
                start = pos = _add_text(state, fstring, start, pos + 1)
            elif fstring.fields:
                fstring.in_text = fstring.in_spec = False
                return _add_text(state, fstring, start, pos)
            elif chars[pos + 1] == "}":
                start = pos = _add_text(state, fstring, start, pos + 2)
            else:
                start = pos = _single_brace(state, fstring, start, pos)
        elif c == "\\":
            pos = _skip_escape(state, fstring, pos)
        elif c in "\r\n" and fstring.quote_size == 1 and not state.is_inner_cr(pos):
            return _break_line(state, fstring, start, pos)
        elif fstring.is_closed_at(state, pos):
            if fstring.fields and state.strict:
                _report_field(state, fstring)
            return _close(state, fstring, start, pos, fstring.quote_size)
        elif pos < state.size:
            pos += 1
        elif state.more_may_follow:
            return state.carry(start)
        else:
            return _close_unclosed(state, fstring, start, pos)


def after_colon(state: State, fstring: Literal, pos: int) -> int:
    """A colon outside the brackets of a field starts its format spec."""
    fstring.in_spec = True
    return scan_text(state, fstring, pos)


def is_at_field_top(state: State, fstring: Literal) -> bool:
    return fstring.fields > 0 and state.depth - fstring.base == fstring.fields


def after_brace(state: State, fstring: Literal, pos: int) -> int:
    """Go on after a `}`, in literal text if it closed a field."""
    if state.depth - fstring.base != fstring.fields - 1:
        return pos
    fstring.fields -= 1
    fstring.in_spec = fstring.fields > 0 and state.dialect.spec_outlasts_field
    if not fstring.fields:
        fstring.retreat = None
    return scan_text(state, fstring, pos)


def doubt_field(state: State, fstring: Literal, word_start: int, pos: int) -> bool:
    """Note a line end or the string's own quote in a field. Say if the field must end here."""
    if fstring.retreat is None:
        fstring.retreat = Retreat()
        fstring.retreat.mark(state, word_start, pos)
    return state.patience < 0


def give_up(state: State, pos: int) -> int:
    """End an open field that a statement or the end of input has proved hopeless."""
    for outer in (state.outer_fstrings or [])[:_MOST_FSTRINGS]:
        if outer.retreat is not None:
            return retreat(state, outer, pos)
    assert state.fstring is not None
    doubt_field(state, state.fstring, pos, pos)
    return retreat(state, state.fstring, pos)


def retreat(state: State, fstring: Literal, reached: int) -> int:
    """Forget all that was scanned since the first doubt, and take it for literal text."""
    place = fstring.retreat
    assert place is not None
    state.patience -= reached - place.pos
    while state.fstring is not fstring:
        _leave(state)
    primitives.truncate(state.spans, place.token_count)
    del state.faults[place.fault_count :]
    state.excused_before = place.excused_before
    state.at_line_start = state.joined = False
    if place.word_start < place.pos:
        primitives.append(state.spans, kinds.NAME, place.word_start, place.pos)
    _report_field(state, fstring)
    return scan_text(state, fstring, place.pos)


def _report_field(state: State, fstring: Literal) -> None:
    brace = state.openers[fstring.base]
    if brace >= state.excused_before:
        state.report(faults.UNCLOSED_FIELD, brace, brace + 1, (fstring.letter, 0))
    state.depth = fstring.base
    fstring.fields = 0
    fstring.in_spec = False
    fstring.retreat = None
    fstring.is_reported = True


def _open_field(state: State, fstring: Literal, start: int, brace: int) -> int:
    if fstring.fields == state.dialect.field_depth:
        state.report(faults.DEEP_FIELDS, brace, brace + 1, (fstring.letter,))
    if brace > start or state.carrying or state.chars[brace + 1] == "{":
        _add_text(state, fstring, start, brace)
    fstring.fields += 1
    fstring.in_text = fstring.in_spec = fstring.in_named_escape = False
    return brace


def _add_text(state: State, fstring: Literal, start: int, end: int) -> int:
    fstring.in_named_escape = False
    state.finish_carried(fstring.first_kind + 1, start, end)
    return end


def _single_brace(state: State, fstring: Literal, start: int, brace: int) -> int:
    # `tokenize` yields the text before it raises.
    _add_text(state, fstring, start, brace + 1 if state.strict else brace)
    if not fstring.is_reported:
        state.report(faults.SINGLE_BRACE, brace, brace + 1, (fstring.letter,))
    return brace + 1


def _skip_escape(state: State, fstring: Literal, backslash: int) -> int:
    chars = state.chars
    escaped = backslash + 1
    if chars[escaped] in "{}":  # a backslash does not hide a brace
        if not fstring.is_raw and not state.strict:
            state.note(faults.ESCAPED_BRACE, backslash, escaped + 1, ())
        return escaped
    if state.strict:
        escapes.check_escape(state, fstring, backslash)
    if chars[escaped] == "N" and chars[escaped + 1] == "{" and not fstring.is_raw:
        fstring.in_named_escape = True
        return escaped + 2
    return min(state.after_line_end(escaped), state.size)


def _break_line(state: State, fstring: Literal, start: int, pos: int) -> int:
    """Meet a line end in the text of a single-quoted string."""
    end = state.after_line_end(pos)
    if fstring.in_spec and state.dialect.newline_ends_spec:
        after = primitives.skip(state.chars, state.readable, end, " - \t-\r")
        if state.strict and state.chars[after] not in "{}#\\'\"\0":
            state.report(faults.NEWLINE_IN_SPEC, pos, end, (fstring.letter,))
        fstring.in_text = fstring.in_spec = False
        return _add_text(state, fstring, start, end - 1)  # the CR of a CRLF stays in the text
    if fstring.in_spec:
        state.report(faults.NEWLINE_IN_SPEC, pos, end, (fstring.letter,))
        fstring.is_reported = True
    return _close_unclosed(state, fstring, start, pos)


def _close_unclosed(state: State, fstring: Literal, start: int, pos: int) -> int:
    if not fstring.is_reported:
        state.report_unclosed(fstring, pos)
    if state.strict:
        state.depth = fstring.base
    end = _close(state, fstring, start, pos, 0)
    if state.strict:
        brackets.swallow(state, start, pos)
    return end


def _close(state: State, fstring: Literal, start: int, pos: int, quote_size: int) -> int:
    if pos > start or state.carrying:
        _add_text(state, fstring, start, pos)
    primitives.append(state.spans, fstring.first_kind + 2, pos, pos + quote_size)
    _leave(state)
    outer = state.fstring
    if outer is not None and not state.strict:
        outer.base = state.depth - outer.brackets_held  # f"{a:x" leaves its brace open
    return pos + quote_size


def _leave(state: State) -> None:
    state.fstring = state.outer_fstrings.pop() if state.outer_fstrings else None
