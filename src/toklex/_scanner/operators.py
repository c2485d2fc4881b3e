"""Language reference: "Operators and delimiters". The longest operator that fits is the token."""

from toklex._language import characters, kinds, types
from toklex._native import primitives
from toklex._native.primitives import Bytes
from toklex._scanner import fstrings, numbers
from toklex._scanner.scan import AS_USUAL, Scan

_DOUBLED_SIGNS = (kinds.LEFTSHIFT, kinds.RIGHTSHIFT, kinds.EQEQUAL)


def _steps() -> bytes:
    """Return the operator, or 0, at `128 * kind + ord(next character)`. Kind 0 is the start."""
    steps = bytearray(128 * len(types.NAMES))
    for text, kind in types.OPERATORS.items():
        if text != "...":
            steps[128 * types.OPERATORS.get(text[:-1], 0) + ord(text[-1])] = kind
    return bytes(steps)


_STEPS_MEMORY = _steps()
STEPS: Bytes = primitives.view_bytes(_STEPS_MEMORY)


def scan_operator(scan: Scan, kind: int, start: int) -> int:
    """Scan the operator that begins with the one at `start`, which is of `kind`."""
    chars = scan.window.chars
    end = start + 1
    if scan.fstrings.depth and kind == kinds.COLON and fstrings.is_at_field_top(scan):
        primitives.append(scan.spans, kind, start, end)  # even before `=`
        return fstrings.begin_spec(scan, end)

    if chars[end] in "=*/<>.0123456789":  # nothing else can touch an operator and change it
        if kind == kinds.DOT and "0" <= chars[end] <= "9":
            return numbers.scan_number(scan, start)
        if kind == kinds.DOT and chars[end] == "." and chars[end + 1] == ".":
            kind = kinds.ELLIPSIS
            end += 2
        elif kind == kinds.LESS and chars[end] == ">" and scan.dialect.has_diamond:
            kind = kinds.OP
            end += 1
        while chars[end] < characters.NON_ASCII and (longer := STEPS[128 * kind + ord(chars[end])]):
            kind = longer
            end += 1
        if chars[end] == chars[start] and kind in _DOUBLED_SIGNS:
            if (after := scan.meet_tripled_sign(start)) != AS_USUAL:
                return after
    if kind == kinds.EXCLAMATION and not scan.fstrings.depth:
        return scan.meet_stray(start)
    primitives.append(scan.spans, kind, start, end)
    return end
