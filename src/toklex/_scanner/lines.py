"""Language reference: "Line structure". Comments, line ends, blank lines and backslash joins."""

from toklex._language import characters, faults, kinds
from toklex._language.faults import Fault
from toklex._native import primitives
from toklex._scanner import indentation
from toklex._scanner.scan import AS_USUAL, Scan


def scan_comment(scan: Scan, start: int) -> int:
    end = end_of_line(scan, start)
    primitives.append(scan.spans, kinds.COMMENT, start, end)
    return end


def end_of_line(scan: Scan, pos: int) -> int:
    """Return where the next line end is, or the end of the window."""
    end = primitives.find(scan.window.text, pos, characters.LINE_ENDS)
    while scan.window.chars[end] == "\0" and end < scan.window.size:
        end = primitives.find(scan.window.text, end + 1, characters.LINE_ENDS)
    return end


def has_no_token_yet(scan: Scan) -> bool:
    """Is the scan at the first token of a line?"""
    return not scan.spans.count or scan.spans.kinds[scan.spans.count - 1] in kinds.LAYOUT


def end_line(scan: Scan, pos: int) -> int:
    """Scan a line end, and what follows it up to the first token of code."""
    if scan.fstrings.innermost is not None:
        end = scan.meet_possible_end_of_field(scan.fstrings.innermost, pos, pos)
        if end != AS_USUAL:
            return end
    end = scan.window.after_line_end(pos)
    primitives.append(scan.spans, kinds.NL if scan.brackets.depth > 0 else kinds.NEWLINE, pos, end)
    if end == scan.window.size:
        scan.line.end()
        return end
    if scan.window.more_may_follow and not scan.begins_line_after(pos):
        return end
    return begin_line(scan, end)


def join_lines(scan: Scan, backslash: int) -> int:
    """A backslash at the very end of a line joins it to the next."""
    if scan.window.chars[backslash + 1] not in characters.LINE_ENDS:
        return scan.meet_stray_backslash(backslash)
    primitives.check_signals()
    end = scan.window.after_line_end(backslash + 1)
    if end == scan.window.size:
        scan.line.join(True)
    else:
        scan.meet_join(backslash)
    return end


def stray_backslash(scan: Scan, backslash: int) -> Fault:
    is_last = backslash + 1 == scan.window.size
    code = faults.UNFINISHED_CONTINUATION if is_last else faults.BAD_CONTINUATION
    return Fault(code, backslash, backslash + 1)


def begin_line(scan: Scan, pos: int) -> int:
    """Scan blank lines and comment lines, then the indentation of a line of code."""
    chars = scan.window.chars
    while pos < scan.window.size:
        pos = indentation.measure(scan, pos)
        if chars[pos] not in "#\r\n" and pos < scan.window.size:
            return _begin_code(scan, pos)
        if scan.line.is_joined:  # the indentation goes on in the next window
            scan.line.end()
            return pos
        end = scan.meet_blank_line(pos)
        pos = _scan_blank_line(scan, pos) if end == AS_USUAL else end
    return pos


def _scan_blank_line(scan: Scan, pos: int) -> int:
    """A line with only blanks and a comment ends no statement, and has no indentation."""
    if pos == scan.window.size:  # blanks, and no line end
        if not scan.dialect.tokenize_is_regex:
            primitives.append(scan.spans, kinds.NL, pos, pos)
        scan.line.end()
        return pos
    is_comment: bool = scan.window.chars[pos] == "#"
    if is_comment:
        pos = scan_comment(scan, pos)
    end = min(scan.window.after_line_end(pos), scan.window.size)
    return end_blank_line(scan, pos, end, is_comment)


def end_blank_line(scan: Scan, start: int, end: int, is_comment: bool) -> int:
    primitives.append(scan.spans, kinds.NL, start, end)
    is_ended: bool = scan.window.chars[end - 1] in characters.LINE_ENDS
    if is_ended or (is_comment and not scan.dialect.newline_after_last_comment):
        scan.line.end()
    else:
        scan.line.begin_code()
    return end


def _begin_code(scan: Scan, pos: int) -> int:
    if not scan.brackets.depth:
        indentation.enter_statement(scan, pos)
    elif (end := scan.meet_line_in_brackets(pos)) != AS_USUAL:
        return end
    scan.line.begin_code()
    return pos
