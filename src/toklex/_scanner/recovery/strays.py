"""After a character that belongs nowhere."""

import re

from toklex._language import characters, faults, kinds
from toklex._language.faults import Fault
from toklex._native import primitives
from toklex._scanner import strays
from toklex._scanner.scan import Scan

_REACH = 500  # how far along a line the other of a pair is looked for
_BACKTICKS = r"```[^\r\n]*|`[^`\r\n]+`"


def scan_stray(scan: Scan, pos: int) -> int:
    source = scan.window.source
    if source[pos] == "`" and (found := re.compile(_BACKTICKS).match(source, pos, pos + _REACH)):
        return _scan_backticks(scan, pos, found.end())
    if scan.window.chars[pos] >= characters.NON_ASCII and (end := _curly_string_end(source, pos)):
        scan.report(Fault(faults.STRAY_CHARACTER, pos, pos + 1))
        primitives.append(scan.spans, kinds.STRING, pos, end)
        return end
    # NULs and surrogates are faults in strings and comments as well, so they are found apart.
    if scan.window.chars[pos] != "\0" and not "\ud800" <= scan.window.source[pos] <= "\udfff":
        _report(scan, faults.STRAY_CHARACTER, pos)
    primitives.append(scan.spans, kinds.ERRORTOKEN, pos, pos + 1)
    return pos + 1


def report_nulls(scan: Scan) -> None:
    pos = primitives.find(scan.window.text, 0, "")
    while pos < scan.window.size:
        primitives.check_signals()
        _report(scan, faults.NULL_CHARACTER, pos)
        pos = primitives.find(scan.window.text, pos + 1, "")


def is_in_indentation(scan: Scan, pos: int) -> bool:
    """In ` $  a`, the stray is among the blanks, so its column says nothing of the line's level."""
    c = scan.window.chars[pos]
    if c in characters.NAME_STARTS or not strays.is_stray(scan, pos):
        return False
    return scan.window.chars[pos + 1] in " \t\r\n" or scan.window.source[pos].isspace()


def _scan_backticks(scan: Scan, start: int, end: int) -> int:
    """Python 2's `a` is one mistake. So are the two fences of a block pasted from Markdown."""
    source = scan.window.source
    is_fence = end - start == 3 and source[start + 1] == "`"
    if not (is_fence and scan.faults and source.startswith("```", scan.faults[-1].start)):
        scan.report(Fault(faults.STRAY_CHARACTER, start, end))
    primitives.append(scan.spans, kinds.ERRORTOKEN, start, end)
    return end


def _curly_string_end(source: str, start: int) -> int:
    """Return where `‘it costs $5’` ends, or `‘a'`. Otherwise return 0."""
    for curly, plain in (characters.CURLY_DOUBLE, '"'), (characters.CURLY_SINGLE, "'"):
        if source[start] in curly:
            line = re.split(r"[\r\n]", source[start + 1 : start + _REACH], maxsplit=1)[0]
            closers = curly + plain * (line.count(plain) % 2)
            if found := re.search(rf"[{closers}](?!\w)", line):
                return start + 1 + found.end()
    return 0


def _report(scan: Scan, code: str, pos: int) -> None:
    """A run of invisible characters, even among plain blanks as in indentation, is one mistake."""
    source = scan.window.source
    if scan.faults and _is_invisible(source[pos]):
        last = scan.faults[-1]
        if last.code == code and last.end <= pos and _is_invisible(source[last.start]):
            if primitives.skip(scan.window.text, last.end, characters.BLANK_RUN) == pos:
                last.end = pos + 1
                return
    scan.report(Fault(code, pos, pos + 1))


def _is_invisible(character: str) -> bool:
    is_control = character < " " or "\x7f" <= character < "\xa0"
    return is_control or character.isspace() or character in characters.INVISIBLE
