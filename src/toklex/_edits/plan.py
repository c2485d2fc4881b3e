"""What is to happen to statements, and the pieces of text that make it so."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from toklex._edits import indenting
from toklex._edits.changes import AFTER, Changes, place
from toklex._edits.indenting import Indenting, Move
from toklex._edits.splices import DELETION, INDENTATION, LINES_AFTER, LINES_BEFORE, Piece
from toklex._edits.statements import LATER_CLAUSES, Block, Statement
from toklex._language import kinds
from toklex._table.outline import Outline

_Texts = dict[tuple[Statement, int], str]  # the new lines on each side of a statement


class Lines(NamedTuple):
    statement: Statement
    side: int  # -1 for before it, and 1 for after
    code: Outline


class Plan:
    def __init__(self, outline: Outline, changes: Changes) -> None:
        self._outline, self._changes = outline, changes
        self._newline = changes.table.newline()
        self.indenting = Indenting(outline, changes.table.bom_size)
        self.removed: dict[Statement, int] = {}  # and the offset up to which its lines go
        self.lines: list[Lines] = []
        self.split: set[Statement] = set()  # they share a line, and each needs its own

    def pieces(self) -> list[Piece]:
        self.indenting.settle()
        return [*self._statement_pieces(), *self._moved_rows()]

    def row(self, statement: Statement) -> tuple[int, int]:
        """Return the offset and the place of the start of a statement's line."""
        start, first = self.indenting.row_start(statement.line_first)
        return start, place(start, first - 1, AFTER)

    def piece(self, start: int, end: int, text: str, rank: int = DELETION) -> Piece:
        """Return a piece that comes after all that was put behind the token before it."""
        before = self._changes.table.first_ending_after(start) - 1
        return Piece(start, place(start, before, AFTER) + 1, rank, end, text)

    def strands_what_follows(self, move: Move) -> bool:
        """Do statements go outward, past a later one or a clause that stays in the block?"""
        outline, levels = self._outline, self._outward(move.last)
        siblings = move.last.block.statements
        for number in range(move.last.number + 1, len(siblings)):
            if siblings[number] not in self.removed:
                return self._outward(siblings[number]) < levels
        clause = outline.after(move.last.newline)
        while outline.kinds[clause] == kinds.DEDENT:
            clause = outline.after(clause)
        if not levels or outline.keyword(clause) not in LATER_CLAUSES:
            return False
        column = outline.starts[clause] - self.indenting.row_start(clause)[0]
        return column >= len(move.new) and not self._changes.has_changed(clause)

    def _statement_pieces(self) -> Iterator[Piece]:
        texts: _Texts = defaultdict(str)
        filled = set()
        for statement, side, code in self.lines:
            lead, unit = self.indenting.lead_after_moves(statement, side), self.indenting.unit
            texts[statement, side] += indenting.as_lines(code, lead, unit, self._newline)
            if any(code.marks):
                filled.add(statement.block)
        moved = (move.first for move in self.indenting.moves.values() if move.levels < 0)
        touched = {*self.removed, *self.split, *moved, *(statement for statement, _ in texts)}
        blocks = {statement.block for statement in touched} - filled
        passes = {block.statements[0] for block in blocks if self._is_emptied(block)}

        # From the back, so that what goes after an inner block precedes what goes after the outer.
        done = set()
        for statement in sorted(touched | passes, key=lambda each: -each.first):
            if statement not in done:
                row = _on_same_line(statement)
                done.update(row)
                yield from self._line_pieces(row, texts, row[0] in passes)

    def _is_emptied(self, block: Block) -> bool:
        if block.colon < 0 or self._changes.has_changed(block.colon):
            return False
        return all(each in self.removed or self._outward(each) for each in block.statements)

    def _outward(self, statement: Statement) -> int:
        moves = self.indenting.moves_of(statement)
        return max(-sum(move.levels for move in moves if move.first.block is statement.block), 0)

    def _line_pieces(
        self, row: list[Statement], texts: _Texts, needs_pass: bool
    ) -> Iterator[Piece]:
        outline, first, last = self._outline, row[0], row[-1]
        is_inline = first.block.is_inline
        is_split = not self.split.isdisjoint(row)

        # New lines wait for the next statement that stays, and those that are left go last.
        waiting = self._pass_line(first) if needs_pass and (is_split or not is_inline) else ""
        previous = first.block.colon if is_inline else -1
        for statement in row:
            waiting += texts.get((statement, -1), "")
            if statement not in self.removed:
                yield from self._lead_in(statement, previous, waiting, is_split)
                previous, waiting = statement.last, ""
            waiting += texts.get((statement, 1), "")

        if previous < 0:
            start, low = self.row(first)
            yield Piece(start, low + 1, DELETION, self.removed[last], "")
        elif last in self.removed:
            tail = outline.ends[outline.before(last.newline)]
            yield self.piece(outline.ends[previous], tail, " pass" * (needs_pass and not is_split))
        if waiting:
            end = outline.ends[last.newline]
            yield Piece(end, place(end, last.newline, AFTER), LINES_AFTER, end, waiting)

    def _pass_line(self, first: Statement) -> str:
        """It moves as the block does, but not with the statements that leave the block."""
        moves = self.indenting.moves_of(first)
        moves = [move for move in moves if move.levels > 0 or move.first.block is not first.block]
        return f"{indenting.moved(self.indenting.lead(first), moves)}pass{self._newline}"

    def _lead_in(
        self, statement: Statement, previous: int, lines: str, is_split: bool
    ) -> Iterator[Piece]:
        """Join a statement to the last token that stays on its line, or to the line's start."""
        outline = self._outline
        start = outline.starts[statement.first]
        lead = self.indenting.lead_after_moves(statement) if is_split else ""
        if previous < 0:
            row, low = self.row(statement)
            yield Piece(row, low, LINES_BEFORE, row, lines)
            if is_split:
                yield Piece(row, low + 1, DELETION, start, lead)
            elif statement.first != statement.line_first:
                yield Piece(outline.starts[statement.line_first], low + 2, DELETION, start, "")
        elif is_split:
            yield self.piece(outline.ends[previous], start, self._newline + lines + lead)
        elif (gone := outline.starts[previous + 1 + (previous != statement.block.colon)]) < start:
            yield self.piece(gone, start, "")

    def _moved_rows(self) -> Iterator[Piece]:
        source = self._outline.source
        rebuilt = {self.row(each)[0] for each in self.split if not each.block.is_inline}
        for start, moves in self.indenting.moved_rows():
            blanks = indenting.blanks_at(source, start)
            end = start + len(blanks)
            if source[end : end + 1].strip("\r\n") and start not in rebuilt:
                moves = [move for move in moves if self._outline.starts[move.first.first] <= end]
                yield self.piece(start, end, indenting.moved(blanks, moves), INDENTATION)


def _on_same_line(statement: Statement) -> list[Statement]:
    if not statement.shares_line:
        return [statement]
    siblings = statement.block.statements
    first = last = statement.number
    while first and siblings[first - 1].line_first == statement.line_first:
        first -= 1
    while last + 1 < len(siblings) and siblings[last + 1].line_first == statement.line_first:
        last += 1
    return siblings[first : last + 1]
