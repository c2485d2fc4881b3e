"""`toklex check`: every lexical fault of every file."""

import sys
from contextlib import closing

from toklex._cli.colour import wants_colour
from toklex._cli.job import Job, Source
from toklex._cli.streams import CLEAN, FAILED, FAULTY


def check(job: Job, form: str) -> int:
    has_faults = False
    with closing(job.sources()) as sources:
        for source in sources:
            if source.tokens.diagnostics:
                job.clear_bar()
                if form == "json":
                    sys.stdout.write((",\n" if has_faults else "[\n") + _as_json(source))
                else:
                    from toklex._cli.report import report

                    sys.stdout.write(report(source.name, source.tokens, wants_colour()))
                has_faults = True
    if form == "json":
        print("\n]" if has_faults else "[]")
    return FAILED if job.has_failed else FAULTY if has_faults else CLEAN


def _as_json(source: Source) -> str:
    import json

    records = (
        {
            "path": source.path,
            **({} if source.cell is None else {"cell": source.cell}),
            "row": fault.start[0],
            "column": fault.start[1] + 1,
            "end_row": fault.end[0],
            "end_column": fault.end[1] + 1,
            "code": fault.code,
            "message": fault.message,
        }
        for fault in source.tokens.diagnostics
    )
    return ",\n".join(map(json.dumps, records))
