"""The statements of a source, found from its tokens' marks."""

from dataclasses import dataclass, field

from toklex._language import kinds, roles
from toklex._table.outline import Outline

LATER_CLAUSES = ("elif", "else", "except", "finally", "case")


@dataclass(eq=False)
class Block:
    parent: "Block | None"
    colon: int = -1  # of its header
    is_inline: bool = False  # as in `if a: b`
    statements: "list[Statement]" = field(default_factory=list)


@dataclass(eq=False)
class Statement:
    block: Block
    number: int  # its place in the block; -1 for an `elif`, which `ast` takes for a statement too
    first: int  # with its decorators
    last: int  # its last token of code
    line_first: int  # the first token of the line on which it starts
    newline: int = -1  # the NEWLINE of the line on which it ends
    shares_line: bool = False


class Statements:
    def __init__(self, outline: Outline) -> None:
        self.outline = outline
        self._by_first: dict[int, Statement] = {}
        self._block = Block(None)
        self._open: list[list[Statement]] = [[]]  # for each level, a statement and its `elif`s
        self._is_decorated = False
        self._last_code = self._newline = self._colon = -1
        line: list[int] = []
        for index, kind in enumerate(outline.kinds):
            if outline.marks[index]:
                line.append(index)
            if kind in (kinds.NEWLINE, kinds.ENDMARKER) and line:
                self._add_line(line, index)
                line = []
            elif kind == kinds.INDENT:
                self._block = Block(self._block, self._colon)
                self._open.append([])
            elif kind == kinds.DEDENT and self._block.parent is not None:
                self._close()
                self._open.pop()
                self._block = self._block.parent
        self._close()

    def find(self, first: int, last: int) -> list[Statement]:
        """Return the statements of one block that are just these tokens, or none."""
        if self.outline.kinds[last] == kinds.SEMI:
            last = self.outline.before(last)
        statement = self._by_first.get(first)
        if statement is None or statement.last >= last or statement.number < 0:
            return [statement] if statement is not None and statement.last == last else []
        siblings = statement.block.statements
        stop = statement.number
        while stop < len(siblings) and siblings[stop].last <= last:
            stop += 1
        return siblings[statement.number : stop] if siblings[stop - 1].last == last else []

    def _add_line(self, marked: list[int], newline: int) -> None:
        outline, first = self.outline, marked[0]
        block, mark = self._block, outline.marks[first]
        if mark == roles.STARTS_SIMPLE:
            self._close()
        else:
            self._add_clause(first)
        self._is_decorated = mark == roles.STARTS_DECORATOR
        self._colon = next((i for i in marked if outline.marks[i] == roles.ENDS_HEADER), -1)
        if mark != roles.STARTS_SIMPLE:
            block = Block(block, self._colon, is_inline=True)
            marked = [index for index in marked if index > self._colon >= 0]

        for start, stop in zip(marked, [*marked[1:], newline], strict=False):
            last = self._last_before(stop)
            statement = Statement(block, len(block.statements), start, last, first, newline)
            statement.shares_line = block.is_inline or len(marked) > 1
            block.statements.append(statement)
            self._by_first[start] = statement
        self._last_code, self._newline = self._last_before(newline), newline

    def _add_clause(self, first: int) -> None:
        keyword, chain, block = self.outline.keyword(first), self._open[-1], self._block
        if self._is_decorated and chain:
            self._by_first[first] = chain[0]
        elif keyword == "elif" and chain:
            chain.append(Statement(block, -1, first, first, first))
            self._by_first[first] = chain[-1]
        elif keyword not in LATER_CLAUSES:
            self._close()
            chain.append(Statement(block, len(block.statements), first, first, first))
            block.statements.append(chain[0])
            self._by_first[first] = chain[0]

    def _close(self) -> None:
        for statement in self._open[-1]:
            statement.last, statement.newline = self._last_code, self._newline
        self._open[-1].clear()

    def _last_before(self, index: int) -> int:
        index = self.outline.before(index)
        while self.outline.kinds[index] == kinds.SEMI:
            index = self.outline.before(index)
        return index
