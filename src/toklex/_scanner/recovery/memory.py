"""What recovery remembers of earlier faults."""

from toklex._native.marks import acyclic
from toklex._scanner.state.literals import FString

_RESCANS = 16  # how many times over the source may be scanned again, so that time stays linear


@acyclic
class Checkpoint:
    """The place to end a replacement field if it turns out never to close."""

    fstring: FString
    word_start: int  # in f"{b", the `b` looks like a prefix
    pos: int
    token_count: int
    fault_count: int
    unpaired_count: int = 0
    explained_before: int = 0

    def __init__(
        self, fstring: FString, word_start: int, pos: int, tokens: int, faults: int
    ) -> None:
        self.fstring = fstring
        self.word_start = word_start
        self.pos = pos
        self.token_count = tokens
        self.fault_count = faults


@acyclic
class Recovery:
    explained_before: int = 0  # a fault already explains brackets left open before this offset
    unpaired: list[int]  # the offsets of brackets with no partner, where nesting does not show it
    checkpoints: list[Checkpoint]  # of the open f-strings that have one, the outermost first
    _openers_in_strings: int = 0  # how many an unclosed string took, whose closers are to come
    _openers_column: int = 0  # that of the statement with that string
    conflicts_end: int = 0  # markers before this offset are dealt with
    in_conflict: bool = False
    _deep_statement: int = -1  # the first bracket of the last statement that nested too deep
    _rescan_budget: int = 0

    def __init__(self, size: int) -> None:
        self.unpaired = []
        self.checkpoints = []
        self._rescan_budget = _RESCANS * size + 4096

    def explain_before(self, offset: int) -> None:
        self.explained_before = offset

    def leave_unpaired(self, offset: int) -> None:
        self.unpaired.append(offset)

    def expect_closers(self, count: int, column: int) -> None:
        self._openers_in_strings = count
        self._openers_column = column

    def expect_another_closer(self, column: int) -> None:
        self.expect_closers(self._openers_in_strings + 1, column)

    def enter_statement(self, column: int) -> None:
        """After `x = 'smile :(`, a surplus `)` in a later statement is a fault of its own."""
        if column <= self._openers_column:
            self._openers_in_strings = 0

    def pass_conflict_marker(self, end: int, in_conflict: bool) -> None:
        self.conflicts_end = end
        self.in_conflict = in_conflict

    def take_expected_closer(self) -> bool:
        if not self._openers_in_strings:
            return False
        self._openers_in_strings -= 1
        return True

    def is_first_deep_bracket(self, statement: int) -> bool:
        is_first: bool = statement != self._deep_statement
        self._deep_statement = statement
        return is_first

    def checkpoint_of(self, fstring: FString) -> Checkpoint | None:
        if not self.checkpoints:
            return None
        last: Checkpoint = self.checkpoints[-1]
        return last if last.fstring is fstring else None

    def add_checkpoint(self, checkpoint: Checkpoint) -> None:
        checkpoint.unpaired_count = len(self.unpaired)
        checkpoint.explained_before = self.explained_before
        self.checkpoints.append(checkpoint)

    def drop_checkpoint(self, fstring: FString) -> None:
        if self.checkpoint_of(fstring) is not None:
            self.checkpoints.pop()

    def may_rescan(self) -> bool:
        return self._rescan_budget >= 0

    def rewind(self, checkpoint: Checkpoint, reached: int) -> None:
        self._rescan_budget -= reached - checkpoint.pos
        self.explained_before = checkpoint.explained_before
        del self.unpaired[checkpoint.unpaired_count :]
