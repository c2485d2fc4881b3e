"""Changes to a table's source, of which no two overlap."""

from toklex._edits.claims import Change, Claims
from toklex._language import kinds
from toklex._native import objects
from toklex._native.marks import acyclic
from toklex._table.table import Table

# Offsets alone cannot order changes: an empty token has a place before it, itself and one after
# it, all at one offset. So a place counts 2 for each character and 4 for each token before it,
# and then one of these.
_BEFORE, _ITSELF, _AFTER = range(3)


def _place(offset: int, index: int, side: int) -> int:
    return 2 * offset + 4 * index + side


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
        low, high = _place(start, first, _ITSELF), _place(end, stop - 1, _ITSELF)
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
        low = _place(start, first - 1, _AFTER) + 1
        self._add(Change(low, _place(end, last, _ITSELF), start, end, ""))

    def insert_before(self, index: int, text: str) -> None:
        offset = self.table.start_of(index)
        self._insert(_place(offset, index, _BEFORE), offset, text)

    def insert_after(self, index: int, text: str) -> None:
        offset = self.table.ends[index]
        self._insert(_place(offset, index, _AFTER), offset, text)

    def text(self) -> str:
        source = self.table.source
        parts = []
        done = 0
        change: Change
        for run in self._claims.runs:
            for change in run:
                parts.append(objects.slice_of(source, done, change.start))
                parts.append(change.text)
                done = change.end
        parts.append(source[done:])
        return "".join(parts)

    def splices(self) -> list[tuple[int, int, str]]:
        splices = []
        change: Change
        for run in self._claims.runs:
            for change in run:
                splices.append((change.start, change.end, change.text))
        return splices

    def _insert(self, place: int, offset: int, text: str) -> None:
        change = Change(place, place, offset, offset, text)
        change.only_inserts = True
        self._add(change)

    def _add(self, change: Change) -> None:
        rival = self._claims.rival(change)
        if rival is not None:
            ours, theirs = self._describe(change), self._describe(rival)
            raise ValueError(f"the edit at {ours} overlaps the one at {theirs}")
        self._claims.add(change)
        self.count += 1

    def _describe(self, change: Change) -> str:
        offsets = sorted({change.start, change.end})
        return "-".join(["{}:{}".format(*self.table.rows().position(each)) for each in offsets])
