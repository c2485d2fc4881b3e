"""Changes to whole statements and items.

What one needs depends on the others: a block gets `pass` only if nothing is left in it. So a call
only checks and claims its tokens, and the text is worked out when it is asked for.
"""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from toklex._edits import indenting
from toklex._edits.changes import AFTER, BEFORE, ITSELF, Changes, applied, place
from toklex._edits.indenting import Indenting
from toklex._edits.items import Items
from toklex._edits.splices import (
    DELETION,
    INDENTATION,
    LINES_AFTER,
    LINES_BEFORE,
    OWN,
    Piece,
    Splice,
    merged,
)
from toklex._edits.statements import Block, Statement, Statements
from toklex._language import kinds
from toklex._table import scanning
from toklex._table.incomplete import blocks_follow_headers
from toklex._table.outline import Outline
from toklex._table.table import Table


class _Lines(NamedTuple):
    statement: Statement
    side: int  # -1 for before it, and 1 for after
    code: Outline


class Structure:
    def __init__(self, table: Table, changes: Changes) -> None:
        self._table, self._changes = table, changes
        self._outline = outline = Outline(table)
        self._statements = Statements(outline)
        self._items = Items(outline)
        self._indenting = Indenting(outline, table.bom_size)
        self._newline = table.newline()
        self._removed: dict[Statement, int] = {}  # and the offset up to which its lines go
        self._lines: list[_Lines] = []
        self._split: set[Statement] = set()  # they share a line, and each needs its own

    def remove(self, first: int, stop: int) -> None:
        outline = self._outline
        first, last = outline.trimmed(first, stop)
        if first <= last and (statements := self._statements.find(first, last)):
            self._remove_statements(statements)
        elif first <= last and (found := self._items.find(first, last)):
            items, numbers = found
            first, last = items.items[numbers[0]][0], items.items[numbers[-1]][1]
            if objection := items.objection(len(set(numbers) - items.removed)):
                raise ValueError(f"cannot remove {self._name(first, last)}: {objection}")
            self._claim(outline.starts[first], place(outline.starts[first], first, ITSELF), last)
            items.removed.update(numbers)
        else:
            raise ValueError(f"{self._name(first, last)} is not whole statements or items")

    def insert_lines(self, first: int, stop: int, side: int, text: str) -> None:
        statements = self._whole_statements(first, stop)
        statement = statements[0 if side < 0 else -1]
        code = scanning.table_of(text, self._table.dialect)
        if faults := [fault for fault in code.diagnostics() if fault.code != "bad-dedent"]:
            raise ValueError(f"the new lines have a fault: {faults[0].message}")
        self._anchor(statement)
        self._lines.append(_Lines(statement, side, Outline(code)))

    def indent(self, first: int, stop: int, levels: int) -> None:
        statements = self._whole_statements(first, stop)
        move = self._indenting.planned(statements[0], statements[-1], levels)
        if levels:
            self._anchor(move.first)
            self._split.update([move.last] * move.last.shares_line)
            self._indenting.moves[move.first, move.last] = move

    def splices(self) -> list[Splice]:
        self._indenting.settle()
        own = [
            Piece(start, low, OWN, end, text) for start, low, end, text in self._changes.pieces()
        ]
        of_items = (
            Piece(start, self._place_of(start), DELETION, end, text)
            for items in self._items.lists.values()
            if items.removed
            for start, end, text in items.splices()
        )
        splices = merged([*own, *of_items, *self._statement_pieces(), *self._moved_rows()])
        self._end_last_line(splices)
        if self._indenting.moves:
            self._check_moves(splices)
        return splices

    def _end_last_line(self, splices: list[Splice]) -> None:
        """Where the source has no final line end, lines after its last still need one between."""
        size = len(self._outline.source)
        if self._outline.source.endswith(("\r", "\n")):
            return
        added = [
            number
            for number, (start, _, text) in enumerate(splices)
            if start == size and text.endswith(self._newline)
        ]
        if added:
            before = applied(self._outline.source, splices[: added[0]])
            if before.lstrip("\ufeff") and not before.endswith(("\r", "\n")):
                splices[added[0]] = size, size, self._newline + splices[added[0]][2]
            splices[added[-1]] = size, size, splices[added[-1]][2].removesuffix(self._newline)

    def _whole_statements(self, first: int, stop: int) -> list[Statement]:
        first, last = self._outline.trimmed(first, stop)
        statements = self._statements.find(first, last) if first <= last else []
        if not statements or statements[0].number < 0:
            raise ValueError(f"{self._name(first, last)} is not whole statements")
        return statements

    def _remove_statements(self, statements: list[Statement]) -> None:
        first, last, outline = statements[0], statements[-1], self._outline
        start, low = (
            outline.starts[first.first],
            place(outline.starts[first.first], first.first, ITSELF),
        )
        if not first.shares_line:
            start, low = self._row(first)
            low += 1
        self._claim(start, low, last.last if last.shares_line else last.newline)
        for statement, following in zip(statements, [*statements[1:], None], strict=True):
            is_joined = following is not None and following.line_first != statement.line_first
            end = (
                self._row(following)[0]
                if following and is_joined
                else outline.ends[statement.newline]
            )
            self._removed[statement] = end

    def _claim(self, start: int, low: int, last: int) -> None:
        end = self._outline.ends[last]
        self._changes.reserve(low, place(end, last, ITSELF), start, end)

    def _anchor(self, statement: Statement) -> None:
        """Claim the place before a statement, which is taken if what holds the statement is."""
        self._indenting.lead(statement)
        start, low = self._row(statement)
        if statement.shares_line:
            start = self._outline.starts[statement.first]
            low = place(start, statement.first, BEFORE)
        self._changes.reserve(low, low, start, start)
        self._split.update([statement] * statement.shares_line)

    def _row(self, statement: Statement) -> tuple[int, int]:
        """Return the offset and the place of the start of a statement's line."""
        start, first = self._indenting.row_start(statement.line_first)
        return start, place(start, first - 1, AFTER)

    def _place_of(self, offset: int) -> int:
        return place(offset, self._table.first_ending_after(offset) - 1, AFTER) + 1

    def _statement_pieces(self) -> Iterator[Piece]:
        lines: defaultdict[tuple[Statement, int], str] = defaultdict(str)
        filled = set()
        for statement, side, code in self._lines:
            lead = self._indenting.lead_after_moves(statement, side)
            lines[statement, side] += indenting.as_lines(
                code, lead, self._indenting.unit, self._newline
            )
            if any(code.marks):
                filled.add(statement.block)
        moved = (move.first for move in self._indenting.moves.values() if move.levels < 0)
        touched = dict.fromkeys([*self._removed, *self._split, *moved, *(key[0] for key in lines)])
        passes = {
            block.statements[0]
            for block in {statement.block for statement in touched} - filled
            if self._is_emptied(block)
        }

        done = set()
        for statement in sorted(
            [*touched, *passes], key=lambda each: -each.first
        ):  # inner blocks' last lines first
            if statement not in done:
                row = _on_same_line(statement)
                done.update(row)
                yield from self._line_pieces(row, lines, passes)

    def _is_emptied(self, block: Block) -> bool:
        if block.colon < 0 or self._changes.has_changed(block.colon):
            return False
        return all(each in self._removed or self._outward(each) for each in block.statements)

    def _outward(self, statement: Statement) -> int:
        moves = self._indenting.moves_of(statement)
        return max(-sum(move.levels for move in moves if move.first.block is statement.block), 0)

    def _line_pieces(
        self, row: list[Statement], lines: dict[tuple[Statement, int], str], passes: set[Statement]
    ) -> Iterator[Piece]:
        outline, first, last = self._outline, row[0], row[-1]
        start, low = self._row(first)
        end = outline.ends[last.newline]
        is_inline = first.block.is_inline
        is_split = not self._split.isdisjoint(row)

        # New lines wait for the next statement that stays, and those that are left go last.
        waiting = ""
        if first in passes and (is_split or not is_inline):
            moves = [
                m
                for m in self._indenting.moves_of(first)
                if m.levels > 0 or m.first.block is not first.block
            ]
            lead = indenting.moved(self._indenting.lead(first), moves)
            waiting = f"{lead}pass{self._newline}"
        previous = first.block.colon if is_inline else -1
        for statement in row:
            waiting += lines.get((statement, -1), "")
            if statement not in self._removed:
                yield from self._lead_in(statement, previous, waiting, is_split)
                previous, waiting = statement.last, ""
            waiting += lines.get((statement, 1), "")

        if previous < 0:
            yield Piece(start, low + 1, DELETION, self._removed[last], "")
        elif last in self._removed:
            tail = outline.ends[outline.before(last.newline)]
            text = " pass" if first in passes and not is_split else ""
            yield Piece(
                outline.ends[previous], self._place_of(outline.ends[previous]), DELETION, tail, text
            )
        if waiting:
            yield Piece(end, place(end, last.newline, AFTER), LINES_AFTER, end, waiting)

    def _lead_in(
        self, statement: Statement, previous: int, lines: str, is_split: bool
    ) -> Iterator[Piece]:
        """Join a statement to the last token that stays on its line, or to the line's start."""
        outline = self._outline
        start = outline.starts[statement.first]
        if previous < 0:
            row, low = self._row(statement)
            yield Piece(row, low, LINES_BEFORE, row, lines)
            if is_split:
                yield Piece(
                    row, low + 1, DELETION, start, self._indenting.lead_after_moves(statement)
                )
            elif statement.first != statement.line_first:
                yield Piece(outline.starts[statement.line_first], low + 2, DELETION, start, "")
        elif is_split:
            text = self._newline + lines + self._indenting.lead_after_moves(statement)
            yield Piece(
                outline.ends[previous],
                self._place_of(outline.ends[previous]),
                DELETION,
                start,
                text,
            )
        elif (gone := outline.starts[previous + 1 + (previous != statement.block.colon)]) < start:
            yield Piece(gone, self._place_of(gone), DELETION, start, "")

    def _moved_rows(self) -> Iterator[Piece]:
        source = self._outline.source
        rebuilt = {
            self._row(statement)[0] for statement in self._split if not statement.block.is_inline
        }
        for start, moves in self._indenting.moved_rows():
            blanks = indenting.blanks_at(source, start)
            end = start + len(blanks)
            if source[end : end + 1].strip("\r\n") and start not in rebuilt:
                moves = [move for move in moves if self._outline.starts[move.first.first] <= end]
                yield Piece(
                    start, self._place_of(start), INDENTATION, end, indenting.moved(blanks, moves)
                )

    def _check_moves(self, splices: list[Splice]) -> None:
        """An indent needs a header, which another call may bring. So only now can it be judged."""
        outline = self._outline
        for move in self._indenting.moves.values():
            siblings, levels = move.last.block.statements, self._outward(move.last)
            later = (siblings[n] for n in range(move.last.number + 1, len(siblings)))
            following = next((each for each in later if each not in self._removed), None)
            clause = outline.after(move.last.newline)
            while outline.kinds[clause] == kinds.DEDENT:
                clause = outline.after(clause)
            is_clause = outline.keyword(clause) in ("elif", "else", "except", "finally", "case")
            column = len(
                outline.source[self._indenting.row_start(clause)[0] : outline.starts[clause]]
            )
            if following is not None:
                is_stranded = self._outward(following) < levels
            else:
                is_stranded = (
                    levels > 0
                    and is_clause
                    and column >= len(move.new)
                    and not self._changes.has_changed(clause)
                )
            if is_stranded:
                name = self._name(move.first.first, move.last.last)
                raise ValueError(f"{name} cannot go outward, as what follows it stays in the block")
        result = scanning.table_of(applied(outline.source, splices), self._table.dialect)
        if _is_sound(self._table) and not _is_sound(result):
            raise ValueError("after these indents, a block has no header or is out of line")

    def _name(self, first: int, last: int) -> str:
        start = self._outline.starts[min(first, len(self._outline.kinds) - 1)]
        return f"the code at {self._changes.describe(start, max(self._outline.ends[last], start))}"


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


def _is_sound(table: Table) -> bool:
    return not table.diagnostics() and blocks_follow_headers(table, False)
