"""After a string that is never closed."""

import re

from toklex._language import faults, kinds
from toklex._language.faults import Fault
from toklex._native import primitives
from toklex._scanner.scan import Scan
from toklex._scanner.state.literals import Literal

_NEAR = 100  # characters


def end_string(scan: Scan, literal: Literal, end: int) -> None:
    """It is a STRING as far as it got, and its one fault is that."""
    while scan.faults and scan.faults[-1].start >= literal.body:
        scan.faults.pop()  # in `'a + b + "\\x"`, what looked like an escape may be code
    if not scan.fstrings.depth:  # inside one, a checkpoint may have counted the faults so far
        while scan.faults and _is_bare_escape(scan, scan.faults[-1], literal):
            scan.faults.pop()
    scan.report(literal.unclosed(end))
    primitives.append(scan.spans, kinds.STRING, literal.start, end)


def is_wrapped(scan: Scan, literal: Literal, line_end: int) -> bool:
    """In `f('a⏎b')`, the next line has the closing quote, and no opening one."""
    quote = literal.quotes()
    rest = rf"\r?\n?[^\r\n\\#\'\"]*(?<![=(\[{{,:])(?<![=(\[{{,:] ){quote}"
    rest += rf"[ \t]*(?:[)\]}},.%#+][^\r\n{quote}]*)?(?![^\r\n])"
    return bool(re.compile(rest).match(scan.window.source, line_end, line_end + 500))


def _is_bare_escape(scan: Scan, fault: Fault, literal: Literal) -> bool:
    r"""In `a\n"`, what is missing is the opening quote, and the backslash is not to blame."""
    if fault.code != faults.BAD_CONTINUATION or literal.start - fault.start > _NEAR:
        return False
    return not {"\r", "\n"} & set(scan.window.source[fault.start : literal.start])
