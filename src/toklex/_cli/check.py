"""`toklex check`: every lexical fault of every file."""

import sys
from contextlib import closing
from functools import partial
from itertools import chain

from toklex._cli.colour import wants_colour
from toklex._cli.job import CLEAN, FAILED, FAULTY, Job, Problem, lex_each, shown_name
from toklex._table.extras import MissingExtraError
from toklex._table.tokens import Tokens


def check(paths: list[str], version: str | None, form: str) -> int:
    job = Job(batch_size=2**20, may_use_workers=True)
    try:
        job.find(paths)
    except MissingExtraError as error:
        job.fail(f"to honour .gitignore, {error}")
        return FAILED

    is_json = form == "json"
    has_faults = False
    with closing(job.run(partial(_check_batch, version, is_json, wants_colour()))) as batches:
        for text in chain.from_iterable(batches):
            job.clear_bar()
            sys.stdout.write((",\n" if has_faults else "[\n") + text if is_json else text)
            has_faults = True
    if is_json:
        print("\n]" if has_faults else "[]")
    return FAILED if job.has_failed else FAULTY if has_faults else CLEAN


def _check_batch(
    version: str | None, is_json: bool, is_coloured: bool, paths: list[str]
) -> tuple[list[str], list[Problem]]:
    reports = []
    problems: list[Problem] = []
    for path, tokens in lex_each(paths, version, problems):
        if tokens.diagnostics:
            from toklex._cli.report import report

            name = shown_name(path)
            reports.append(_as_json(name, tokens) if is_json else report(name, tokens, is_coloured))
    return reports, problems


def _as_json(name: str, tokens: Tokens) -> str:
    import json

    records = (
        {
            "path": name,
            "row": fault.start[0],
            "column": fault.start[1] + 1,
            "end_row": fault.end[0],
            "end_column": fault.end[1] + 1,
            "code": fault.code,
            "message": fault.message,
        }
        for fault in tokens.diagnostics
    )
    return ",\n".join(map(json.dumps, records))
