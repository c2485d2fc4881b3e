"""Tokens as lines of JSON."""

from toklex._language import decoding, types
from toklex._native.marks import shared
from toklex._table import token
from toklex._table.table import Table


@shared
def json_rows(path: str, table: Table, first: int, stop: int) -> bytes:
    from json.encoder import encode_basestring_ascii as quoted

    from toklex._views import schema

    source, rows = table.source, table.rows()
    head: str = f'{{"format_version":{schema.FORMAT_VERSION},"path":{quoted(path)}'
    names: tuple[str, ...] = types.NAMES
    exact_names: tuple[str, ...] = types.EXACT_NAMES
    span = source[table.start_of(first) : table.end_of(first, stop)]
    has_surrogates: bool = decoding.surrogate_faults(span) is not None
    lines = []
    for index in range(first, stop):
        kind, start, end = table.kinds[index], table.starts[index], table.ends[index]
        text, raw = token.string_at(table, index), "null"
        if has_surrogates:
            exact = text.encode("utf-8", "surrogatepass")
            valid = schema.without_surrogates(exact)
            text, raw = valid.decode(), "null" if valid == exact else f'"{exact.hex()}"'
        row, end_row = rows.row_of(start), rows.row_of(table.in_last_row(index))
        lines.append(
            f'{head},"type":"{names[kind]}","exact_type":"{exact_names[kind]}",'
            f'"text":{quoted(text)},"prefix":{quoted(source[table.prefix_start(index) : start])},'
            f'"start_row":{row},"start_column":{start - rows.starts[row]},'
            f'"end_row":{end_row},"end_column":{end - rows.starts[end_row]},"raw":{raw}}}\n'
        )
    return "".join(lines).encode()
