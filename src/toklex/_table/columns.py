"""A source, and its tokens as columns of integers."""

from toklex._language import kinds
from toklex._language.dialects import Dialect
from toklex._native import primitives
from toklex._native.marks import acyclic, shared
from toklex._native.primitives import Bytes, FrozenInts


@shared
@acyclic
class Columns:
    source: str
    dialect: Dialect
    bom_size: int = 0  # decoding takes the BOM off bytes, so only text can still have one
    count: int = 0
    memory: tuple[bytes, bytes, bytes]  # of the next three
    kinds: Bytes
    starts: FrozenInts
    ends: FrozenInts

    def fill(
        self, source: str, dialect: Dialect, bom_size: int, memory: tuple[bytes, bytes, bytes]
    ) -> None:
        self.source = source
        self.dialect = dialect
        self.bom_size = bom_size
        self.memory = memory
        self.count = len(memory[0])
        self.kinds = primitives.view_bytes(memory[0])
        self.starts = primitives.view_ints(memory[1])
        self.ends = primitives.view_ints(memory[2])

    @shared
    def first_ending_after(self, offset: int) -> int:
        return primitives.first_above(self.ends, 0, self.count, offset)

    def prefix_start(self, index: int) -> int:
        return self.ends[index - 1] if index else 0

    def in_last_row(self, index: int) -> int:
        """Return an offset in the row where a token ends. A line end ends in its own row."""
        return self.starts[index] if self.kinds[index] in kinds.LINE_ENDS else self.ends[index]

    def start_of(self, index: int) -> int:
        """Return where a token starts. The place after the last is the end of the source."""
        return self.starts[index] if index < self.count else len(self.source)

    def end_of(self, first: int, stop: int) -> int:
        return self.ends[stop - 1] if stop > first else self.start_of(first)
