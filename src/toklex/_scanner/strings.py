"""Language reference: "String and Bytes literals". Prefixes, and strings that are one token."""

from toklex._language import characters, faults, kinds
from toklex._language.faults import Fault
from toklex._native import primitives
from toklex._native.primitives import Char
from toklex._scanner import fstrings
from toklex._scanner.scan import AS_USUAL, Scan
from toklex._scanner.state.literals import BYTES, FORMAT, RAW, TEMPLATE, UNICODE, Literal

_NO_PREFIX = -1
_CLASHES = ("ub", "ur", "uf", "ut", "bf", "bt", "ft")


def scan_string(scan: Scan, start: int, quote_pos: int) -> int:
    """Scan the string that opens at `quote_pos`, and the word from `start` that touches it."""
    outer = scan.fstrings.innermost
    if outer is not None and outer.is_closed_at(scan.window.chars, quote_pos):
        if (end := scan.meet_possible_end_of_field(outer, start, quote_pos)) != AS_USUAL:
            return end

    prefix = read_prefix(scan, start, quote_pos) if start < quote_pos else 0
    if prefix == _NO_PREFIX:
        primitives.append(scan.spans, kinds.NAME, start, quote_pos)
        start, prefix = quote_pos, 0
    if prefix & (FORMAT | TEMPLATE) and scan.dialect.splits_fstrings:
        if outer is None or scan.dialect.splits_nested_fstrings:
            return fstrings.open_fstring(scan, start, quote_pos, prefix)

    literal = scan.string
    literal.open(scan.window, start, quote_pos, prefix)
    end = scan.meet_string(literal)
    return scan_body(scan, literal, literal.body) if end == AS_USUAL else end


def scan_body(scan: Scan, literal: Literal, pos: int) -> int:
    """Scan from inside a string to its end, or to the end of the window."""
    chars = scan.window.chars
    while True:
        if literal.quote_size == 3 and literal.quote == '"':  # prose is full of apostrophes
            pos = primitives.find(scan.window.text, pos, '"\\')
        elif literal.quote_size == 3:
            pos = primitives.find(scan.window.text, pos, "'\\")
        else:
            pos = primitives.find(scan.window.text, pos, "'\"\\\r\n")
        if literal.is_closed_at(chars, pos):
            return _close(scan, literal, pos + literal.quote_size)
        if chars[pos] == "\\":
            pos = _skip_escape(scan, literal, pos)
        elif chars[pos] in characters.LINE_ENDS and scan.ends_string(literal, pos):
            return scan.meet_unclosed_string(literal, pos)
        elif pos < scan.window.size:
            pos += 1
        elif scan.carries_string(literal):
            return scan.window.carry(literal.start)
        else:
            return scan.meet_unclosed_string(literal, pos)


def prefix_flag(letter: Char) -> int:
    if letter in "rR":
        return RAW
    if letter in "fF":
        return FORMAT
    if letter in "bB":
        return BYTES
    if letter in "uU":
        return UNICODE
    return TEMPLATE if letter in "tT" else 0


def read_prefix(scan: Scan, start: int, end: int) -> int:
    """A prefix is one letter, or `r` and another that is not `u`."""
    prefix = 0
    for pos in range(start, end):
        flag = prefix_flag(scan.window.chars[pos])
        if not flag or prefix & flag or (flag == TEMPLATE and not scan.dialect.has_tstrings):
            return _NO_PREFIX
        prefix |= flag
    if end - start == 1 or (end - start == 2 and prefix & RAW and not prefix & UNICODE):
        return prefix
    if not scan.dialect.rejects_mixed_prefixes:
        return _NO_PREFIX
    letters = scan.window.source[start:end].lower()
    clashes = [pair for pair in _CLASHES if pair[0] in letters and pair[1] in letters]
    scan.report(Fault(faults.INVALID_PREFIX, start, end, prefixes=clashes[0]))
    return RAW  # one plain string, with nothing more to find fault with


def _skip_escape(scan: Scan, literal: Literal, backslash: int) -> int:
    """A backslash hides the next character from the search for the end, even in a raw string."""
    if scan.window.chars[backslash + 1] == literal.quote:
        literal.note_escaped_quote()
    end = scan.meet_escape(literal, backslash)
    return scan.window.after_escape(backslash) if end == AS_USUAL else end


def _close(scan: Scan, literal: Literal, end: int) -> int:
    if literal.prefix & (BYTES | FORMAT):
        scan.meet_contents(literal, end)
    primitives.append(scan.spans, kinds.STRING, scan.window.finish_token(literal.start), end)
    return end
