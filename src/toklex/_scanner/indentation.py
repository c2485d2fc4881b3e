"""Language reference: "Indentation". A statement's column opens a block, or closes some."""

from toklex._language import faults, kinds, limits
from toklex._native import primitives
from toklex._scanner.scan import Scan


def measure(scan: Scan, start: int) -> int:
    """Measure the indentation of the line that begins at `start`, and return where it ends."""
    is_indented: bool = scan.window.chars[start] == " "
    pos = primitives.skip(scan.window.text, start, " - ") if is_indented else start
    if scan.window.chars[pos] not in "\t\f\\" and not scan.line.pinned_column:
        scan.line.measure_spaces(start, pos)
        return pos
    pos = scan.line.measure(scan.window, start, not scan.dialect.tokenize_is_regex)
    if scan.window.chars[pos] == "\\":
        scan.meet_backslash_in_indentation(start, pos)
    return pos


def enter_statement(scan: Scan, pos: int) -> None:
    """Add the INDENT or the DEDENTs for the statement whose first token is at `pos`."""
    column, width = scan.line.column, scan.line.width
    if column == scan.levels.column and width == scan.levels.width and not scan.levels.is_disturbed:
        return

    code: str | None = None
    if column > scan.levels.column:
        depth = scan.levels.depth + 1
        if depth == limits.MOST_INDENTS + 1:
            code = faults.DEEP_INDENTATION
        elif width <= scan.levels.width:
            code = faults.MIXED_TABS
    elif column < scan.levels.column and scan.excuses_dedent(pos):
        return
    else:
        depth = scan.levels.depth_of(column)
        if column != scan.levels.column_at(depth):
            code = faults.BAD_DEDENT
        elif width != scan.levels.width_at(depth):
            code = faults.MIXED_TABS

    if code is None and not scan.levels.is_disturbed:
        change_level(scan, depth, pos)
    else:
        scan.meet_odd_indentation(code, depth, pos)


def change_level(scan: Scan, depth: int, pos: int) -> None:
    add_tokens(scan, depth - scan.levels.depth, pos)
    scan.levels.move(depth, scan.line.column, scan.line.width)


def add_tokens(scan: Scan, steps: int, pos: int) -> None:
    if steps > 0:
        primitives.append(scan.spans, kinds.INDENT, scan.line.start, pos)
    for _ in range(-steps):
        primitives.append(scan.spans, kinds.DEDENT, pos, pos)
