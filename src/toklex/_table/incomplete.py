"""Whether a prompt should ask for another line."""

from toklex._language import keywords, kinds
from toklex._language.dialects import Dialect
from toklex._native import primitives
from toklex._scanner import names
from toklex._scanner import source as scanner
from toklex._scanner.scan import Scan
from toklex._table.table import Table


def is_incomplete(table: Table, dialect: Dialect, ipython: bool) -> bool:
    if table.faults:
        return False
    lines = table.source if table.source.endswith(("\r", "\n")) else table.source + "\n"
    scan = scanner.scan_beginning(lines, table.bom_size, dialect, ipython)
    if scan.faults or (scan.first_prompt >= 0 and not ipython):
        return False
    if scan.window.is_carrying:
        primitives.append(scan.spans, kinds.STRING, 0, 0)

    first = last = -1  # the code of the last statement
    is_over = True
    for index in range(scan.spans.count):
        kind = scan.spans.kinds[index]
        if kind == kinds.NEWLINE:
            is_over = True
        elif kind not in kinds.NOT_CODE and not _is_prompt(scan, index):
            if is_over:
                is_indented: bool = index > 0 and scan.spans.kinds[index - 1] == kinds.INDENT
                is_owed: bool = last >= 0 and scan.spans.kinds[last] == kinds.COLON
                if is_indented != is_owed and not (ipython and last < 0):  # IPython dedents a cell
                    return False
                first, is_over = index, False
            last = index
    if scan.window.is_carrying or scan.line.is_joined or scan.brackets.depth:
        return True
    return first >= 0 and (scan.spans.kinds[first] == kinds.AT or _is_header(scan, first, last))


def _is_header(scan: Scan, first: int, last: int) -> bool:
    """Is this a compound statement whose own colon is the last thing on the line?"""
    keyword = _keyword(scan, first)
    is_soft: bool = keyword in (keywords.MATCH, keywords.CASE) and last - first > 1
    if keyword not in keywords.HEADERS and not is_soft:
        return False
    depth = lambdas = 0
    for index in range(first, last + 1):
        kind = scan.spans.kinds[index]
        depth += (kind in kinds.OPENERS) - (kind in kinds.CLOSERS)
        if not depth and _keyword(scan, index) == keywords.LAMBDA:
            lambdas += 1
        elif not depth and kind == kinds.COLON:
            if not lambdas:
                return index == last
            lambdas -= 1
    return False


def _is_prompt(scan: Scan, index: int) -> bool:
    return (
        scan.spans.kinds[index] == kinds.MAGIC
        and scan.window.chars[scan.spans.starts[index]] in ">.I["
        and scan.window.chars[scan.spans.ends[index] - 1] != "?"
    )


def _keyword(scan: Scan, index: int) -> int:
    if scan.spans.kinds[index] != kinds.NAME:
        return keywords.NO_KEYWORD
    return names.keyword_at(scan.window.chars, scan.spans.starts[index], scan.spans.ends[index])
