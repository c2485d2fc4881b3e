"""From a token's first character to its rule. Language reference: "Lexical analysis"."""

from toklex._language import characters, kinds
from toklex._native import primitives
from toklex._native.primitives import Bytes
from toklex._scanner import brackets, lines, names, numbers, operators, strings
from toklex._scanner.scan import Scan


def _kinds_by_first_character() -> bytes:
    found = bytearray([kinds.ERRORTOKEN]) * 128
    for kind, firsts in (
        (kinds.NAME, characters.NAME_STARTS),
        (kinds.NUMBER, "0123456789"),
        (kinds.STRING, characters.QUOTES),
        (kinds.COMMENT, "#"),
        (kinds.NEWLINE, characters.LINE_ENDS),
    ):
        for first in firsts:
            found[ord(first)] = kind
    for code in range(128):
        found[code] = operators.STEPS[code] or found[code]
    return bytes(found)


_KINDS_MEMORY = _kinds_by_first_character()
_KINDS: Bytes = primitives.view_bytes(_KINDS_MEMORY)


def scan_code(scan: Scan, pos: int) -> int:
    """Scan up to the window's limit. Each rule adds its tokens and returns where they end."""
    window = scan.window
    chars = window.chars
    while pos < window.limit:
        c = chars[pos]
        if c >= characters.NON_ASCII:
            end = names.scan_non_ascii(scan, pos)
        elif (kind := _KINDS[ord(c)]) == kinds.NAME:
            end = primitives.skip(window.text, pos, characters.NAME_RUN)
            if chars[end] in characters.QUOTES:
                end = strings.scan_string(scan, pos, end)
            else:
                if chars[end] >= characters.NON_ASCII:
                    end = names.word_end(scan, end)
                primitives.append(scan.spans, kinds.NAME, pos, end)
        elif kind > kinds.RBRACE:
            end = operators.scan_operator(scan, kind, pos)
        elif kind >= kinds.RPAR:
            end = brackets.close_bracket(scan, kind, pos)
        elif kind >= kinds.LPAR:
            end = brackets.open_bracket(scan, kind, pos)
        elif kind == kinds.NEWLINE:
            end = lines.end_line(scan, pos)
        elif kind == kinds.STRING:
            end = strings.scan_string(scan, pos, pos)
        elif kind == kinds.NUMBER:
            end = numbers.scan_number(scan, pos)
        elif kind == kinds.COMMENT:
            end = lines.scan_comment(scan, pos)
        elif c in characters.BLANKS:
            end = primitives.skip(window.text, pos, characters.BLANK_RUN)
        elif c == "\\":
            end = lines.join_lines(scan, pos)
        else:
            end = scan.meet_stray(pos)
        pos = end
        while chars[pos] == " ":  # most gaps are one space, and a branch waits for no search
            pos += 1
    return pos


def end_source(scan: Scan) -> None:
    end = scan.window.size
    if scan.line.has_code:
        primitives.append(scan.spans, kinds.NEWLINE, end, end)
    for _ in range(scan.levels.depth):
        primitives.append(scan.spans, kinds.DEDENT, end, end)
    primitives.append(scan.spans, kinds.ENDMARKER, end, end)
