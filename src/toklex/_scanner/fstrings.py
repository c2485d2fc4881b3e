"""Language reference: "f-strings" and "t-strings". Their literal text, and the borders of fields.

The code in a field is scanned like any other, and its braces are brackets like any others.
"""

from toklex._language import characters, escapes, faults, limits
from toklex._language.faults import Fault
from toklex._native import primitives
from toklex._scanner.scan import Scan
from toklex._scanner.state.literals import RAW, TEMPLATE, FString


def open_fstring(scan: Scan, start: int, quote_pos: int, prefix: int) -> int:
    fstring = FString(prefix & TEMPLATE != 0, scan.brackets.depth)
    fstring.open(scan.window, start, quote_pos, prefix)
    if scan.fstrings.innermost is not None:
        scan.fstrings.innermost.hold_brackets(scan.brackets.depth)
    if scan.fstrings.depth == limits.MOST_FSTRINGS:
        scan.meet_deep_fstring(Fault(faults.DEEP_FSTRINGS, start, fstring.body))
    scan.fstrings.push(fstring)
    primitives.append(scan.spans, fstring.start_kind, start, fstring.body)
    return scan_text(scan, fstring, fstring.body)


def scan_text(scan: Scan, fstring: FString, pos: int) -> int:
    """Scan literal text up to the brace that opens or closes a field, or past the string's end."""
    chars = scan.window.chars
    is_one_line: bool = fstring.quote_size == 1
    start = pos
    while True:
        pos = primitives.find(scan.window.text, pos, "{}'\"\\\r\n")
        c = chars[pos]
        if c == "{":
            if chars[pos + 1] != "{" or fstring.in_spec:
                return _open_field(scan, fstring, start, pos)
            start = pos = _add_text(scan, fstring, start, pos + 2)
        elif c == "}":
            if fstring.in_named_escape:
                start = pos = _add_text(scan, fstring, start, pos + 1)
            elif fstring.fields:
                fstring.enter_code()
                return _add_text(scan, fstring, start, pos)
            elif chars[pos + 1] == "}":
                start = pos = _add_text(scan, fstring, start, pos + 2)
            else:
                start = pos = _single_brace(scan, fstring, start, pos)
        elif c == "\\":
            pos = _skip_escape(scan, fstring, pos)
        elif c in characters.LINE_ENDS and is_one_line and scan.ends_string(fstring, pos):
            return _break_line(scan, fstring, start, pos)
        elif fstring.is_closed_at(chars, pos):
            if fstring.fields:
                scan.meet_quote_in_spec(fstring)
            return _close(scan, fstring, start, pos, fstring.quote_size)
        elif pos < scan.window.size:
            pos += 1
        elif scan.window.more_may_follow:
            return scan.window.carry(start)
        else:
            return _close_unclosed(scan, fstring, start, pos)


def is_at_field_top(scan: Scan) -> bool:
    """Is the scan in a field, and outside any bracket of its code?"""
    fstring = scan.fstrings.innermost
    return fstring is not None and fstring.is_at_field_top(scan.brackets.depth)


def shuts_out(scan: Scan, bracket: int) -> bool:
    """Is the scan in an f-string that began after this bracket opened?"""
    return scan.fstrings.innermost is not None and bracket < scan.fstrings.innermost.base


def begin_spec(scan: Scan, pos: int) -> int:
    """A colon at the top of a field starts its format spec."""
    fstring = scan.fstrings.innermost
    assert fstring is not None
    fstring.enter_spec()
    return scan_text(scan, fstring, pos)


def after_brace(scan: Scan, pos: int) -> int:
    """Go on after a `}`, in literal text if it closed a field."""
    fstring = scan.fstrings.innermost
    if fstring is None or scan.brackets.depth != fstring.innermost_field():
        return pos
    fstring.close_field(fstring.fields > 1 and scan.dialect.spec_outlasts_field)
    if not fstring.fields:
        scan.meet_end_of_fields(fstring)
    return scan_text(scan, fstring, pos)


def _open_field(scan: Scan, fstring: FString, start: int, brace: int) -> int:
    if fstring.fields and fstring.fields == scan.dialect.field_depth:
        scan.report(Fault(faults.DEEP_FIELDS, brace, brace + 1, letter=fstring.letter()))
    if brace > start or scan.window.is_carrying or scan.window.chars[brace + 1] == "{":
        _add_text(scan, fstring, start, brace)
    fstring.open_field()
    return brace


def _add_text(scan: Scan, fstring: FString, start: int, end: int) -> int:
    fstring.set_in_named_escape(False)
    primitives.append(scan.spans, fstring.middle_kind, scan.window.finish_token(start), end)
    return end


def _single_brace(scan: Scan, fstring: FString, start: int, brace: int) -> int:
    _add_text(scan, fstring, start, scan.meet_single_brace(brace))
    if not fstring.is_reported:
        scan.report(Fault(faults.SINGLE_BRACE, brace, brace + 1, letter=fstring.letter()))
    return brace + 1


def _skip_escape(scan: Scan, fstring: FString, backslash: int) -> int:
    chars = scan.window.chars
    scan.meet_escape(fstring, backslash)
    escaped = backslash + 1
    if chars[escaped] in "{}":  # a backslash does not hide a brace
        return escaped
    if chars[escaped] == escapes.NAMED and chars[escaped + 1] == "{" and not fstring.prefix & RAW:
        fstring.set_in_named_escape(True)
        return escaped + 2
    return scan.window.after_escape(backslash)


def _break_line(scan: Scan, fstring: FString, start: int, pos: int) -> int:
    """Meet a line end in the text of a single-quoted string."""
    end = scan.window.after_line_end(pos)
    if fstring.in_spec and scan.dialect.newline_ends_spec:
        scan.meet_line_end_in_spec(fstring, pos)
        fstring.enter_code()
        return _add_text(scan, fstring, start, end - 1)  # the CR of a CRLF stays in the text
    if fstring.in_spec:
        scan.report(Fault(faults.NEWLINE_IN_SPEC, pos, end, letter=fstring.letter()))
        fstring.note_fault()
    return _close_unclosed(scan, fstring, start, pos)


def _close_unclosed(scan: Scan, fstring: FString, start: int, pos: int) -> int:
    if not fstring.is_reported:
        scan.report(fstring.unclosed(pos))
    return _close(scan, fstring, start, pos, 0)


def _close(scan: Scan, fstring: FString, start: int, pos: int, quote_size: int) -> int:
    if pos > start or scan.window.is_carrying:
        _add_text(scan, fstring, start, pos)
    primitives.append(scan.spans, fstring.end_kind, pos, pos + quote_size)
    scan.fstrings.pop()
    scan.meet_end_of_fstring(fstring, start, quote_size > 0)
    return pos + quote_size
