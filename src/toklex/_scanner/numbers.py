"""Numeric literals."""

from keyword import iskeyword

from toklex._language import faults, kinds
from toklex._scanner import names, primitives
from toklex._scanner.state import State

_BASE_NAMES = {2: "binary", 8: "octal", 10: "decimal", 16: "hexadecimal"}
_KEYWORDS_AFTER_NUMBERS = frozenset(("and", "else", "for", "if", "in", "is", "not", "or"))


def scan_number(state: State, start: int) -> int:
    """Scan the number that starts with a digit, or with a dot and a digit."""
    chars = state.chars
    if chars[start] == "0" and chars[start + 1] in "xXoObB":
        end = _scan_prefixed(state, start)
    else:
        end = _scan_decimal(state, start)
    primitives.append(state.spans, kinds.NUMBER, start, end)
    return end


def _scan_prefixed(state: State, start: int) -> int:
    chars = state.chars
    letter = chars[start + 1]
    base = 16 if letter in "xX" else 8 if letter in "oO" else 2
    end = _digits_end(state, start + 2, base)
    if state.forgiving:
        return end if end > start + 2 else start + 1
    reached = end + (chars[end] == "_")
    if "0" <= chars[reached] <= "9":
        detail = (_BASE_NAMES[base], state.text[reached])
        return _malformed(state, faults.INVALID_DIGIT, start, reached + 1, detail)
    if reached > end or end == start + 2:
        return _malformed(state, faults.INVALID_NUMBER, start, reached, (_BASE_NAMES[base],))
    return _check_end(state, start, end, _BASE_NAMES[base])


def _scan_decimal(state: State, start: int) -> int:
    chars = state.chars
    end = integer_end = _digits_end(state, start, 10)
    if chars[end] == ".":
        end += 1
        if "0" <= chars[end] <= "9":
            end = _digits_end(state, end, 10)
    if chars[end] in "eE":
        digit = end + 1 + (chars[end + 1] in "+-")
        if "0" <= chars[digit] <= "9":
            end = _digits_end(state, digit, 10)
        elif digit > end + 1 and not state.forgiving:  # 1e+
            return _malformed(state, faults.INVALID_NUMBER, start, digit, ("decimal",))

    if chars[end] in "jJ":
        return _check_end(state, start, end + 1, "imaginary")
    if chars[end] == "_" and chars[end - 1] != "." and not state.forgiving:
        return _malformed(state, faults.INVALID_NUMBER, start, end + 1, ("decimal",))
    if chars[start] == "0" and end == integer_end:
        zeros_end = _digits_end(state, start, 1)
        # The compiler takes the `e` of `012else` for an exponent, and lets the zero pass.
        if zeros_end < end and state.strict and chars[end] not in "eE":
            return _malformed(state, faults.LEADING_ZERO, start, end, ())
        if zeros_end < end and state.dialect.forgiving:
            checked_end = _check_end(state, start, end, "decimal")
            return zeros_end if checked_end == end else checked_end
    return _check_end(state, start, end, "decimal")


def _digits_end(state: State, pos: int, base: int) -> int:
    """Skip digits of a base, each with at most one underscore before it."""
    chars = state.chars
    while True:
        digit = pos + (chars[pos] == "_")
        c = chars[digit]
        if "0" <= c <= "9":
            if ord(c) - ord("0") >= base:
                return pos
        elif base != 16 or c not in "abcdefABCDEF":
            return pos
        pos = digit + 1


def _check_end(state: State, start: int, end: int, base_name: str) -> int:
    """The compiler lets only some keywords touch a number: `1if`, but not `1st`."""
    if not state.strict or state.chars[end] < "0":
        return end
    word_end = names.word_end(state, end)
    if word_end == end:
        return end
    word = state.text[end:word_end]
    if word in _KEYWORDS_AFTER_NUMBERS:
        return end
    if state.dialect.any_keyword_ends_number and iskeyword(word):
        return end
    return _malformed(state, faults.INVALID_NUMBER, start, end, (base_name,))


def _malformed(state: State, code: str, start: int, end: int, detail: tuple[str, ...]) -> int:
    """Report a number that went wrong at `end`. The rest of the word belongs to it."""
    if state.strict:
        end = names.word_end(state, end)
    state.report(code, start, end, detail)
    return end
