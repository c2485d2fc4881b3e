"""Language reference: "Implicit line joining". Inside brackets, a line end ends no statement."""

from toklex._language import kinds, limits
from toklex._native import primitives
from toklex._scanner import fstrings
from toklex._scanner.scan import Scan


def open_bracket(scan: Scan, kind: int, pos: int) -> int:
    if scan.brackets.depth == limits.MOST_BRACKETS:
        scan.meet_deep_bracket(pos)
    scan.brackets.push(kind, pos, scan.window.row)
    primitives.append(scan.spans, kind, pos, pos + 1)
    return pos + 1


def close_bracket(scan: Scan, kind: int, pos: int) -> int:
    innermost = scan.brackets.depth - 1
    if scan.brackets.is_closed_by(innermost, kind) and not fstrings.shuts_out(scan, innermost):
        scan.brackets.cut_to(innermost)
    else:
        scan.meet_wrong_closer(kind, pos)
    primitives.append(scan.spans, kind, pos, pos + 1)
    if scan.fstrings.depth and kind == kinds.RBRACE and scan.window.limit:
        return fstrings.after_brace(scan, pos + 1)
    return pos + 1
