"""String prefixes, and strings that are one token."""

from toklex._language import faults, kinds
from toklex._scanner import brackets, escapes, fstrings, primitives, strays
from toklex._scanner.state import Literal, State

_RAW, _BYTES, _FORMAT, _TEMPLATE, _UNICODE = 1, 2, 4, 8, 16
_NO_PREFIX = -1
_NEAR = 100  # characters
_FLAGS = {"r": _RAW, "b": _BYTES, "f": _FORMAT, "t": _TEMPLATE, "u": _UNICODE}
_CLASHES = ("ub", "ur", "uf", "ut", "bf", "bt", "ft")


def scan_string(state: State, start: int, quote_pos: int) -> int:
    """Scan the string that opens at `quote_pos`, and the word from `start` that touches it."""
    chars = state.chars
    fstring = state.fstring
    is_own_quote = fstring is not None and state.strict and fstring.is_closed_at(state, quote_pos)
    if is_own_quote and fstring is not None:
        if fstrings.doubt_field(state, fstring, start, quote_pos):
            return fstrings.retreat(state, fstring, quote_pos)

    prefix = _read_prefix(state, start, quote_pos) if start < quote_pos else 0
    if prefix == _NO_PREFIX:
        primitives.append(state.spans, kinds.NAME, start, quote_pos)
        start = quote_pos
        prefix = 0

    has_fields = prefix & (_FORMAT | _TEMPLATE) != 0
    is_split = has_fields and state.dialect.splits_fstrings
    if is_split and fstring is not None:
        is_split = state.dialect.splits_nested_fstrings
    literal = Literal() if is_split or state.string is None else state.string
    literal.start = start
    literal.row = state.row
    literal.quote = quote = chars[quote_pos]
    literal.quote_size = 3 if chars[quote_pos + 1] == quote == chars[quote_pos + 2] else 1
    literal.is_raw = prefix & _RAW != 0
    literal.is_bytes = prefix & _BYTES != 0
    literal.has_escaped_quote = False
    body = quote_pos + literal.quote_size
    if is_split:
        literal.letter = "t" if prefix & _TEMPLATE else "f"
        return fstrings.open_fstring(state, literal, body)

    state.string = literal
    if state.forgiving and _is_known_lone_quote(state, literal, quote_pos):
        return _lone_quote(state, literal, quote_pos)
    if has_fields and state.strict:
        return _scan_whole_fstring(state, literal, body)
    return scan_body(state, literal, body)


def scan_body(state: State, literal: Literal, pos: int) -> int:
    """Scan from inside a string to its end, or to the end of the window."""
    chars = state.chars
    body = pos
    # Up to 3.11, only the first line of a single-quoted string stops at a line end.
    spans_lines = literal.quote_size == 3 or (state.forgiving and state.carrying)
    while True:
        if spans_lines:
            pos = primitives.find(chars, state.readable, pos, "'\"\\")
        else:
            pos = primitives.find(chars, state.readable, pos, "'\"\\\r\n")
        c = chars[pos]
        if c == literal.quote and literal.is_closed_at(state, pos):
            if literal.is_bytes and state.strict:
                _check_ascii(state, body, pos)
            state.finish_carried(kinds.STRING, literal.start, pos + literal.quote_size)
            return pos + literal.quote_size
        if c == "\\":
            if state.forgiving and not spans_lines and chars[pos + 1] in "\r\n":
                if not state.is_inner_cr(pos + 1):
                    return state.carry(literal.start)
            pos = _skip_escape(state, literal, pos)
        elif c in "\r\n" and not state.is_inner_cr(pos):
            return _unclosed(state, literal, body, pos)
        elif pos < state.size:
            pos += 1
        elif state.more_may_follow and (literal.quote_size == 3 or _ends_with_join(state)):
            if literal.is_bytes and state.strict:
                _check_ascii(state, body, pos)
            return state.carry(literal.start)
        else:
            return _unclosed(state, literal, body, pos)


def report_unclosed(state: State, literal: Literal, end: int) -> None:
    fstring = state.fstring
    if fstring is None or fstring.quotes() != literal.quotes():
        state.report_unclosed(literal, end)
        return
    # In f"{a", the last quote was meant to close the f-string.
    field = fstring.base + fstring.fields - 1
    field_row = state.openers[field] if fstring.fields and field < state.openers_room else 0
    detail = (fstring.letter, field_row)
    state.report(faults.UNCLOSED_FIELD, literal.start, end, detail).row = literal.row


