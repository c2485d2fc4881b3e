"""Whether a prompt should ask for another line."""

from toklex._language import kinds, roles
from toklex._language.dialects import Dialect
from toklex._native import primitives
from toklex._native.marks import shared
from toklex._native.primitives import Bytes
from toklex._scanner import source as scanner
from toklex._table import token
from toklex._table.table import Table


def is_incomplete(table: Table, dialect: Dialect, interactive: bool, ipython: bool) -> bool:
    if table.faults:
        return False
    is_ended: bool = table.source.endswith(("\r", "\n"))
    lines = table.source if is_ended else table.source + "\n"
    scan = scanner.scan_beginning(lines, table.bom_size, dialect, ipython)
    if scan.faults or (scan.first_prompt >= 0 and not ipython):
        return False
    if scan.window.is_carrying:
        primitives.append(scan.spans, kinds.STRING, scan.window.carry_start, len(lines))
    primitives.append(scan.spans, kinds.ENDMARKER, len(lines), len(lines))
    table.fill(lines, dialect, table.bom_size, primitives.freeze(scan.spans))

    if not blocks_follow_headers(table, ipython):
        return False
    if scan.window.is_carrying or scan.line.is_joined or scan.brackets.depth or _lacks_body(table):
        return True
    return interactive and _prompt_waits(table, is_ended)


@shared
def blocks_follow_headers(table: Table, may_start_indented: bool) -> bool:
    """Is each line indented if, and only if, the last one ends in a colon?"""
    marks: Bytes = primitives.view_bytes(table.marks())
    last: int = -1
    is_indented: bool = False
    starts_line: bool = True
    for index in range(table.count):
        kind = table.kinds[index]
        if kind in kinds.NOT_CODE:
            starts_line |= kind == kinds.NEWLINE
            is_indented |= kind == kinds.INDENT
        elif marks[index] or not starts_line:  # a prompt is neither
            is_owed: bool = last >= 0 and table.kinds[last] == kinds.COLON
            if starts_line and is_indented != is_owed and not (last < 0 and may_start_indented):
                return False
            last, starts_line, is_indented = index, False, False
    return True


def _lacks_body(table: Table) -> bool:
    """Is the last thing a header's own colon, or a decorator?"""
    marks = table.marks().rstrip(b"\0")
    return len(marks) > 0 and marks[-1] in (roles.ENDS_HEADER, roles.STARTS_DECORATOR)


def _prompt_waits(table: Table, is_ended: bool) -> bool:
    """It takes one statement. A compound one goes on to a blank line, and a `try` past that."""
    marks: Bytes = primitives.view_bytes(table.marks())
    level = 0
    try_level: int = -1  # of the outermost `try` that has no other clause yet
    is_compound: bool = False
    for index in range(table.count):
        level += (table.kinds[index] == kinds.INDENT) - (table.kinds[index] == kinds.DEDENT)
        if marks[index] in (roles.UNMARKED, roles.ENDS_HEADER):
            continue
        word = token.string_at(table, index)
        if not is_compound and marks[index] == roles.STARTS_SIMPLE:
            return table.kinds[index] == kinds.MAGIC and word.startswith("%%") and not is_ended
        if table.kinds[index - 1] in kinds.LAYOUT if index else True:
            if is_compound and not level and marks[index] == roles.STARTS_SIMPLE:
                return False
            try_level = -1 if level <= try_level else try_level
            try_level = level if word == "try" and try_level < 0 else try_level
        is_compound = True
    return is_compound and (try_level >= 0 or not is_ended)
