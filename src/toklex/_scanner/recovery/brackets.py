"""After a bracket that is missing, surplus or of the wrong sort."""

import re

from toklex._language import characters, faults, keywords, kinds, limits
from toklex._language.faults import Fault
from toklex._native import primitives
from toklex._scanner import names, operators
from toklex._scanner.recovery.memory import Recovery
from toklex._scanner.scan import Scan

_ASSIGNMENT = r"[\r\n]( *)[\w.]+ = [^\r\n]*\Z"
_TWO_KEYWORDS = (
    r"(?:async[ \t]+(?:def|with)|lazy[ \t]+(?:import|from)|from[ \t]+[\w.]+[ \t]+import)\b"
)


def close_what_fits(scan: Scan, recovery: Recovery, kind: int, closer: int) -> None:
    """In `[f(a]`, the closer takes the outer bracket. In `f(a])` it stays unpaired."""
    innermost = number = scan.brackets.depth - 1
    floor = max(_floor(scan), number - limits.MOST_BRACKETS)
    while number >= floor and not scan.brackets.is_closed_by(number, kind):
        number -= 1
    is_paired: bool = number >= floor

    if not is_paired and recovery.take_expected_closer():
        pass
    elif innermost < 0:
        scan.report(Fault(faults.UNMATCHED_BRACKET, closer, closer + 1))
    elif (opener := scan.brackets.offset_of(innermost)) >= recovery.explained_before:
        scan.report(Fault(faults.MISMATCHED_BRACKET, closer, closer + 1, opener=opener))
        recovery.explain_before(closer)

    if is_paired:
        _drop_to(scan, recovery, number + 1)
        scan.brackets.cut_to(number)
    else:
        recovery.leave_unpaired(closer)


def allow_for_unclosed_string(scan: Scan, recovery: Recovery, start: int, end: int) -> None:
    """In `f('a)`, the brackets in the string were probably meant as code."""
    chars = scan.window.chars
    floor = _floor(scan) + (scan.fstrings.depth > 0)
    inner = 0
    for pos in range(start, end):
        if chars[pos] in characters.OPENERS:
            inner += 1
        elif chars[pos] in characters.CLOSERS:
            innermost = scan.brackets.depth - 1
            if inner:
                inner -= 1
            elif innermost >= floor:
                if scan.brackets.is_closed_by(innermost, operators.STEPS[ord(chars[pos])]):
                    _drop_to(scan, recovery, innermost)
    recovery.expect_closers(inner, scan.levels.column)

    # In `f('a, 'b)')`, the line is inside out, so other strings may hide closers too.
    if scan.fstrings.depth or _line_has_closer(scan, end):
        recovery.explain_before(max(recovery.explained_before, end))


def allow_for_look_alike(scan: Scan, recovery: Recovery, pos: int) -> None:
    """In `f（a)` and `f(a）`, the full-width bracket is the one mistake."""
    character = scan.window.source[pos]
    if character in characters.WIDE_OPENERS:
        recovery.expect_another_closer(scan.levels.column)
    elif character in characters.WIDE_CLOSERS and not recovery.take_expected_closer():
        innermost = scan.brackets.depth - 1
        kind = kinds.RPAR + characters.WIDE_CLOSERS.index(character)
        if not scan.fstrings.depth and scan.brackets.is_closed_by(innermost, kind):
            _drop_to(scan, recovery, innermost)


def starts_statement(scan: Scan, start: int) -> bool:
    """In `f(a⏎return b`, the keyword shows that the bracket was never closed."""
    chars = scan.window.chars
    if not "a" <= chars[start] <= "w":  # from `assert` to `with`; most lines need no search
        return False
    end = primitives.skip(scan.window.text, start, characters.NAME_RUN)
    # tag(class="a") is a misused name.
    if chars[end] in "=,.)" or chars[end] >= characters.NON_ASCII:
        return False
    keyword = names.keyword_at(chars, start, end)
    if keyword in (keywords.ASYNC, keywords.LAZY, keywords.FROM):  # these also come inside brackets
        return bool(re.compile(_TWO_KEYWORDS).match(scan.window.source, start))
    return 0 < keyword <= keywords.LAST_OF_STATEMENTS


def end_statement(scan: Scan, recovery: Recovery) -> None:
    """End a statement whose brackets were never closed."""
    innermost = scan.brackets.depth - 1
    for number in range(max(innermost - limits.MOST_BRACKETS, 0), innermost + 1):
        opener = scan.brackets.offset_of(number)
        if opener >= recovery.explained_before:
            if number == innermost or _next_is_in_later_statement(scan, number):
                scan.report(Fault(faults.UNCLOSED_BRACKET, opener, opener + 1))
    scan.brackets.cut_to(0)
    scan.line.join(False)

    # The line end after the statement's last token was taken for an NL.
    spans = scan.spans
    index = spans.count
    while spans.kinds[index - 1] in (kinds.NL, kinds.COMMENT):
        index -= 1
    if index < spans.count and spans.kinds[index] == kinds.COMMENT:
        index += 1
    if index < spans.count:
        spans.kinds[index] = kinds.NEWLINE
        scan.line.end()


def _next_is_in_later_statement(scan: Scan, number: int) -> bool:
    """In `a = f(1⏎b = g(2⏎`, there are two mistakes."""
    opener, inner = scan.brackets.offset_of(number), scan.brackets.offset_of(number + 1)
    found = re.compile(_ASSIGNMENT).search(scan.window.source, opener, inner)
    return found is not None and len(found[1]) <= scan.levels.column


def _drop_to(scan: Scan, recovery: Recovery, depth: int) -> None:
    for number in range(depth, scan.brackets.depth):
        recovery.leave_unpaired(scan.brackets.offset_of(number))
    scan.brackets.cut_to(depth)


def _floor(scan: Scan) -> int:
    """Return the number of the outermost bracket that can be closed from here."""
    return 0 if scan.fstrings.innermost is None else scan.fstrings.innermost.innermost_field()


def _line_has_closer(scan: Scan, end: int) -> bool:
    pos = end - 1
    while pos >= 0 and scan.window.chars[pos] not in ")]}\r\n":
        pos -= 1
    return pos >= 0 and scan.window.chars[pos] in characters.CLOSERS
