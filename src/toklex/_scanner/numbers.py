"""Language reference: "Numeric literals"."""

from toklex._language import characters, faults, keywords, kinds
from toklex._language.faults import Fault
from toklex._native import primitives
from toklex._native.primitives import Chars
from toklex._scanner import names
from toklex._scanner.scan import Scan


def scan_number(scan: Scan, start: int) -> int:
    """Scan the number that starts with a digit, or with a dot and a digit."""
    chars = scan.window.chars
    if chars[start] != "0" or chars[start + 1] not in "xXoObB":
        end = _scan_decimal(scan, start)
    elif chars[start + 1] in "xX":
        end = _scan_prefixed(scan, start, 16, "hexadecimal")
    elif chars[start + 1] in "oO":
        end = _scan_prefixed(scan, start, 8, "octal")
    else:
        end = _scan_prefixed(scan, start, 2, "binary")
    primitives.append(scan.spans, kinds.NUMBER, start, end)
    return end


def _scan_prefixed(scan: Scan, start: int, radix: int, base: str) -> int:
    chars = scan.window.chars
    end = _digits_end(chars, start + 2, radix)
    valid_end = end if end > start + 2 else start + 1
    reached = end + (chars[end] == "_")
    if "0" <= chars[reached] <= "9":  # 0b12
        fault = Fault(faults.INVALID_DIGIT, start, reached + 1, base=base, digit=chars[reached])
        return scan.meet_bad_number(fault, valid_end)
    if reached > valid_end:  # 0x, 0x1_
        return _malformed(scan, start, valid_end, reached, base)
    return _finish(scan, start, end, base)


def _scan_decimal(scan: Scan, start: int) -> int:
    chars = scan.window.chars
    end = integer_end = _digits_end(chars, start, 10)
    if chars[end] == ".":
        end += 1
        if "0" <= chars[end] <= "9":
            end = _digits_end(chars, end, 10)
    reached = end
    if chars[end] in "eE":
        digit = end + 1 + (chars[end + 1] in "+-")
        if "0" <= chars[digit] <= "9":
            reached = end = _digits_end(chars, digit, 10)
        elif digit > end + 1:  # 1e+
            reached = digit
    if chars[end] in "jJ":
        return _finish(scan, start, end + 1, "imaginary")
    if chars[end] == "_" and chars[end - 1] != ".":  # 1_
        reached = end + 1

    # A whole number other than zero does not start with 0.
    valid_end = _digits_end(chars, start, 1) if chars[start] == "0" and end == integer_end else end
    if reached > end:
        return _malformed(scan, start, valid_end, reached, "decimal")
    if valid_end < end:
        return scan.meet_leading_zero(start, valid_end, end)
    return _finish(scan, start, end, "decimal")


def _digits_end(chars: Chars, pos: int, radix: int) -> int:
    """Skip digits, each with at most one underscore before it."""
    while True:
        digit = pos + (chars[pos] == "_")
        c = chars[digit]
        if "0" <= c <= "9":
            if ord(c) - ord("0") >= radix:
                return pos
        elif radix != 16 or c not in "abcdefABCDEF":
            return pos
        pos = digit + 1


def _finish(scan: Scan, start: int, end: int, base: str) -> int:
    c = scan.window.chars[end]
    if c in characters.NAME_STARTS or "0" <= c <= "9" or c >= characters.NON_ASCII:
        return scan.meet_word_after_number(start, end, base)
    return end


def may_touch_number(scan: Scan, start: int) -> bool:
    """Only some keywords may follow a number with no space: `1if`, but not `1st`."""
    end = names.word_end(scan, start)
    keyword = names.keyword_at(scan.window.chars, start, end)
    if end == start or keyword in keywords.AFTER_NUMBERS:
        return True
    return 0 < keyword <= keywords.LAST_RESERVED and scan.dialect.any_keyword_ends_number


def _malformed(scan: Scan, start: int, valid_end: int, end: int, base: str) -> int:
    return scan.meet_bad_number(Fault(faults.INVALID_NUMBER, start, end, base=base), valid_end)
