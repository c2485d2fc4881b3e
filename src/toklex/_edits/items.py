"""Removing items from bracketed lists."""

from collections.abc import Iterator
from itertools import groupby

from toklex._edits.splices import Splice
from toklex._language import kinds, roles
from toklex._table.outline import Outline, Span


class ItemList:
    def __init__(self, outline: Outline, opener: int) -> None:
        self.outline = outline
        self.opener, self.closer = opener, outline.partners[opener]
        self.items = outline.items(opener) if self.closer >= 0 else []
        self.removed: set[int] = set()

        kind, before = outline.kinds[opener], outline.before(opener)
        is_applied = outline.follows_operand(opener)
        is_named = outline.roles[before] in (roles.FUNCTION, roles.CLASS)
        is_alias = outline.keyword(outline.before(before)) == "type" if before > 0 else False
        self.is_generic = kind == kinds.LSQB and is_applied and (is_named or is_alias)
        if outline.kinds[before] == kinds.RSQB and outline.partners[before] >= 0:
            before = outline.before(outline.partners[before])
        self.is_signature = kind == kinds.LPAR and outline.roles[before] == roles.FUNCTION
        self.is_subscript = kind == kinds.LSQB and is_applied and not self.is_generic
        self.owner = outline.keyword(outline.before(opener)) if kind == kinds.LPAR else ""
        is_bare = kind == kinds.LPAR and not is_applied and self.owner != "import"
        self.words = set(map(outline.keyword, outline.own_tokens(opener + 1, self.closer)))
        has_managers = self.owner == "with" and "as" in self.words
        self.is_tuple = self.is_subscript or (is_bare and not has_managers)

    def objection(self, count: int) -> str:
        """Say why so many more items cannot go, if they cannot."""
        outline = self.outline
        is_call = outline.kinds[self.opener] == kinds.LPAR and outline.follows_operand(self.opener)
        if outline.roles[self.opener] == roles.FIELD:
            return "its bracket is not that of a list"
        if ("for" in self.words and not is_call) or (self.is_tuple and self._comma(0) < 0):
            return "its brackets hold one expression, and not a list"
        if len(self.removed) + count < len(self.items):
            return ""
        ends_header = outline.marks[outline.after(self.closer)] == roles.ENDS_HEADER
        if self.owner == "import" or (self.owner == "with" and ends_header):
            return f"`{self.owner}` needs at least one item"
        return "`{}` is a dict, and no empty set can be written" if self._is_set() else ""

    def splices(self) -> Iterator[Splice]:
        outline, starts, ends = self.outline, self.outline.starts, self.outline.ends
        removed = self.removed | self._idle_markers()
        kept = [number for number in range(len(self.items)) if number not in removed]
        if not kept and (self.is_generic or self.is_subscript):
            yield starts[self.opener], ends[self.closer], "[()]" if self.is_subscript else ""
            return

        gone: set[int] = set()
        for number in removed:
            first, last = self.items[number]
            if self._must_leave_star(number, kept):
                yield starts[first], starts[first], "*"
                yield starts[first], ends[last], ""
            else:
                gone.update(range(first, last + 1), [self._comma(number)])
        if len(self.items) - 1 in removed and self._comma(len(self.items) - 1) < 0:
            gone |= self._lead_to_closer(kept, gone)
        if self.is_tuple and len(kept) == 1:
            gone.discard(self._comma(kept[0]))
            if self._comma(kept[0]) < 0:
                yield ends[self.items[kept[0]][1]], ends[self.items[kept[0]][1]], ","
        for _, run in groupby(enumerate(sorted(gone - {-1})), lambda pair: pair[1] - pair[0]):
            indexes = [index for _, index in run]
            yield *_with_blanks(outline, indexes[0], indexes[-1]), ""

    def _comma(self, number: int) -> int:
        after = self.outline.after(self.items[number][1])
        return after if self.outline.kinds[after] == kinds.COMMA else -1

    def _lead_to_closer(self, kept: list[int], gone: set[int]) -> set[int]:
        """The last item has no comma, so it takes the one before, unless that ends another line."""
        outline = self.outline
        start = self._comma(kept[-1]) if kept else self.opener
        between = [index for index in range(start + 1, self.items[-1][0]) if index not in gone]
        if between and outline.kinds[self.closer - 1] == kinds.NL:
            return set()
        if any(outline.kinds[index] != kinds.NL for index in between):
            return set()
        return {*between, start} - {self.opener}

    def _is_set(self) -> bool:
        outline = self.outline
        if outline.kinds[self.opener] != kinds.LBRACE:
            return False
        first, last = self.items[0]
        own = list(map(outline.text, outline.own_tokens(first, last + 1)))
        return own.count(":") == own.count("lambda") and own[:1] != ["**"]

    def _sign(self, number: int) -> str:
        first, last = self.items[number]
        sign = self.outline.text(first) if self.outline.kinds[first] != kinds.NAME else ""
        return "*args" if sign == "*" and last > first else sign

    def _idle_markers(self) -> set[int]:
        """A `/` with nothing before it goes too, and so does a `*` with no name after it."""
        if not self.is_signature:
            return set()
        kept = [number for number in range(len(self.items)) if number not in self.removed]
        signs = [*map(self._sign, kept), "**"]
        return {
            number
            for place, number in enumerate(kept)
            if (signs[place] == "/" and not place) or (signs[place] == "*" and signs[place + 1])
        }

    def _must_leave_star(self, number: int, kept: list[int]) -> bool:
        """Without `*args`, the parameters after it would no longer be keyword-only."""
        is_starred = self.is_signature and self._sign(number) == "*args"
        return is_starred and any(later > number and not self._sign(later) for later in kept)


