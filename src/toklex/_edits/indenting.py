"""The indentation of rows: the file's own, that of new lines, and that of moved statements."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from toklex._edits.statements import Block, Statement
from toklex._language import kinds
from toklex._table.outline import Outline

_BLANKS = re.compile(r"[ \t\f]*")
_LINE_END = re.compile(r"\r\n?|\n")
_USUAL_UNIT = "    "


def rows(outline: Outline, first: int, last: int) -> Iterator[tuple[int, int]]:
    """Yield the start of each row that begins between two tokens, and the token after that.

    A row inside a string is none of them, even in a field: `f"{a =⏎ }"` shows its blanks.
    """
    index = first
    while index < last:
        is_string = outline.kinds[index] in kinds.STARTS
        index = max(index, outline.partners[index] if is_string else index) + 1
        gap = outline.ends[index - 1], outline.starts[min(index, last)]
        if outline.kinds[index - 1] in kinds.LINE_ENDS:
            yield gap[0], index
        yield from ((join.end(), index) for join in _LINE_END.finditer(outline.source, *gap))


def blanks_at(source: str, start: int) -> str:
    return source[start : _BLANKS.match(source, start).end()]  # type: ignore[union-attr]


def as_lines(outline: Outline, lead: str, unit: str, newline: str) -> str:
    """Return new code with `lead` for its own margin, and the file's line ends."""
    source, code = outline.source, outline.trimmed(0, len(outline.kinds))[0]
    starts = [0, *(start for start, _ in rows(outline, 0, len(outline.kinds) - 1))]
    first_code = outline.starts[code] if code < len(outline.kinds) else 0
    margin = blanks_at(source, max(start for start in starts if start <= first_code))
    parts = []
    for start, end in zip(starts, [*starts[1:], len(source)], strict=True):
        blanks = blanks_at(source, start)
        rest = source[start + len(blanks) : end]
        inner = blanks.removeprefix(margin)
        inner = inner.replace(_USUAL_UNIT, unit) if unit == "\t" else inner.replace("\t", unit)
        parts.append(lead + inner + rest if rest.strip("\r\n") else rest)
    text = _LINE_END.sub(newline, "".join(parts))
    return text if text.endswith(newline) or not text else text + newline


@dataclass
class Move:
    first: Statement
    last: Statement
    levels: int
    old: str  # the indentation of its statements
    new: str


class Indenting:
    def __init__(self, outline: Outline, bom_size: int) -> None:
        self.outline, self._bom_size = outline, bom_size
        indent = outline.kinds.find(kinds.INDENT)
        self.unit = outline.text(indent).rpartition("\f")[2] if indent >= 0 else ""
        self.unit = self.unit or _USUAL_UNIT
        self.moves: dict[tuple[Statement, Statement], Move] = {}
        self._by_line: defaultdict[int, list[Move]] = defaultdict(list)

    def row_start(self, first: int) -> tuple[int, int]:
        """Return where a line of code starts, and its first token, which may be an INDENT."""
        while first and self.outline.kinds[first - 1] in (kinds.INDENT, kinds.DEDENT):
            first -= 1
        return self.outline.ends[first - 1] if first else self._bom_size, first

    def lead(self, statement: Statement) -> str:
        """Return the indentation that a statement has, or would have on a line of its own."""
        start = self.row_start(statement.line_first)[0]
        lead = self.outline.source[start : self.outline.starts[statement.line_first]]
        if lead.strip(" \t\f"):
            raise ValueError("this statement's indentation holds a backslash or a prompt")
        lead = lead.rpartition("\f")[2]
        return lead + self._step(lead) * statement.block.is_inline

    def planned(self, first: Statement, last: Statement, levels: int) -> Move:
        levels += self.moves[first, last].levels if (first, last) in self.moves else 0
        old = new = self.lead(first)
        block: Block | None = first.block
        for _ in range(-levels):
            block = block and block.parent
            if block is None:
                raise ValueError(f"these statements cannot go {-levels} out: they are not so deep")
            new = self.lead(block.statements[0]) if block.statements else ""
        return Move(first, last, levels, old, new + self._step(old) * levels)

    def settle(self) -> None:
        """Note which moves each row is in, the innermost first."""
        self._by_line.clear()
        for move in sorted(self.moves.values(), key=lambda move: move.last.last - move.first.first):
            first = move.first.line_first
            self._by_line[self.row_start(first)[0]].append(move)
            for start, _ in rows(self.outline, first, move.last.last):
                self._by_line[start].append(move)

    def moved_rows(self) -> Iterator[tuple[int, list[Move]]]:
        return iter(self._by_line.items())

    def moves_of(self, statement: Statement) -> list[Move]:
        moves = self._by_line.get(self.row_start(statement.line_first)[0], [])
        return [move for move in moves if move.first.first <= statement.first <= move.last.last]

    def lead_after_moves(self, statement: Statement, side: int = 0) -> str:
        """Lines just before (-1) or after (1) moved code stay, as `try:` and `finally:` must."""
        moves = self.moves_of(statement)
        edges = [move.first if side < 0 else move.last if side else None for move in moves]
        moves = [move for move, edge in zip(moves, edges, strict=True) if edge is not statement]
        return moved(self.lead(statement), moves)

    def _step(self, lead: str) -> str:
        """After spaces, a tab may move nothing."""
        return _USUAL_UNIT if self.unit == "\t" and " " in lead else self.unit


def moved(blanks: str, moves: list[Move]) -> str:
    form_feed, mark, blanks = blanks.rpartition("\f")
    for move in moves:
        if blanks.startswith(move.old):
            blanks = move.new + blanks[len(move.old) :]
        elif move.levels > 0:  # a comment or a bracket's row, left of its statement
            blanks += move.new[len(move.old) :]
        else:
            blanks = blanks[len(move.old) - len(move.new) :]
    return form_feed + mark + blanks
