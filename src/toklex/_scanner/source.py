"""The way in for a whole source."""

import re

from toklex._language import faults, kinds
from toklex._language.dialects import Dialect
from toklex._language.faults import Fault
from toklex._native import primitives
from toklex._scanner.recovery.recovering_scan import RecoveringScan


def scan_source(source: str, start: int, dialect: Dialect, more_may_follow: bool) -> RecoveringScan:
    """Scan from `start` on. If more may follow, whatever is open at the end is left open."""
    scan = RecoveringScan(source, dialect, more_may_follow)
    scan.scan_from(start)
    if scan.whole_fstrings is not None:
        _check_whole_fstrings(scan, scan.whole_fstrings)
    return scan


def _check_whole_fstrings(scan: RecoveringScan, spans: list[tuple[int, int]]) -> None:
    """Find the first fault inside each f-string that is one token, as they are up to 3.11."""
    dialect = scan.dialect.but(splits_fstrings=True, newline_ends_spec=True)
    for start, end in spans:
        primitives.check_signals()
        text = scan.window.source[start:end]
        if "\v" in text:  # the compiler takes it for a blank after the `=` of f"{a=}"
            text = re.sub(r"(?a)=\s+", lambda blanks: blanks[0].replace("\v", " "), text)
        inside = scan_source(text, 0, dialect, False)
        _report_newer_syntax(inside)
        found = [fault for fault in inside.faults if fault.code != faults.NULL_CHARACTER]
        if found:
            first = min(
                reversed(found), key=faults.position
            )  # of two in one place, the newer syntax
            first.shift(start)
            scan.report(first)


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
