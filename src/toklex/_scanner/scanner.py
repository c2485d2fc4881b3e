"""The scanner's ways in, a line at a time or a whole source, and the dispatch between rules."""

import re

from toklex._language import faults, kinds, types
from toklex._language.dialects import Dialect
from toklex._scanner import brackets, fstrings, lines, names, numbers, primitives, strays, strings
from toklex._scanner.state import State


def _operator_steps() -> bytes:
    """Return the operator, or 0, at `128 * kind + ord(next character)`. Kind 0 is the start."""
    steps = bytearray(128 * len(types.NAMES))
    for text, kind in types.OPERATORS.items():
        if text != "...":
            steps[128 * types.OPERATORS.get(text[:-1], 0) + ord(text[-1])] = kind
    return bytes(steps)


_STRETCH = 2**20  # characters between looks at Ctrl-C
_STEPS_MEMORY = _operator_steps()
_STEPS = primitives.view_bytes(_STEPS_MEMORY)


def scan_line(state: State) -> None:
    """Scan the next line, which `state.load` was given."""
    state.row += 1
    state.line_start = state.code_start = state.lone_quotes_end = 0
    fstring = state.fstring
    if state.forgiving:
        starts_line = not (state.depth or state.joined or state.carrying)
    else:
        starts_line = state.at_line_start
    state.joined &= state.carrying  # up to 3.11, a join in a chunk outlasts a string
    if starts_line:
        pos = lines.begin_line(state, 0)
    else:
        state.at_line_start = False
        if fstring is not None and fstring.in_text:
            pos = fstrings.scan_text(state, fstring, 0)
        elif state.carrying and state.string is not None:
            pos = strings.scan_body(state, state.string, 0)
        else:
            pos = 0
    _scan_code(state, pos)


def scan_end_of_lines(state: State) -> None:
    """Close what is open when the reader has no more lines."""
    primitives.truncate(state.spans, 0)
    fstring = state.fstring
    if fstring is not None and fstring.in_text:
        state.report_unclosed(fstring, 0)
    elif state.carrying and state.string is not None:
        strings.report_unclosed(state, state.string, 0)
    elif state.joined:
        state.report(faults.UNFINISHED_CONTINUATION, 0, 0, ())
    elif state.depth:
        state.report(faults.UNCLOSED_BRACKET, 0, 0, ())
    _add_last_tokens(state)


