"""A table's columns as Python sees them, with the questions about structure that cold code asks."""

from collections.abc import Iterator

from toklex._language import kinds, roles
from toklex._table.table import Table

_ENDINGS = (*kinds.CLOSERS, *kinds.ENDS)
_OPERANDS = (*_ENDINGS, kinds.STRING, kinds.NUMBER, kinds.ELLIPSIS)

Span = tuple[int, int]  # the first token and the last


class Outline:
    def __init__(self, table: Table) -> None:
        self.source = table.source
        self.kinds = table.memory[0]
        self.starts, self.ends = (memoryview(column).cast("i") for column in table.memory[1:])
        self.partners = memoryview(table.partner_column()).cast("i")
        self.roles, self.marks = table.roles(), table.marks()

    def text(self, index: int) -> str:
        return self.source[self.starts[index] : self.ends[index]]

    def keyword(self, index: int) -> str:
        return self.text(index) if index >= 0 and self.roles[index] == roles.KEYWORD else ""

    def before(self, index: int) -> int:
        """Return the token before, past comments and NL. Before the first, it is the ENDMARKER."""
        index -= 1
        while self.kinds[index] in (kinds.NL, kinds.COMMENT):
            index -= 1
        return index

    def after(self, index: int) -> int:
        index = min(index + 1, len(self.kinds) - 1)
        while self.kinds[index] in (kinds.NL, kinds.COMMENT):
            index += 1
        return index

    def trimmed(self, first: int, stop: int) -> Span:
        """Return a slice less the layout at its ends. If it has no code, the last is the lower."""
        last = stop - 1
        while first <= last and self.kinds[first] in kinds.NOT_CODE:
            first += 1
        while first <= last and self.kinds[last] in kinds.NOT_CODE:
            last -= 1
        return first, last

    def follows_operand(self, opener: int) -> bool:
        """Is this the bracket of a call, a subscript or a definition?"""
        before = self.before(opener)
        if self.kinds[before] == kinds.NAME:
            return self.roles[before] != roles.KEYWORD
        return self.kinds[before] in _OPERANDS and self.roles[before] != roles.FIELD

    def with_parentheses(self, first: int, last: int) -> Span:
        """Add the parentheses that only group."""
        while True:
            opener, closer = self.before(first), self.after(last)
            if self.kinds[opener] != kinds.LPAR or self.partners[opener] != closer:
                return first, last
            if self.follows_operand(opener) or self.keyword(self.before(opener)) == "import":
                return first, last
            first, last = opener, closer

    def balanced(self, first: int, last: int) -> Span:
        """Widen a span until it has both ends of each of its brackets."""
        brackets = (
            i for i in range(first, last + 1) if kinds.LPAR <= self.kinds[i] <= kinds.RBRACE
        )
        ends = [first, last, *(self.partners[i] for i in brackets if self.partners[i] >= 0)]
        return min(ends), max(ends)

    def own_tokens(self, first: int, stop: int) -> Iterator[int]:
        """Yield the tokens of a slice, less all of each bracket pair or f-string but its start."""
        while first < stop and self.kinds[first] not in (kinds.NEWLINE, kinds.ENDMARKER):
            if self.kinds[first] not in (kinds.NL, kinds.COMMENT):
                yield first
            first = max(first, self.partners[first]) + 1

    def items(self, opener: int) -> list[Span]:
        """Return what lies between a bracket's own commas: not a lambda's or a `for`'s."""
        closer = self.partners[opener]
        found = []
        first, last, lambdas, is_one = opener + 1, opener, 0, False
        for index in self.own_tokens(first, len(self.kinds) if closer < 0 else closer):
            keyword = self.keyword(index)
            is_one = is_one or keyword in ("for", "yield")
            lambdas += (keyword == "lambda") - (lambdas > 0 and self.kinds[index] == kinds.COLON)
            if self.roles[index] == roles.FIELD or (closer < 0 and self.kinds[index] in _ENDINGS):
                break
            if self.kinds[index] == kinds.COMMA and not lambdas and not is_one:
                found.append(self.trimmed(first, index))
                first = index + 1
            else:
                last = max(index, self.partners[index])
        return [*found, self.trimmed(first, last + 1)] if last >= first else found
