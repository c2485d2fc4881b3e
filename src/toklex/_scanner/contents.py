"""Language reference: "Escape sequences" and "Bytes literals". What a string may hold.

`tokenize` looks at none of this.
"""

from toklex._language import characters, escapes, faults, unicode
from toklex._language.faults import Fault
from toklex._native import primitives
from toklex._scanner.scan import Scan
from toklex._scanner.state.literals import BYTES, RAW, Literal


def check_escape(scan: Scan, literal: Literal, backslash: int) -> None:
    letter = scan.window.chars[backslash + 1]
    if literal.prefix & RAW or (literal.prefix & BYTES and letter != "x"):
        return
    if letter in "xuU":
        _check_digits(scan, backslash, escapes.DIGIT_COUNTS[chr(ord(letter))])
    elif letter == escapes.NAMED:
        _check_name(scan, backslash)


def check_bytes(scan: Scan, start: int, end: int) -> None:
    for pos in range(start, end):
        if scan.window.chars[pos] >= characters.NON_ASCII:
            scan.report(Fault(faults.NON_ASCII_BYTES, pos, pos + 1))
            return


def _check_digits(scan: Scan, backslash: int, wanted: int) -> None:
    first = backslash + 2
    end = min(primitives.skip(scan.window.text, first, "0-9a-fA-F"), first + wanted)
    is_sound: bool = end == first + wanted
    if is_sound and wanted == 8:
        is_sound = int(scan.window.source[first:end], 16) <= escapes.LAST_CODE_POINT
    if not is_sound:
        scan.report(Fault(faults.INVALID_ESCAPE, backslash, end))


def _check_name(scan: Scan, backslash: int) -> None:
    end = backslash + 2
    if scan.window.chars[end] == "{":
        end = primitives.skip(scan.window.text, end + 1, escapes.NAME_RUN)
        if scan.window.chars[end] == "}":
            name = scan.window.source[backslash + 3 : end]
            if unicode.may_name_character(name, scan.dialect.unicode):
                return
            end += 1
    scan.report(Fault(faults.INVALID_ESCAPE, backslash, end))