def _read_prefix(state: State, start: int, end: int) -> int:
    prefix = 0
    for pos in range(start, end):
        c = state.chars[pos]
        if c in "rR":
            flag = _RAW
        elif c in "fF":
            flag = _FORMAT
        elif c in "bB":
            flag = _BYTES
        elif c in "uU":
            flag = _UNICODE
        elif c in "tT" and state.dialect.has_tstrings:
            flag = _TEMPLATE
        else:
            return _NO_PREFIX
        if prefix & flag:
            return _NO_PREFIX
        prefix |= flag
    if end - start == 1 or (end - start == 2 and prefix & _RAW and not prefix & _UNICODE):
        return prefix
    for clash in _CLASHES:
        first, second = clash[0], clash[1]
        if prefix & _FLAGS[first] and prefix & _FLAGS[second]:
            if not state.dialect.rejects_mixed_prefixes:
                return _NO_PREFIX
            state.report(faults.INVALID_PREFIX, start, end, (first, second))
            return _RAW  # one plain string, with nothing more to find fault with
    return prefix


def _skip_escape(state: State, literal: Literal, backslash: int) -> int:
    c = state.chars[backslash + 1]
    if c == literal.quote:
        literal.has_escaped_quote = True
    elif state.strict:
        escapes.check_escape(state, literal, backslash)
    elif state.forgiving and c == "\n":
        return state.size  # what a reader put after this line is taken unread
    return min(state.after_line_end(backslash + 1), state.size)


def _ends_with_join(state: State) -> bool:
    # Up to 3.11 this is judged by looks, even if the backslash is itself escaped.
    return not state.forgiving or state.text.endswith(("\\\n", "\\\r\n", "\\\r"))


def _check_ascii(state: State, start: int, end: int) -> None:
    for pos in range(start, end):
        if state.chars[pos] >= "\x80":
            state.report(faults.NON_ASCII_BYTES, pos, pos + 1, ())
            return


def _scan_whole_fstring(state: State, literal: Literal, body: int) -> int:
    """Scan an f-string as one token, and leave its inside for a scan of its own."""
    literal.is_raw = True
    end = scan_body(state, literal, body)
    if not state.faults or state.faults[-1].start < literal.start:
        if state.whole_fstrings is None:
            state.whole_fstrings = []
        state.whole_fstrings.append((literal.start, end))
    return end


def _unclosed(state: State, literal: Literal, body: int, end: int) -> int:
    if state.forgiving:
        if not state.carrying:
            _remember_lone_quote(state, literal, end)
            return _lone_quote(state, literal, body - 1)
        state.finish_carried(kinds.ERRORTOKEN, literal.start, end)
        state.at_line_start = state.chars[end - 1] in "\r\n"
        return end
    if not state.strict:
        report_unclosed(state, literal, end)
        return end

    fstring = state.fstring
    quote_pos = body - literal.quote_size
    if fstring is not None and fstring.is_closed_at(state, quote_pos):
        return fstrings.retreat(state, fstring, end)
    while state.faults and state.faults[-1].start >= quote_pos:
        state.faults.pop()  # its escapes may be code
    while state.faults and _is_bare_escape(state, state.faults[-1], literal):
        state.faults.pop()
    state.report_unclosed(literal, end)
    primitives.append(state.spans, kinds.STRING, literal.start, end)
    brackets.swallow(state, body, end)
    return end


def _is_bare_escape(state: State, fault: faults.Fault, literal: Literal) -> bool:
    """In `a\\n"`, what is missing is the opening quote, and the backslash is not to blame."""
    if fault.code != faults.BAD_CONTINUATION or literal.start - fault.start > _NEAR:
        return False
    return not {"\r", "\n"} & set(state.text[fault.start : literal.start])


def _lone_quote(state: State, literal: Literal, quote_pos: int) -> int:
    """Up to 3.11, a quote that closes nothing is a stray, and its prefix a name."""
    if literal.start < quote_pos:
        primitives.append(state.spans, kinds.NAME, literal.start, quote_pos)
    return strays.scan_stray(state, quote_pos)


def _remember_lone_quote(state: State, literal: Literal, end: int) -> None:
    """Each later quote of this sort on the line was escaped, so it would fail in the same way."""
    if end != state.lone_quotes_end:
        state.lone_quotes = ""
    state.lone_quotes += literal.quotes()
    state.lone_quotes_end = end


def _is_known_lone_quote(state: State, literal: Literal, pos: int) -> bool:
    return pos < state.lone_quotes_end and literal.quotes() in state.lone_quotes
