"""Changes, kept in order, so that an overlap is found without a search of them all."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import chain

# The first slot claimed, the order of the call, the last slot, whether it only inserts, and then
# the span of source and the text for it.
Change = tuple[int, int, int, bool, int, int, str]

_RUN = 512  # one sorted list would take quadratic time to fill from the back


class Claims:
    def __init__(self) -> None:
        self.count = 0
        self._runs: list[list[Change]] = []
        self._firsts: list[Change] = []
        self._highest = -1

    def __iter__(self) -> Iterator[Change]:
        return chain.from_iterable(self._runs)

    def rival(self, low: int, high: int, inserts: bool) -> Change | None:
        """Return a change that has any of these slots. Insertions can share one."""
        if low > self._highest:
            return None
        number = bisect_left(self._firsts, (high + 1,)) - 1
        if number < 0:
            return None
        run = self._runs[number]
        last = run[bisect_left(run, (high + 1,)) - 1]
        return None if last[2] < low or (inserts and last[3]) else last

    def add(self, low: int, high: int, inserts: bool, start: int, end: int, text: str) -> None:
        change = low, self.count, high, inserts, start, end, text
        self.count += 1
        if not self._runs:
            self._runs.append([change])
            self._firsts.append(change)
        elif low > self._highest and len(self._runs[-1]) < _RUN:
            self._runs[-1].append(change)
        else:
            self._insert(change)
        self._highest = max(self._highest, high)

    def _insert(self, change: Change) -> None:
        number = max(bisect_right(self._firsts, change) - 1, 0)
        run = self._runs[number]
        run.insert(bisect_right(run, change), change)
        self._firsts[number] = run[0]
        if len(run) > _RUN:
            self._runs[number : number + 1] = run[: _RUN // 2], run[_RUN // 2 :]
            self._firsts.insert(number + 1, run[_RUN // 2])
