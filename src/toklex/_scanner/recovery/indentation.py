"""After a line at a wrong column, or a fault that may have hidden some levels."""

from toklex._language import faults, kinds, limits
from toklex._language.faults import Fault
from toklex._native import primitives
from toklex._native.marks import acyclic
from toklex._scanner import indentation
from toklex._scanner.scan import Scan
from toklex._scanner.state.levels import Levels

_NONE = -1
_ANY = -2  # the level opened where lines went unmeasured, so a column short of it is no fault


@acyclic
class Adopting:
    """Moves `levels` so that one shifted line is one fault.

    A level adopts the column and width of a faulty line, but still accepts its former ones.
    """

    levels: Levels
    fault: str | None = None  # what was wrong with the last move
    has_lost_track: bool = False  # a fault may have hidden levels between this line and the last
    _former_columns: list[int]
    _former_widths: list[int]

    def __init__(self, levels: Levels) -> None:
        self.levels = levels
        levels.disturb()
        self._former_columns = [_NONE] * (levels.depth + 1)
        self._former_widths = [_NONE] * (levels.depth + 1)

    def lose_track(self) -> None:
        self.has_lost_track = True

    def would_restore(self, column: int) -> bool:
        return column == self._former_columns[self.levels.depth]

    def reassign_outward(self) -> None:
        """Give the column that the innermost level adopted to the level outside it."""
        levels, depth = self.levels, self.levels.depth - 1
        self._former_columns[depth] = levels.column
        self._former_widths[depth] = levels.width
        levels.move(depth, levels.column_at(depth), levels.width_at(depth))

    def move(self, column: int, width: int, restores: bool) -> int:
        """Go to a line's level. Return 1 for an indent, or minus the number of dedents."""
        before = self.levels.depth
        self.fault = None
        if column > self.levels.column and not restores:
            self._indent(column, width)
        elif column != self.levels.column or width != self.levels.width:
            self._dedent(column, width)
        self.has_lost_track = False
        return self.levels.depth - before

    def _indent(self, column: int, width: int) -> None:
        depth = self.levels.depth
        if depth == limits.MOST_INDENTS:
            self.fault = faults.DEEP_INDENTATION
        elif width <= self.levels.width and not 0 <= self._former_widths[depth] < width:
            self.fault = faults.MIXED_TABS
        self._open(depth + 1, column, width, _ANY if self.has_lost_track else _NONE)

    def _dedent(self, column: int, width: int) -> None:
        levels, formers = self.levels, self._former_columns
        depth = levels.depth
        while depth and column < levels.column_at(depth) and column != formers[depth]:
            depth -= 1
        if column == levels.column_at(depth):
            if width != levels.width_at(depth) and width != self._former_widths[depth]:
                self.fault = faults.MIXED_TABS
        elif column != formers[depth]:
            if depth < levels.depth and formers[depth + 1] == _ANY:
                self._open(depth + 1, column, width, _ANY)
                return
            self.fault = faults.BAD_DEDENT
            depth = min(depth + 1, levels.depth)  # between two levels, it joins the inner
        if column != levels.column_at(depth):
            formers[depth] = levels.column_at(depth)
        if width != levels.width_at(depth):
            self._former_widths[depth] = levels.width_at(depth)
        levels.move(depth, column, width)

    def _open(self, depth: int, column: int, width: int, former_column: int) -> None:
        self.levels.move(depth, column, width)
        self._former_columns[depth:] = [former_column]
        self._former_widths[depth:] = [_NONE]


@acyclic
class Blocks:
    """The indentation of a source in which something has gone wrong.

    Up to 3.11, `tokenize` and the compiler also disagree about a line that starts with a
    backslash. From such a line on, tokens follow the one and faults the other.
    """

    _for_tokens: Adopting
    _for_faults: Adopting
    _shifted_statement: int = -1  # the last statement's first token, if it was a bad dedent

    def __init__(self, levels: Levels) -> None:
        self._for_tokens = self._for_faults = Adopting(levels)

    def lose_track(self) -> None:
        self._for_tokens.lose_track()
        self._for_faults.lose_track()

    def enter_statement(self, scan: Scan, pos: int, reports: bool) -> None:
        if self._shifted_statement >= 0:
            self._reconsider_shift(scan)
        if self._for_faults is not self._for_tokens:
            if scan.window.chars[pos] != "\\":
                _move(scan, self._for_faults, pos, reports)
            reports = False
        indentation.add_tokens(scan, _move(scan, self._for_tokens, pos, reports), pos)
        if self._for_tokens.fault == faults.BAD_DEDENT:
            self._shifted_statement = scan.spans.count

    def check_joined_line(self, scan: Scan, start: int) -> None:
        r"""Measure `  \⏎ a` as the compiler does, and then again as `tokenize` does."""
        if self._for_faults is self._for_tokens:
            levels = Levels()
            for depth in range(scan.levels.depth + 1):
                levels.move(depth, scan.levels.column_at(depth), scan.levels.width_at(depth))
            self._for_faults = Adopting(levels)
        if scan.dialect.joined_indent_is_checked:
            code = scan.line.measure(scan.window, start, scan.dialect.joined_indent_reads_on)
            if scan.window.chars[code] not in "#\r\n" and code < scan.window.size:
                _move(scan, self._for_faults, code, True)
            scan.line.join(False)
            scan.line.measure(scan.window, start, False)

    def _reconsider_shift(self, scan: Scan) -> None:
        """A statement between two levels was in the outer, if this line is its body."""
        first = self._shifted_statement
        self._shifted_statement = -1
        is_body = self._for_tokens.would_restore(scan.line.column) and _follows_colon(scan)
        if scan.levels.depth and is_body:
            self._for_tokens.reassign_outward()
            spans = scan.spans
            primitives.append(spans, kinds.DEDENT, 0, 0)
            for index in range(spans.count - 1, first, -1):
                spans.kinds[index] = spans.kinds[index - 1]
                spans.starts[index] = spans.starts[index - 1]
                spans.ends[index] = spans.ends[index - 1]
            spans.kinds[first] = kinds.DEDENT
            spans.ends[first] = spans.starts[first]


def _move(scan: Scan, adopting: Adopting, pos: int, reports: bool) -> int:
    restores = adopting.would_restore(scan.line.column) and not _follows_colon(scan)
    steps = adopting.move(scan.line.column, scan.line.width, restores)
    if adopting.fault is not None and reports:
        scan.report(Fault(adopting.fault, scan.line.start, pos))
    return steps


def _follows_colon(scan: Scan) -> bool:
    for index in range(scan.spans.count - 1, -1, -1):
        kind = scan.spans.kinds[index]
        if kind not in (kinds.NL, kinds.NEWLINE, kinds.COMMENT):
            return kind == kinds.COLON
    return False
