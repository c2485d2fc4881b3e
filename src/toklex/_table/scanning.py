"""From a source, as text or as bytes, to its table."""

from toklex._language import decoding, faults, kinds, limits
from toklex._language.dialects import Dialect
from toklex._language.faults import Fault
from toklex._native import primitives
from toklex._native.marks import shared
from toklex._native.primitives import Spans
from toklex._scanner import source as scanner
from toklex._table.table import Table, new_table


def decoded(source: object, caller: str) -> Table:
    """Return a table that has its text, and any faults of decoding, but no tokens yet."""
    table = new_table()
    if isinstance(source, str):
        text: str = source if type(source) is str else str.__str__(source)
        table.bom_size = len(text) > 0 and text[0] == "\ufeff"
        if not primitives.is_ascii(text):
            table.faults = decoding.surrogate_faults(text)
    elif isinstance(source, (bytes, bytearray, memoryview)):
        if len(source) > limits.LARGEST:
            limits.check_size(len(source))
        table.data = source if type(source) is bytes else bytes(source)
        text, table.encoding, table.faults = decoding.decode(table.data)
    else:
        hint = ": use lex_file() for a path" if hasattr(source, "__fspath__") else ""
        raise TypeError(f"{caller}() takes str or bytes, not {type(source).__name__}{hint}")
    table.source = text
    return table


def add_tokens(table: Table, dialect: Dialect, split_fstrings: bool, ipython: bool) -> None:
    scan = scanner.scan_source(table.source, table.bom_size, dialect, ipython)
    if not split_fstrings:
        _merge_fstrings(scan.spans)
    table.fill(table.source, dialect, table.bom_size, primitives.freeze(scan.spans))
    table.unpaired = scan.unpaired()
    if scan.faults:
        found: list[Fault] = table.faults or []
        if not found or found[0].code != faults.WIDE_ENCODING:  # that one explains all the rest
            table.faults = found + scan.faults


@shared
def table_of(source: str, dialect: Dialect) -> Table:
    table = decoded(source, "lex")
    add_tokens(table, dialect, True, False)
    return table


def _merge_fstrings(spans: Spans) -> None:
    """Make each outermost f- or t-string one STRING."""
    count = depth = 0
    for index in range(spans.count):
        kind = spans.kinds[index]
        if not depth:
            spans.kinds[count] = kinds.STRING if kind in kinds.STARTS else kind
            spans.starts[count] = spans.starts[index]
            count += 1
        spans.ends[count - 1] = spans.ends[index]
        depth += (kind in kinds.STARTS) - (kind in kinds.ENDS)
    primitives.truncate(spans, count)
