"""The faults inside an f-string that is one token, as they are up to 3.11."""

import re

from toklex._language import dialects, faults, kinds, limits
from toklex._language.dialects import Dialect
from toklex._language.faults import Fault
from toklex._native import primitives
from toklex._scanner.recovery.recovering_scan import RecoveringScan

_REACH = 1000  # how far an f-string is followed by the newest rules
_MOST_IN_VAIN = 20  # after so many that are faulty there too, no more are


def check(scan: RecoveringScan, spans: list[tuple[int, int, bool]]) -> None:
    """Report the first fault of each."""
    dialect = scan.dialect.but(splits_fstrings=True, newline_ends_spec=True)
    explained: list[tuple[int, int]] = []
    found: list[Fault] = []
    in_vain = 0
    for start, end, is_closed in spans:
        primitives.check_signals()
        if len(found) > limits.MOST_FAULTS or (explained and start < explained[-1][1]):
            continue
        fault = _first_fault(scan.window.source[start:end], dialect) if is_closed else None
        is_cut = not is_closed or (fault is not None and fault.code == faults.UNCLOSED_FIELD)
        if is_cut and in_vain < _MOST_IN_VAIN:
            # f"{a["b"]}" and f"{a +⏎b}" end too soon, and what is left of them may be faulty too.
            size = _size_by_newest_rules(scan.window.source[start : start + _REACH])
            if start + size > end:
                place = end - start - is_closed
                fault = Fault(faults.FIELD_NEEDS_NEWER_PYTHON, place, place + 1)
                explained.append((start, start + size))
            else:
                in_vain += 1
        if fault is None:
            continue
        fault.shift(start)
        found.append(fault)
    scan.drop_faults_in(explained)
    for fault in found:
        scan.report(fault)


def _first_fault(text: str, dialect: Dialect) -> Fault | None:
    if "\v" in text:  # the compiler takes it for a blank after the `=` of f"{a=}"
        text = re.sub(r"(?a)=\s+", lambda blanks: blanks[0].replace("\v", " "), text)
    inside = RecoveringScan(text, dialect, False)
    inside.scan_from(0)
    if inside.whole_fstrings is not None:
        check(inside, inside.whole_fstrings)
    _report_newer_syntax(inside)
    found = [fault for fault in inside.faults if fault.code != faults.NULL_CHARACTER]
    return min(reversed(found), key=faults.position, default=None)  # in a tie, the newer syntax


def _size_by_newest_rules(text: str) -> int:
    """Return the size of the f-string that starts a text, or 0 if it has a fault there too."""
    scan = RecoveringScan(text, dialects.NEWEST, False)
    scan.scan_from(0)
    depth = 0
    for index in range(scan.spans.count):
        depth += (scan.spans.kinds[index] in kinds.STARTS) - (scan.spans.kinds[index] in kinds.ENDS)
        if not depth:
            size = scan.spans.ends[index]
            return 0 if [fault for fault in scan.faults if fault.start <= size] else size
    return 0


def _report_newer_syntax(inside: RecoveringScan) -> None:
    """Up to 3.11, the code in a field holds no backslash and no comment."""
    spans = inside.spans
    for index in range(1, spans.count):
        start = spans.starts[index]
        end = start if spans.kinds[index] == kinds.FSTRING_MIDDLE else spans.ends[index]
        backslash = inside.window.source.find("\\", spans.ends[index - 1], end)
        if spans.kinds[index] == kinds.COMMENT or backslash >= 0:
            pos = start if spans.kinds[index] == kinds.COMMENT else backslash
            inside.report(Fault(faults.FIELD_NEEDS_NEWER_PYTHON, pos, pos + 1))
            return
