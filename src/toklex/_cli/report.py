"""A file's faults as text for a person, with each span underlined."""

import unicodedata

from toklex._api.tokens import Tokens
from toklex._cli.colour import BOLD, RED, RESET
from toklex._language.visible import visible
from toklex._table.diagnostics import Diagnostic

_BEFORE, _SPAN, _AFTER = 80, 80, 40  # how many characters of a long line are shown
_TAB_SIZE = 8
_INDENT = "    "
_MOST_FOR_BINARY = 3


def report(name: str, tokens: Tokens, is_coloured: bool) -> str:
    faults = tokens.diagnostics
    name = visible(name)
    shown = faults[:_MOST_FOR_BINARY] if _looks_binary(tokens) else faults
    parts = [_one_fault(name, tokens.source, fault, is_coloured) for fault in shown]
    if more := len(faults) - len(shown):
        parts.append(f"{name}: looks like a binary file; {more:,} more faults\n")
    return "".join(parts)


def _looks_binary(tokens: Tokens) -> bool:
    """Text may have a few bad bytes, but not among control characters, nor so many of them."""
    head = tokens.source[:8192]
    controls = sum(c < " " and c not in "\t\n\f\r" for c in head)
    return len(tokens.diagnostics) > 10 and controls > len(head) // 25


def _one_fault(name: str, source: str, fault: Diagnostic, is_coloured: bool) -> str:
    row, column = fault.start
    start = fault.offset
    before = "..." * (column > _BEFORE) + source[start - min(column, _BEFORE) : start]
    rest = source[start : start + _SPAN + _AFTER + 1].replace("\r", "\n").partition("\n")[0]
    size = min(fault.end_offset - start, _SPAN)
    span, after = rest[:size], rest[size : size + _AFTER] + "..." * (len(rest) > size + _AFTER)

    before, first = _lay_out(before.removeprefix("\ufeff" * (row == 1)), 0)
    span, last = _lay_out(span, first)
    line = before + span + _lay_out(after, last)[0]
    place, code, marks = f"{name}:{row}:{column + 1}:", fault.code, "^" * max(last - first, 1)
    if is_coloured:
        place, code, marks = BOLD + place + RESET, RED + code + RESET, RED + marks + RESET
    return f"{place} {code} {fault.message}\n{_INDENT}{line}\n{_INDENT}{' ' * first}{marks}\n"


def _lay_out(text: str, cell: int) -> tuple[str, int]:
    """Return text as it is printed from a terminal's cell, and the cell after it."""
    if text.isascii() and text.isprintable():
        return text, cell + len(text)
    parts = []
    for character in text:
        shown = " " * (_TAB_SIZE - cell % _TAB_SIZE) if character == "\t" else visible(character)
        parts.append(shown)
        cell += _width(character) if shown == character else len(shown)
    return "".join(parts), cell


def _width(character: str) -> int:
    if unicodedata.category(character) in ("Mn", "Me") or "\u1160" <= character <= "\u11ff":
        return 0
    return 2 if unicodedata.east_asian_width(character) in "WF" else 1
