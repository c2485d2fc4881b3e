"""`toklex export`: one row a token, for a whole tree."""

import os
import signal
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, nullcontext
from functools import partial
from typing import Any, BinaryIO

from toklex._cli.job import CLEAN, FAILED, Job, Problem, lex_each, shown_name
from toklex._cli.report import report
from toklex._table.atomic import replacing
from toklex._table.extras import MissingExtraError
from toklex._table.tokens import Tokens

Encode = Callable[[Iterable[tuple[str, Tokens]]], Any]
Write = Callable[[Iterable[Any], BinaryIO], None]


class _IncompleteError(Exception):
    """Some path could not be read, so the output must not replace an earlier one."""


def export(paths: list[str], version: str | None, form: str, output: str | None) -> int:
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that it too cleans up
    # JSON is forty times the size of its source. Parquet is quicker on a thread than in workers.
    job = Job(2**16, True) if form == "jsonl" else Job(2**20, False)
    try:
        encode, write = _format(form)
        job.find(paths)
        if not job.files:
            return FAILED
        with nullcontext(sys.stdout.buffer) if output is None else replacing(output) as file:
            with closing(job.run(partial(_export_batch, version, encode))) as results:
                write(_reported(job, results), file)
            if job.has_failed and output is not None and os.path.isfile(output):
                raise _IncompleteError
    except BrokenPipeError:
        raise
    except _IncompleteError:
        job.fail(f"{output} is left as it was, as the new export would lack what was unreadable")
    except (MissingExtraError, ValueError) as error:
        job.fail(str(error))
    except OSError as error:
        job.fail(f"{output or 'standard output'}: {error.strerror or error}")
    return FAILED if job.has_failed else CLEAN


def _format(form: str) -> tuple[Encode, Write]:
    if form == "parquet":
        from toklex._cli import parquet

        return parquet.encode, parquet.write
    from toklex._cli import jsonl

    return jsonl.encode, jsonl.write


def _export_batch(
    version: str | None, encode: Encode, paths: list[str]
) -> tuple[tuple[Any, str], list[Problem]]:
    problems: list[Problem] = []
    files = [(shown_name(path), tokens) for path, tokens in lex_each(paths, version, problems)]
    faults = "".join(report(name, tokens, False) for name, tokens in files if tokens.diagnostics)
    return (encode(files), faults), problems


def _reported(job: Job, results: Iterable[tuple[Any, str]]) -> Iterator[Any]:
    for rows, faults in results:
        if faults:
            job.clear_bar()
            sys.stderr.write(faults)
        yield rows
