"""Whether a prompt should ask for another line."""

from toklex._language import keywords, kinds
from toklex._language.dialects import Dialect
from toklex._native import primitives
from toklex._scanner import names
from toklex._scanner import source as scanner
from toklex._scanner.scan import Scan
from toklex._table.table import Table


def is_incomplete(table: Table, dialect: Dialect) -> bool:
    if table.faults:
        return False
    lines = table.source if table.source.endswith(("\r", "\n")) else table.source + "\n"
    scan = scanner.scan_source(lines, table.bom_size, dialect, True)
    if scan.faults:
        return False
    if scan.window.is_carrying:
        primitives.append(scan.spans, kinds.STRING, 0, 0)

    first = last = -1  # the code of the last statement
    is_over = True
    for index in range(scan.spans.count):
        kind = scan.spans.kinds[index]
        if kind == kinds.NEWLINE:
            is_over = True
        elif kind not in kinds.NOT_CODE:
            if is_over:
                is_indented: bool = index > 0 and scan.spans.kinds[index - 1] == kinds.INDENT
                if is_indented != (last >= 0 and scan.spans.kinds[last] == kinds.COLON):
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


def _keyword(scan: Scan, index: int) -> int:
    if scan.spans.kinds[index] != kinds.NAME:
        return keywords.NO_KEYWORD
    return names.keyword_at(scan.window.chars, scan.spans.starts[index], scan.spans.ends[index])
