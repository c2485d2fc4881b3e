"""The scanner's ways in, a line at a time or a whole source, and the dispatch between rules."""

from toklex._language import faults, kinds, types
from toklex._language.dialects import Dialect
from toklex._scanner import brackets, fstrings, lines, names, numbers, primitives, strays, strings
from toklex._scanner.state import State


def _operator_steps() -> bytes:
    """Return a table from an operator's kind and the next character to a longer operator."""
    steps = bytearray(256 * len(types.NAMES))
    for text, kind in types.OPERATORS.items():
        if text != "...":
            steps[256 * types.OPERATORS.get(text[:-1], kinds.OP) + ord(text[-1])] = kind
    return bytes(steps)


_STEPS = _operator_steps()


def scan_line(state: State) -> None:
    """Scan the next line, which `state.load` was given."""
    state.row += 1
    state.code_start = state.lone_quotes_end = 0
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


def scan_source(text: str, dialect: Dialect, wants_partners: bool) -> State:
    """Scan a whole source by the compiler's rules."""
    state = State(dialect, True, len(text) // 5)
    if wants_partners:
        state.partners = {}
    _scan_strictly(state, text)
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


def scan_beginning(text: str, dialect: Dialect) -> tuple[bool, bool]:
    """Scan whole lines that more may follow. Are they faultless, and is something still open?"""
    state = State(dialect, True, len(text) // 5)
    state.more_may_follow = True
    _scan_strictly(state, text)
    _check_contents(state)
    return not state.faults, state.carrying or state.joined or state.depth > 0


def _scan_strictly(state: State, text: str) -> None:
    state.load(text)
    state.patience = 16 * state.size + 4096
    _scan_code(state, lines.begin_line(state, 1 if text.startswith("\ufeff") else 0))


def _check_contents(state: State) -> None:
    strays.report_nulls(state)
    if state.whole_fstrings is not None:
        _check_whole_fstrings(state, state.whole_fstrings)


def _scan_code(state: State, pos: int) -> None:
    chars = state.chars
    spans = state.spans
    while pos < state.limit:
        c = chars[pos]
        if c in "abcdefghijklmnopqrstuvwxyz_ABCDEFGHIJKLMNOPQRSTUVWXYZ":
            end = names.word_end(state, pos + 1)
            if chars[end] in "'\"":
                end = strings.scan_string(state, pos, end)
            else:
                primitives.append(spans, kinds.NAME, pos, end)
        elif c in " \t\f":
            end = pos + 1
        elif c in "\r\n":
            end = lines.end_line(state, pos)
        elif c in "([{":
            brackets.open_bracket(state, _STEPS[256 * kinds.OP + ord(c)], pos)
            end = pos + 1
        elif c in ")]}":
            end = _scan_closer(state, _STEPS[256 * kinds.OP + ord(c)], pos)
        elif c in "'\"":
            end = strings.scan_string(state, pos, pos)
        elif c in "0123456789":
            end = numbers.scan_number(state, pos)
        elif c == "#":
            end = lines.scan_comment(state, pos)
        elif c == "\\":
            end = lines.join_lines(state, pos)
        else:
            end = _scan_operator(state, pos)
        pos = end + (chars[end] == " ")  # most gaps are one space


def _scan_closer(state: State, kind: int, pos: int) -> int:
    brackets.close_bracket(state, kind, pos)
    fstring = state.fstring
    if fstring is not None and kind == kinds.RBRACE and state.limit:
        if state.depth - fstring.base == fstring.fields - 1:
            return fstrings.close_field(state, fstring, pos + 1)
    return pos + 1


def _scan_operator(state: State, start: int) -> int:
    """Scan the longest operator, or whatever else no other rule claims."""
    chars = state.chars
    kind = _STEPS[256 * kinds.OP + ord(chars[start])]
    end = start + 1
    if kind == kinds.DOT:
        if "0" <= chars[end] <= "9":
            return numbers.scan_number(state, start)
        if chars[end] == chars[end + 1] == ".":
            kind = kinds.ELLIPSIS
            end += 2
    elif not kind:
        if chars[start] >= "\x80":
            return names.scan_non_ascii(state, start)
        return strays.scan_stray(state, start)
    elif kind == kinds.COLON and state.fstring is not None:
        if fstrings.is_at_field_top(state, state.fstring):
            primitives.append(state.spans, kind, start, end)
            return fstrings.after_colon(state, state.fstring, end)

    while longer := _STEPS[256 * kind + ord(chars[end])]:
        kind = longer
        end += 1
    if kind == kinds.EXCLAMATION and state.fstring is None:
        return strays.scan_stray(state, start)
    if kind == kinds.LESS and chars[end] == ">" and state.dialect.has_diamond:
        kind = kinds.OP
        end += 1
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
        inside = scan_source(state.text[start:end], dialect, False)
        _report_newer_syntax(inside)
        found = [fault for fault in inside.faults if fault.code != faults.NULL_CHARACTER]
        if found:
            fault = min(found, key=faults.position)
            state.faults.append(fault.shifted(start))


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
