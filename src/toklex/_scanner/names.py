"""Language reference: "Names (identifiers and keywords)". ASCII ones are scanned in `dispatch`."""

from toklex._language import characters, keywords, kinds, unicode
from toklex._native import primitives
from toklex._native.primitives import Bytes, Chars
from toklex._scanner.scan import Scan

_LETTERS = 64  # from "@" on, which covers both cases


def scan_non_ascii(scan: Scan, start: int) -> int:
    """Scan the token that starts with a non-ASCII character."""
    if not scan.mistakes_for_letter(start, True) and not starts_name(scan, start):
        return scan.meet_stray(start)
    end = word_end(scan, start + 1)
    primitives.append(scan.spans, kinds.NAME, start, end)
    return end


def word_end(scan: Scan, pos: int) -> int:
    """Return where the characters that can continue a name stop."""
    pos = primitives.skip(scan.window.text, pos, characters.NAME_RUN)
    while scan.window.chars[pos] >= characters.NON_ASCII:
        if not scan.mistakes_for_letter(pos, False) and not _continues_name(scan, pos):
            break
        primitives.check_signals()
        pos = primitives.skip(scan.window.text, pos + 1, characters.NAME_RUN)
    return pos


def starts_name(scan: Scan, pos: int) -> bool:
    return scan.classes_at(pos) & unicode.STARTS_NAME != 0


def _continues_name(scan: Scan, pos: int) -> bool:
    return scan.classes_at(pos) & unicode.CONTINUES_NAME != 0


def _keyword_steps() -> bytes:
    """Return a trie. Each node has the next node for each letter, and at "@" its own keyword."""
    steps = bytearray(2 * _LETTERS)  # node 0 leads nowhere, and 1 is the root
    for spelling, keyword in keywords.SPELLINGS.items():
        node = 1
        for letter in spelling:
            place = _LETTERS * node + ord(letter) % _LETTERS
            if not steps[place]:
                steps[place] = len(steps) // _LETTERS
                steps += bytes(_LETTERS)
            node = steps[place]
        steps[_LETTERS * node] = keyword
    return bytes(steps)


_STEPS_MEMORY = _keyword_steps()
_STEPS: Bytes = primitives.view_bytes(_STEPS_MEMORY)


def keyword_at(chars: Chars, start: int, end: int) -> int:
    """Return which keyword or soft keyword a word is, if any."""
    node = 1
    for pos in range(start, end):
        node = _STEPS[_LETTERS * node + ord(chars[pos]) % _LETTERS]
        if not node or not "A" <= chars[pos] <= "z":
            return keywords.NO_KEYWORD
    return _STEPS[_LETTERS * node]