def _with_blanks(outline: Outline, first: int, last: int) -> Span:
    """Return the offsets of some tokens with the blanks, or the lines, that they leave needless."""
    starts_row = outline.kinds[first - 1] == kinds.NL
    line_end = last + 1 + (outline.kinds[last + 1] == kinds.COMMENT)
    ends_row = outline.kinds[line_end] == kinds.NL
    if starts_row and ends_row:
        return outline.ends[first - 1], outline.ends[line_end]
    if ends_row or (outline.kinds[last + 1] in kinds.CLOSERS and not starts_row):
        return outline.ends[first - 1], outline.ends[last]
    return outline.starts[first], outline.starts[last + 1]


class Items:
    def __init__(self, outline: Outline) -> None:
        self.outline = outline
        self._lists: dict[int, ItemList] = {}
        self._by_first: dict[int, tuple[ItemList, int]] = {}
        self._passed: set[int] = set()  # tokens whose list, if they have one, is known

    def find(self, first: int, last: int) -> tuple[ItemList, range] | None:
        """Return the list, and the numbers in it, of the items that are just these tokens."""
        outline = self.outline
        before = outline.before(last)
        ends_in_one_comma = outline.kinds[last] == kinds.COMMA != outline.kinds[before]
        if ends_in_one_comma and (found := self.find(first, before)):
            return found
        is_pair = outline.kinds[first] == kinds.LPAR and outline.partners[first] == last
        if is_pair and outline.follows_operand(first):
            # `ast` gives the generator in `f(a for a in b)` the call's own parentheses.
            inside = list(outline.own_tokens(first + 1, last))
            return self.find(inside[0], before) if "for" in map(outline.keyword, inside) else None
        return self._find(*outline.with_parentheses(first, last)) if first <= last else None

    def splices(self) -> Iterator[Splice]:
        for items in self._lists.values():
            if items.removed:
                yield from items.splices()

    def _find(self, first: int, last: int) -> tuple[ItemList, range] | None:
        if first not in self._by_first:
            self._learn_list_around(first)
        if first not in self._by_first:
            return None
        items, number = self._by_first[first]
        stop = number
        while stop < len(items.items) and items.items[stop][1] <= last:
            stop += 1
        is_whole = stop > number and items.items[stop - 1][1] == last
        return (items, range(number, stop)) if is_whole else None

    def _learn_list_around(self, index: int) -> None:
        outline = self.outline
        index = outline.before(index)
        while outline.kinds[index] not in (*kinds.OPENERS, *kinds.LAYOUT):
            if index in self._passed:
                return
            self._passed.add(index)
            partner = outline.partners[index]
            index = outline.before(partner if 0 <= partner < index else index)
        if outline.kinds[index] in kinds.OPENERS and index not in self._lists:
            items = self._lists[index] = ItemList(outline, index)
            for number, (first, _) in enumerate(items.items):
                self._by_first[first] = items, number
