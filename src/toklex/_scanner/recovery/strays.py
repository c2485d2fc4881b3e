"""After a character that belongs nowhere."""

from toklex._language import characters, faults, kinds
from toklex._language.faults import Fault
from toklex._native import primitives
from toklex._scanner import strays
from toklex._scanner.scan import Scan


def scan_stray(scan: Scan, pos: int) -> int:
    # NULs and surrogates are faults in strings and comments as well, so they are found apart.
    if scan.window.chars[pos] != "\0" and not "\ud800" <= scan.window.source[pos] <= "\udfff":
        _report(scan, faults.STRAY_CHARACTER, pos)
    primitives.append(scan.spans, kinds.ERRORTOKEN, pos, pos + 1)
    return pos + 1


def report_nulls(scan: Scan) -> None:
    if "\0" not in scan.window.source:  # quicker than the search below
        return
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


def _report(scan: Scan, code: str, pos: int) -> None:
    """A run of one invisible character, as in indentation, is one mistake."""
    source = scan.window.source
    if scan.faults:
        last = scan.faults[-1]
        repeats = last.end == pos and last.code == code and source[pos - 1] == source[pos]
        if repeats and not source[pos].isprintable():
            last.end = pos + 1
            return
    scan.report(Fault(code, pos, pos + 1))
