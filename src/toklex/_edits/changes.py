"""Changes to a table's source, of which no two overlap."""

from toklex._edits.claims import Change, Claims
from toklex._language import kinds
from toklex._native import objects
from toklex._native.marks import acyclic, shared
from toklex._table.table import Table

# Offsets alone cannot order changes: an empty token has a place before it, itself and one after
# it, all at one offset. So a place counts 2 for each character and 4 for each token before it,
# and then one of these.
BEFORE, ITSELF, AFTER = range(3)


@shared
def place(offset: int, index: int, side: int) -> int:
    return 2 * offset + 4 * index + side


@shared
@acyclic
class Changes:
    table: Table
    count: int = 0
    _claims: Claims

    def __init__(self, table: Table) -> None:
        self.table = table
        self._claims = Claims()

    def replace(self, first: int, stop: int, text: str) -> None:
        if first == stop:  # an empty slice is the place before a token
            self.insert_before(first, text)
            return
        start, end = self.table.starts[first], self.table.ends[stop - 1]
        low, high = place(start, first, ITSELF), place(end, stop - 1, ITSELF)
        self._add(Change(low, high, start, end, text))

    def delete_with_prefix(self, first: int, stop: int) -> None:
        """A row's indentation is an INDENT's text or a DEDENT's prefix. Take only the first's."""
        table = self.table
        if first == stop:
            return
        last = stop - 1
        while last >= first and table.kinds[last] in (kinds.INDENT, kinds.DEDENT):
            last -= 1
        last = last if last >= first else stop - 1
        while first and table.kinds[first - 1] in (kinds.INDENT, kinds.DEDENT):
            first -= 1
        start, end = max(table.prefix_start(first), table.bom_size), table.ends[last]
        low = place(start, first - 1, AFTER) + 1
        self._add(Change(low, place(end, last, ITSELF), start, end, ""))

    def insert_before(self, index: int, text: str) -> None:
        offset = self.table.start_of(index)
        self._insert(place(offset, index, BEFORE), offset, text)

    def insert_after(self, index: int, text: str) -> None:
        offset = self.table.ends[index]
        self._insert(place(offset, index, AFTER), offset, text)

    def replace_span(self, start: int, end: int, text: str) -> None:
        if not 0 <= start <= end <= len(self.table.source):
            size = len(self.table.source)
            raise ValueError(f"there is no span {start}-{end}: the source ends at {size}")
        if start < end:
            self._add(Change(self._place_of(start), self._place_of(end - 1), start, end, text))
            return
        index = min(self.table.first_ending_after(start), self.table.count - 1)
        if self.table.starts[index] == start:
            self.insert_before(index, text)
        else:
            self._insert(self._place_of(start) - 1, start, text)

    @shared
    def reserve(self, low: int, high: int, start: int, end: int) -> None:
        """Claim a span, or a place, whose text is worked out later."""
        change = Change(low, high, start, end, None)
        change.only_inserts = low == high
        self._add(change)

    @shared
    def has_changed(self, index: int) -> bool:
        """Is a token replaced, or removed?"""
        own = place(self.table.starts[index], index, ITSELF)
        return self._claims.rival(Change(own, own, 0, 0, None)) is not None

    @shared
    def pieces(self) -> list[tuple[int, int, int, str]]:
        """Return the start, place, end and text of each change that has its text, in order."""
        pieces = []
        change: Change
        for run in self._claims.runs:
            for change in run:
                if change.text is not None:
                    pieces.append((change.start, change.low, change.end, change.text))
        return pieces

    def splices(self) -> list[tuple[int, int, str]]:
        return [(start, end, text) for start, _, end, text in self.pieces()]

    def _place_of(self, offset: int) -> int:
        """Return the place of a character."""
        index = self.table.first_ending_after(offset)
        is_prefix: bool = offset < self.table.starts[index]
        return place(offset, index, BEFORE - 1 if is_prefix else ITSELF + 1)

    def _insert(self, at: int, offset: int, text: str) -> None:
        change = Change(at, at, offset, offset, text)
        change.only_inserts = True
        self._add(change)

    def _add(self, change: Change) -> None:
        rival = self._claims.rival(change)
        if rival is not None:
            ours = self.describe(change.start, change.end)
            theirs = self.describe(rival.start, rival.end)
            raise ValueError(f"the edit at {ours} overlaps the one at {theirs}")
        self._claims.add(change)
        self.count += 1

    @shared
    def describe(self, start: int, end: int) -> str:
        offsets = sorted({start, end})
        return "-".join(["{}:{}".format(*self.table.rows().position(each)) for each in offsets])


@shared
def applied(source: str, splices: list[tuple[int, int, str]]) -> str:
    parts = []
    done: int = 0
    for start, end, text in splices:
        parts.append(objects.slice_of(source, done, start))
        parts.append(text)
        done = end
    parts.append(source[done:])
    return "".join(parts)
