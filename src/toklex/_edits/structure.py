"""Changes to whole statements and items.

What one needs depends on the others: a block gets `pass` only if nothing is left in it. So a call
only checks and claims its tokens, and the text is worked out when it is asked for.
"""

from toklex._edits.changes import BEFORE, ITSELF, Changes, applied, place
from toklex._edits.items import ItemList, Items
from toklex._edits.plan import Lines, Plan
from toklex._edits.splices import OWN, Piece, Splice, merged
from toklex._edits.statements import Statement, Statements
from toklex._language import faults
from toklex._table import scanning
from toklex._table.incomplete import blocks_follow_headers
from toklex._table.outline import Outline
from toklex._table.table import Table


class Structure:
    def __init__(self, changes: Changes) -> None:
        self._table, self._changes = changes.table, changes
        self._outline = outline = self._table.built(Outline)
        self._statements = Statements(outline)
        self._items = Items(outline)
        self._plan = Plan(outline, changes)

    def remove(self, first: int, stop: int) -> None:
        first, last = self._outline.trimmed(first, stop)
        if first <= last and (statements := self._statements.find(first, last)):
            self._remove_statements(statements)
        elif first <= last and (found := self._items.find(first, last)):
            self._remove_items(*found)
        else:
            raise ValueError(f"{self._name(first, last)} is not whole statements or items")

    def insert_lines(self, first: int, stop: int, side: int, text: str) -> None:
        statement = self._whole_statements(first, stop)[0 if side < 0 else -1]
        code = scanning.table_of(text, self._table.dialect)
        for fault in code.diagnostics():
            if fault.code != faults.BAD_DEDENT:
                raise ValueError(f"the new lines have a fault: {fault.message}")
        self._anchor(statement)
        self._plan.lines.append(Lines(statement, side, Outline(code)))

    def indent(self, first: int, stop: int, levels: int) -> None:
        statements = self._whole_statements(first, stop)
        move = self._plan.indenting.planned(statements[0], statements[-1], levels)
        if levels:
            self._anchor(move.first)
            if move.last.shares_line:
                self._plan.split.add(move.last)
            self._plan.indenting.moves[move.first, move.last] = move

    def splices(self) -> list[Splice]:
        own = self._changes.pieces()
        pieces = [Piece(start, low, OWN, end, text) for start, low, end, text in own]
        pieces += (self._plan.piece(*splice) for splice in self._items.splices())
        splices = merged(pieces + self._plan.pieces())
        self._end_last_line(splices)
        if self._plan.indenting.moves:
            self._check_moves(splices)
        return splices

    def _whole_statements(self, first: int, stop: int) -> list[Statement]:
        first, last = self._outline.trimmed(first, stop)
        statements = self._statements.find(first, last) if first <= last else []
        if not statements or statements[0].number < 0:
            raise ValueError(f"{self._name(first, last)} is not whole statements")
        return statements

    def _remove_statements(self, statements: list[Statement]) -> None:
        first, last = statements[0], statements[-1]
        stop = last.last if last.shares_line else last.newline
        if first.shares_line:
            self._claim_tokens(first.first, stop)
        else:
            start, low = self._plan.row(first)
            self._claim(start, low + 1, stop)
        for statement, following in zip(statements, [*statements[1:], last], strict=True):
            end = self._outline.ends[statement.newline]
            if following.line_first != statement.line_first:  # the lines between them go too
                end = self._plan.row(following)[0]
            self._plan.removed[statement] = end

    def _remove_items(self, items: ItemList, numbers: range) -> None:
        first, last = items.items[numbers[0]][0], items.items[numbers[-1]][1]
        if objection := items.objection(len(set(numbers) - items.removed)):
            raise ValueError(f"cannot remove {self._name(first, last)}: {objection}")
        self._claim_tokens(first, last)
        items.removed.update(numbers)

    def _claim_tokens(self, first: int, last: int) -> None:
        start = self._outline.starts[first]
        self._claim(start, place(start, first, ITSELF), last)

    def _claim(self, start: int, low: int, last: int) -> None:
        end = self._outline.ends[last]
        self._changes.reserve(low, place(end, last, ITSELF), start, end)

    def _anchor(self, statement: Statement) -> None:
        """Claim the place before a statement, which is taken if what holds the statement is."""
        self._plan.indenting.lead(statement)  # raises for one that has no plain indentation
        start, low = self._plan.row(statement)
        if statement.shares_line:
            start = self._outline.starts[statement.first]
            low = place(start, statement.first, BEFORE)
        self._changes.reserve(low, low, start, start)
        if statement.shares_line:
            self._plan.split.add(statement)

    def _end_last_line(self, splices: list[Splice]) -> None:
        """Where the source has no final line end, lines after its last still need one between."""
        source, newline = self._outline.source, self._table.newline()
        if source.endswith(("\r", "\n")):
            return
        size = len(source)
        added = [
            number
            for number, (start, _, text) in enumerate(splices)
            if start == size and text.endswith(newline)
        ]
        if added:
            before = applied(source, splices[: added[0]])
            if before.lstrip("\ufeff") and not before.endswith(("\r", "\n")):
                splices[added[0]] = size, size, newline + splices[added[0]][2]
            splices[added[-1]] = size, size, splices[added[-1]][2].removesuffix(newline)

    def _check_moves(self, splices: list[Splice]) -> None:
        """An indent needs a header, which another call may bring. So only now can it be judged."""
        for move in self._plan.indenting.moves.values():
            if self._plan.strands_what_follows(move):
                name = self._name(move.first.first, move.last.last)
                raise ValueError(f"{name} cannot go outward, as what follows it stays in the block")
        result = scanning.table_of(applied(self._outline.source, splices), self._table.dialect)
        if _is_sound(self._table) and not _is_sound(result):
            raise ValueError("after these indents, a block has no header or is out of line")

    def _name(self, first: int, last: int) -> str:
        start = self._outline.starts[min(first, len(self._outline.kinds) - 1)]
        return f"the code at {self._changes.describe(start, max(self._outline.ends[last], start))}"


def _is_sound(table: Table) -> bool:
    return not table.diagnostics() and blocks_follow_headers(table, False)
