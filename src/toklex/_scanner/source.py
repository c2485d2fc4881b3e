"""The way in for a whole source: one scan, and a second look only if that finds faults."""

from toklex._language.dialects import Dialect
from toklex._language.faults import Fault
from toklex._scanner.recovery import old_fstrings, triple_quotes
from toklex._scanner.recovery.notebook_scan import NotebookScan
from toklex._scanner.recovery.recovering_scan import RecoveringScan
from toklex._scanner.recovery.stepping_scan import SteppingScan

_MOST_LOST_QUOTES = 4  # each costs another scan


def scan_source(source: str, start: int, dialect: Dialect, ipython: bool) -> RecoveringScan:
    """Scan from `start`, which is past any BOM."""
    scan = _first_scan(source, start, dialect, ipython, False)
    if scan.first_prompt >= 0 and not ipython:
        scan = _scan_again(source, start, dialect, ipython, [])
    if scan.faults and ('"""' in source or "'''" in source):
        scan = _with_lost_quotes(scan, start, ipython)
    _check_inside_fstrings(scan)
    return scan


def scan_beginning(source: str, start: int, dialect: Dialect, ipython: bool) -> RecoveringScan:
    """Scan whole lines that more may follow, and leave open whatever is open at their end."""
    scan = _first_scan(source, start, dialect, ipython, True)
    _check_inside_fstrings(scan)
    return scan


def _first_scan(
    source: str, start: int, dialect: Dialect, ipython: bool, more_may_follow: bool
) -> RecoveringScan:
    scan: RecoveringScan
    if ipython:
        scan = NotebookScan(source, dialect, more_may_follow, [])
    else:
        scan = RecoveringScan(source, dialect, more_may_follow)
    scan.scan_from(start)
    return scan


def _scan_again(
    source: str, start: int, dialect: Dialect, ipython: bool, guesses: list[Fault]
) -> RecoveringScan:
    scan: SteppingScan
    if ipython:
        scan = NotebookScan(source, dialect, False, guesses)
    else:
        scan = SteppingScan(source, dialect, False, guesses)
    scan.scan_from(start)
    if scan.prompts and not ipython:
        scan.drop_faults_in_output()
    return scan


def _with_lost_quotes(scan: RecoveringScan, start: int, ipython: bool) -> RecoveringScan:
    """Try each guess at a lost triple quote, and keep the scan that explains the most."""
    best, least = scan, triple_quotes.disorder(scan)
    for guess in triple_quotes.guesses(scan, 0):
        guesses = [guess]
        while True:
            trial = _scan_again(scan.window.source, start, scan.dialect, ipython, guesses)
            if (disorder := triple_quotes.disorder(trial)) < least:
                best, least = trial, disorder
            later = triple_quotes.guesses(trial, guesses[-1].end)
            if not later or len(guesses) == _MOST_LOST_QUOTES:
                break
            guesses.append(later[0])
        if best is not scan and len(best.faults) == 1:
            break
    return best


def _check_inside_fstrings(scan: RecoveringScan) -> None:
    if scan.whole_fstrings is not None:
        old_fstrings.check(scan, scan.whole_fstrings)
