"""Changes, kept in order, so that an overlap is found without a search of them all."""

from toklex._native.marks import acyclic

_RUN = 512  # one sorted list would take quadratic time to fill from the back


@acyclic
class Change:
    """`text` takes the place of the source from `start` to `end`. It claims `low` to `high`."""

    low: int
    high: int
    only_inserts: bool
    start: int
    end: int
    text: str | None  # None if it is worked out later

    def __init__(self, low: int, high: int, start: int, end: int, text: str | None) -> None:
        self.low = low
        self.high = high
        self.only_inserts = False
        self.start = start
        self.end = end
        self.text = text


@acyclic
class Claims:
    runs: list[list[Change]]
    _firsts: list[Change]  # of each run
    _highest: int = -3  # below every place

    def __init__(self) -> None:
        self.runs, self._firsts = [], []

    def rival(self, change: Change) -> Change | None:
        """Return an earlier change that claims any of the same. Insertions can share a place."""
        if change.low > self._highest:
            return None
        number = _count_up_to(self._firsts, change.high) - 1
        if number < 0:
            return None
        run: list[Change] = self.runs[number]
        last: Change = run[_count_up_to(run, change.high) - 1]
        is_apart: bool = last.high < change.low or (change.only_inserts and last.only_inserts)
        return None if is_apart else last

    def add(self, change: Change) -> None:
        if change.low > self._highest and (not self.runs or len(self.runs[-1]) >= _RUN):
            self.runs.append([change])
            self._firsts.append(change)
        elif change.low > self._highest:
            self.runs[-1].append(change)
        else:
            self._insert(change)
        self._highest = max(self._highest, change.high)

    def _insert(self, change: Change) -> None:
        number = max(_count_up_to(self._firsts, change.low) - 1, 0)
        run: list[Change] = self.runs[number]
        run.insert(_count_up_to(run, change.low), change)
        self._firsts[number] = run[0]
        if len(run) > _RUN:
            self.runs[number : number + 1] = run[: _RUN // 2], run[_RUN // 2 :]
            self._firsts.insert(number + 1, run[_RUN // 2])


def _count_up_to(changes: list[Change], place: int) -> int:
    low, high = 0, len(changes)
    while low < high:
        middle: Change = changes[(low + high) // 2]
        if middle.low <= place:
            low = (low + high) // 2 + 1
        else:
            high = (low + high) // 2
    return low