def scan_source(text: str, start: int, dialect: Dialect, wants_partners: bool) -> State:
    """Scan a whole source by the compiler's rules, from `start` on."""
    state = State(dialect, True, len(text) // 4)
    if wants_partners:
        state.partners = {}
    _scan_strictly(state, text, start)
    while state.fstring is not None:
        _scan_code(state, fstrings.give_up(state, state.size))
    if state.depth:
        brackets.abandon(state)
    if state.joined:
        backslash = text.rindex("\\")
        state.report(faults.UNFINISHED_CONTINUATION, backslash, backslash + 1, ())
    _add_last_tokens(state)
    _check_contents(state)
    return state


def scan_beginning(text: str, start: int, dialect: Dialect) -> tuple[bool, bool]:
    """Scan whole lines that more may follow. Are they faultless, and is something still open?"""
    state = State(dialect, True, len(text) // 4)
    state.more_may_follow = True
    _scan_strictly(state, text, start)
    _check_contents(state)
    return not state.faults, state.carrying or state.joined or state.depth > 0


def _scan_strictly(state: State, text: str, start: int) -> None:
    state.load(text)
    state.patience = 16 * state.size + 4096
    _scan_code(state, lines.begin_line(state, start))


def _check_contents(state: State) -> None:
    strays.report_nulls(state)
    if state.whole_fstrings is not None:
        _check_whole_fstrings(state, state.whole_fstrings)


def _scan_code(state: State, pos: int) -> None:
    while pos < state.size and not state.is_stopped:
        state.limit = min(state.size, pos + _STRETCH)
        pos = _scan_stretch(state, pos)
        if pos < state.size:
            primitives.check_signals()


def _scan_stretch(state: State, pos: int) -> int:
    chars = state.chars
    spans = state.spans
    while pos < state.limit:
        c = chars[pos]
        if c in "abcdefghijklmnopqrstuvwxyz_ABCDEFGHIJKLMNOPQRSTUVWXYZ":
            end = primitives.skip(chars, state.readable, pos, "a-zA-Z0-9_-_")
            if chars[end] in "'\"":
                end = strings.scan_string(state, pos, end)
            else:
                if chars[end] >= "\x80":
                    end = names.word_end(state, end)
                primitives.append(spans, kinds.NAME, pos, end)
        elif c >= "\x80":
            end = names.scan_non_ascii(state, pos)
        elif (kind := _STEPS[ord(c)]) > kinds.RBRACE:
            end = _scan_operator(state, kind, pos)
        elif kind >= kinds.RPAR:
            end = _scan_closer(state, kind, pos)
        elif kind >= kinds.LPAR:
            end = brackets.open_bracket(state, kind, pos)
        elif c in "\r\n":
            end = lines.end_line(state, pos)
        elif c in "'\"":
            end = strings.scan_string(state, pos, pos)
        elif "0" <= c <= "9":
            end = numbers.scan_number(state, pos)
        elif c in " \t\f":
            end = primitives.skip(chars, state.readable, pos, " - \t-\t\f-\f")
        elif c == "#":
            end = lines.scan_comment(state, pos)
        elif c == "\\":
            end = lines.join_lines(state, pos)
        else:
            end = strays.scan_stray(state, pos)
        pos = end + (chars[end] == " ")  # most gaps are one space, and this takes no branch
    return pos


def _scan_closer(state: State, kind: int, pos: int) -> int:
    end = brackets.close_bracket(state, kind, pos)
    if state.fstring is not None and kind == kinds.RBRACE and not state.is_stopped:
        return fstrings.after_brace(state, state.fstring, end)
    return end


def _scan_operator(state: State, kind: int, start: int) -> int:
    """Scan the longest operator that begins with the one at `start`."""
    chars = state.chars
    end = start + 1
    if state.fstring is not None and kind == kinds.COLON:
        if fstrings.is_at_field_top(state, state.fstring):  # even before `=`
            primitives.append(state.spans, kind, start, end)
            return fstrings.after_colon(state, state.fstring, end)

    if chars[end] in "=*/<>.0123456789":  # nothing else can touch an operator and change it
        if kind == kinds.DOT and "0" <= chars[end] <= "9":
            return numbers.scan_number(state, start)
        if kind == kinds.DOT and chars[end] == "." and chars[end + 1] == ".":
            kind = kinds.ELLIPSIS
            end += 2
        elif kind == kinds.LESS and chars[end] == ">" and state.dialect.has_diamond:
            kind = kinds.OP
            end += 1
        while chars[end] < "\x80" and (longer := _STEPS[128 * kind + ord(chars[end])]):
            kind = longer
            end += 1
    if kind == kinds.EXCLAMATION and state.fstring is None:
        return strays.scan_stray(state, start)
    primitives.append(state.spans, kind, start, end)
    return end


def _add_last_tokens(state: State) -> None:
    end = state.size
    if not state.at_line_start:
        primitives.append(state.spans, kinds.NEWLINE, end, end)
    for _ in range(state.levels.depth):
        primitives.append(state.spans, kinds.DEDENT, end, end)
    primitives.append(state.spans, kinds.ENDMARKER, end, end)


def _check_whole_fstrings(state: State, spans: list[tuple[int, int]]) -> None:
    """Find the first fault inside each f-string that is one token, as they are up to 3.11."""
    dialect = state.dialect.but(splits_fstrings=True, newline_ends_spec=True)
    for start, end in spans:
        primitives.check_signals()
        text = state.text[start:end]
        if "\v" in text:  # the compiler takes it for a blank after the `=` of f"{a=}"
            text = re.sub(r"(?a)=\s+", _without_vertical_tabs, text)
        inside = scan_source(text, 0, dialect, False)
        _report_newer_syntax(inside)
        found = [fault for fault in inside.faults if fault.code != faults.NULL_CHARACTER]
        if found and len(state.faults) <= faults.MOST:
            fault = min(
                reversed(found), key=faults.position
            )  # of two in one place, the newer syntax
            state.faults.append(fault.shifted(start))


def _without_vertical_tabs(match: re.Match[str]) -> str:
    return match[0].replace("\v", " ")


def _report_newer_syntax(inside: State) -> None:
    """Up to 3.11, the code in a field holds no backslash and no comment."""
    spans = inside.spans
    for index in range(1, spans.count):
        start = spans.starts[index]
        is_text = spans.kinds[index] == kinds.FSTRING_MIDDLE
        end = start if is_text else spans.ends[index]
        backslash = inside.text.find("\\", spans.ends[index - 1], end)
        if spans.kinds[index] == kinds.COMMENT or backslash >= 0:
            pos = start if spans.kinds[index] == kinds.COMMENT else backslash
            inside.report(faults.FIELD_NEEDS_NEWER_PYTHON, pos, pos + 1, ())
            return
