"""A source as Pygments' pairs of a token type and a text. `toklex.pygments` chooses the types."""

from __future__ import annotations

from toklex._language import kinds, roles
from toklex._native import objects, primitives
from toklex._native.marks import shared
from toklex._native.primitives import Bytes
from toklex._table.table import Table

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_ROLES = roles.ERROR + 1
_WIDEST = 64  # of the runs of spaces whose pairs are kept


@shared
def new_memory() -> tuple[Any, ...]:
    """Return a place for the pairs that `colour` has made: by text, by kind and of spaces."""
    return [{} for _ in range(_ROLES)], [None] * (_ROLES * 256), [None] * _WIDEST


@shared
def colour(table: Table, palette: Any, memory: tuple[Any, ...]) -> list[tuple[Any, str]]:
    """Most tokens recur, so each pair is made once, and then shared."""
    source = table.source
    found: Bytes = primitives.view_bytes(table.roles())
    by_text: list[dict[str, Any]] = memory[0]
    by_kind: list[Any] = memory[1]
    spaces: list[Any] = memory[2]
    pairs: list[tuple[Any, str]] = []
    fstrings: list[str] = []
    done: int = 0
    for index in range(table.count):
        kind, role = table.kinds[index], found[index]
        start, end = table.starts[index], table.ends[index]
        if kind == kinds.INDENT:
            continue
        if start > done:
            gap = start - done
            is_plain: bool = gap < _WIDEST and _is_spaces(source, done, start)
            pair = spaces[gap] if is_plain else None
            if pair is None:
                pair = palette.gap, source[done:start]
                if is_plain:
                    spaces[gap] = pair
            pairs.append(pair)
        done = end
        if start == end and kind not in kinds.ENDS:
            continue

        is_lf: bool = kind in kinds.LINE_ENDS and source[start] == "\n"
        if kinds.OP < kind < kinds.MAGIC or is_lf:
            pair = by_kind[256 * role + kind]
            if pair is None:
                pair = by_kind[256 * role + kind] = palette.types[role], source[start:end]
            pairs.append(pair)
            continue
        text = objects.slice_of(source, start, end)
        if kind in kinds.STRING_PARTS:
            if kind in kinds.STARTS:
                fstrings.append(text)
            opening = fstrings.pop() if kind in kinds.ENDS else fstrings[-1]
            pairs.extend(palette.fstring_part(opening, text, kind in kinds.STARTS))
            continue
        known: dict[str, Any] = by_text[role]
        pair = known.get(text)
        if kind == kinds.STRING:
            if role == roles.DOCSTRING or _stands_alone(table, index):
                pair = palette.docstring(text)
            elif pair is None:
                pair = known[text] = palette.string(text)
            pairs.extend(pair)
        else:
            if pair is None:
                pair = known[text] = _type_of(palette, role, text), text
            pairs.append(pair)
    return pairs


def _type_of(palette: Any, role: int, text: str) -> Any:
    if role == roles.NUMBER:
        return palette.number(text)
    if role == roles.COMMENT:
        return palette.hashbang if text.startswith("#!/") else palette.types[role]
    special: dict[str, Any] = palette.special[role]
    return special.get(text) or palette.types[role]


def _is_spaces(source: str, start: int, end: int) -> bool:
    while start < end and source[start] == " ":
        start += 1
    return start == end


def _stands_alone(table: Table, index: int) -> bool:
    """A string that is a whole statement documents what is above it."""
    starts_line: bool = index > 0 and table.kinds[index - 1] in kinds.LAYOUT
    return starts_line and table.kinds[index + 1] == kinds.NEWLINE
