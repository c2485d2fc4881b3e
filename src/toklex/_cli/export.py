"""`toklex export`: one row a token, for a whole tree."""

import os
import signal
import sys
from collections.abc import Callable, Iterable
from contextlib import closing, nullcontext, suppress
from typing import BinaryIO

from toklex._api.tokens import Tokens
from toklex._cli.job import Job, Source
from toklex._cli.report import report
from toklex._cli.streams import CLEAN, FAILED
from toklex._cli.walk import STDIN, SUFFIXES
from toklex._language.files import is_replaceable, replacing

Pieces = Iterable[tuple[str, Tokens]]


def export(job: Job, form: str, output: str | None) -> int:
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that it too cleans up
    write, piece_size = _format(form)
    if job.has_failed and not job.files:
        return FAILED
    _refuse_to_overwrite_source(job.files, output)
    with nullcontext(sys.stdout.buffer) if output is None else replacing(output) as file:
        with closing(job.sources()) as sources:
            write(_pieces(job, sources, piece_size), file)
        if job.has_failed and output is not None and is_replaceable(output):
            raise ValueError(f"{output} is not written, as it would lack what was unreadable")
    return FAILED if job.has_failed else CLEAN


def _format(form: str) -> tuple[Callable[[Pieces, BinaryIO], None], int]:
    """Return a format's writer, and how many tokens it takes at once, which bounds its memory."""
    if form == "parquet":
        from toklex._cli import parquet

        return parquet.write, parquet.PIECE_SIZE
    from toklex._cli import jsonl

    return jsonl.write, jsonl.PIECE_SIZE


def _refuse_to_overwrite_source(inputs: list[str], output: str | None) -> None:
    # `-o *.py` would take the first source for OUT.
    names = (output, os.path.realpath(output)) if output else ()
    if any(name.lower().endswith(SUFFIXES) for name in names):
        raise ValueError(f"{output} looks like Python source; name another file with -o")
    with suppress(OSError):
        target = sys.stdout.fileno() if output is None else output
        if not os.path.isfile(target):
            return
        written = os.stat(target)
        for path in inputs:
            with suppress(OSError):  # reading it will say why
                read = os.stat(sys.stdin.fileno() if path == STDIN else path)
                if os.path.samestat(read, written):
                    problem = f"{path} is both an input and the output"
                    raise ValueError(f"{problem}; name another with -o")


def _pieces(job: Job, sources: Iterable[Source], size: int) -> Pieces:
    for source in sources:
        name, tokens = source.name, source.tokens
        if tokens.diagnostics:
            job.clear_bar()
            sys.stderr.write(report(name, tokens, False))
        for first in range(0, len(tokens), size):
            yield name, tokens[first : first + size]
