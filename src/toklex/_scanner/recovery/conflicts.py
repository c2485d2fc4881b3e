"""After the markers that a merge leaves.

The two sides are alternatives, and read as one they may open a bracket or a string twice. So one
side becomes an ERRORTOKEN together with its markers, and the other is scanned as the file.
"""

import re

from toklex._language import characters, faults, kinds
from toklex._language.faults import Fault
from toklex._native import primitives
from toklex._scanner import lines
from toklex._scanner.recovery.memory import Recovery
from toklex._scanner.scan import AS_USUAL, Scan

_SIZE = 7
_MARKER = r"(?<![^\r\n])(?:<{7}|={7}|>{7})(?![^ \r\n])"


def is_marker(scan: Scan, pos: int) -> bool:
    chars = scan.window.chars
    if chars[pos] not in "<=>":
        return False
    is_first: bool = pos == 0 or (pos == 1 and scan.window.source[0] == "\ufeff")
    if not is_first and chars[pos - 1] not in characters.LINE_ENDS:
        return False
    end = pos + 1
    while end < pos + _SIZE and chars[end] == chars[pos]:
        end += 1
    return end == pos + _SIZE and chars[end] in " \r\n\0"


def scan_marker(scan: Scan, recovery: Recovery, pos: int) -> int:
    source, sign = scan.window.source, scan.window.chars[pos]
    first = pos
    if sign != "<":  # the first marker was inside a string, or is reported, or is missing
        first = _last_opening(source, recovery.conflicts_end, pos)
        if first < 0 and sign == "=":
            recovery.pass_conflict_marker(pos, recovery.in_conflict)
            return AS_USUAL
    if first >= 0 or not recovery.in_conflict:
        first = pos if first < 0 else first
        scan.report(Fault(faults.MERGE_CONFLICT, first, first + _SIZE))

    end = lines.end_of_line(scan, pos)
    following = re.compile(_MARKER).search(source, end) if sign != ">" else None
    if following and following[0][0] == ("=" if sign == "<" else ">"):
        end = lines.end_of_line(scan, following.start())
    recovery.pass_conflict_marker(end, sign == "<")
    primitives.append(scan.spans, kinds.ERRORTOKEN, pos, end)
    if scan.window.chars[end] not in characters.LINE_ENDS:
        return end
    next_line = lines.end_blank_line(scan, end, scan.window.after_line_end(end), False)
    return lines.begin_line(scan, next_line)


def _last_opening(source: str, start: int, end: int) -> int:
    found = [marker.start() for marker in re.compile(_MARKER).finditer(source, start, end)]
    return max([pos for pos in found if source[pos] == "<"], default=-1)
