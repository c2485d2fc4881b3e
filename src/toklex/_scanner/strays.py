"""Characters that begin no token, and so are faults outside strings and comments."""

from toklex._language import characters
from toklex._scanner import names
from toklex._scanner.scan import Scan


def is_stray(scan: Scan, pos: int) -> bool:
    c = scan.window.chars[pos]
    if c >= characters.NON_ASCII:
        return not names.starts_name(scan, pos)
    is_control: bool = c < " " or c == "\x7f"
    return c in characters.UNUSED or (is_control and c not in "\t\f\r\n")
