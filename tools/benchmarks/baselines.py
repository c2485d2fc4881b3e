"""The scripts that `check` and `export` are timed against: `baselines.py FOLDER [OUT]`."""

import sys
import tokenize
from pathlib import Path


def drain(files):
    for path in files:
        with open(path, "rb") as file:
            for _ in tokenize.tokenize(file.readline):
                pass


def export(files, output):
    import pyarrow as pa
    import pyarrow.parquet as pq

    strings = [(name, pa.string()) for name in ("path", "type", "exact_type", "text", "prefix")]
    positions = ("start_row", "start_column", "end_row", "end_column")
    schema = pa.schema(
        [*strings, *[(name, pa.int32()) for name in positions], ("raw", pa.binary())]
    )
    names = tokenize.tok_name

    def write(rows):
        writer.write_table(pa.table(list(zip(*rows, strict=True)), schema=schema))
        rows.clear()

    with pq.ParquetWriter(output, schema) as writer:
        rows = []
        for path in map(str, files):
            last = (1, 0)
            with tokenize.open(path) as file:
                for token in tokenize.generate_tokens(file.readline):
                    number, text, start, end, line = token
                    prefix = line[last[1] if last[0] == start[0] else 0 : start[1]]
                    exact = names[token.exact_type]
                    rows.append((path, names[number], exact, text, prefix, *start, *end, None))
                    last = end
            if len(rows) > 100_000:
                write(rows)
        if rows:
            write(rows)


if __name__ == "__main__":
    found = sorted(Path(sys.argv[1]).rglob("*.py"))
    export(found, sys.argv[2]) if sys.argv[2:] else drain(found)
