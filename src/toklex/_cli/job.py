"""What `check` and `export` share: the files, the workers, the progress bar and the complaints."""

import os
import sys
import time
from collections import deque
from collections.abc import Callable, Generator, Iterator
from typing import Any, TypeVar

from toklex._cli.walk import STDIN, find_files
from toklex._table.extras import MissingExtraError, require
from toklex._table.tokens import Tokens, lex, lex_file
from toklex._table.visible import visible

Result = TypeVar("Result")
Problem = tuple[str, str]  # a path, and why it could not be read

CLEAN, FAULTY, FAILED = 0, 1, 2

_BATCH_FILES = 256
_BAR_STYLE = {"unit": "file", "leave": False, "miniters": 1}
_PATIENCE = 1.0  # seconds before a progress bar shows
_WORTH_WORKERS = 0.6  # seconds of work left; starting them costs about a tenth of a second


def shown_name(path: str) -> str:
    """Return a path as valid Unicode, with an undecodable byte as \\xNN."""
    return "<stdin>" if path == STDIN else os.fsencode(path).decode("utf-8", "backslashreplace")


def lex_each(
    paths: list[str], version: str | None, problems: list[Problem]
) -> Iterator[tuple[str, Tokens]]:
    for path in paths:
        try:
            if path == STDIN:
                tokens = lex(sys.stdin.buffer.read(2**31), version=version)
            else:
                tokens = lex_file(path, version=version)
        except (OSError, ValueError) as error:
            problems.append((path, getattr(error, "strerror", None) or str(error)))
        else:
            yield path, tokens


class Job:
    def __init__(self, batch_size: int, may_use_workers: bool) -> None:
        self._batch_size = batch_size  # in bytes of source; this is what bounds memory
        self._may_use_workers = may_use_workers
        self.has_failed = False
        self.files: list[str] = []
        self._started = time.monotonic()
        self._done = 0
        self._wants_bar = sys.stderr.isatty()
        self._bar: Any = None

    def find(self, paths: list[str]) -> None:
        self.files = find_files(paths, lambda path, error: self.fail(f"{path}: {error.strerror}"))
        if not self.files:
            self.fail(f"no Python file found in {', '.join(paths)}")

    def fail(self, message: str) -> None:
        self.has_failed = True
        self.clear_bar()
        print(f"toklex: error: {visible(message)}", file=sys.stderr)

    def clear_bar(self) -> None:
        if self._bar is not None:
            self._bar.clear()

    def run(
        self, work: Callable[[list[str]], tuple[Result, list[Problem]]]
    ) -> Generator[Result, None, None]:
        """Yield the result of each batch of files, in order. Closing it stops the workers."""
        try:
            for batch, (result, problems) in self._results(work):
                for path, reason in problems:
                    self.fail(f"{path}: {reason}")
                yield result
                self._advance(len(batch))
        finally:
            if self._bar is not None:
                self._bar.close()

    def _results(self, work: Callable[[list[str]], Result]) -> Iterator[tuple[list[str], Result]]:
        """Work here until it is clear that workers will repay their start."""
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
        can_share = self._may_use_workers and (cores or 1) > 1 and STDIN not in self.files
        batches = _batches(self.files, self._batch_size)
        started = time.monotonic()
        for batch in batches:
            yield batch, work(batch)
            spent = time.monotonic() - started
            left = spent * (len(self.files) - self._done) / self._done
            if can_share and spent > _WORTH_WORKERS / 10 and left > _WORTH_WORKERS:
                yield from _in_workers(work, batches, cores or 1)

    def _advance(self, count: int) -> None:
        self._done += count
        if self._bar is not None:
            self._bar.update(count)
        elif self._wants_bar and time.monotonic() - self._started > _PATIENCE:
            self._wants_bar = False
            try:
                tqdm = require("tqdm", "cli").tqdm
            except MissingExtraError as error:
                print(f"toklex: no progress bar, as {error}", file=sys.stderr)
            else:
                self._bar = tqdm(total=len(self.files), initial=self._done, **_BAR_STYLE)


def _batches(files: list[str], batch_size: int) -> Iterator[list[str]]:
    batch: list[str] = []
    size = 0
    for path in files:
        batch.append(path)
        try:
            size += os.stat(path).st_size
        except OSError:
            continue  # reading it will say why
        if size > batch_size or len(batch) >= _BATCH_FILES:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _in_workers(
    work: Callable[[list[str]], Result], batches: Iterator[list[str]], cores: int
) -> Iterator[tuple[list[str], Result]]:
    import multiprocessing
    import signal
    from concurrent.futures import Future, ProcessPoolExecutor

    # Workers inherit a blocked Ctrl-C, even while they start. This process stops them.
    pool = ProcessPoolExecutor(
        cores,
        multiprocessing.get_context("spawn"),
        initializer=signal.signal,
        initargs=(signal.SIGINT, signal.SIG_IGN),
    )
    block = getattr(signal, "pthread_sigmask", None)
    under_way: deque[tuple[list[str], Future[Result]]] = deque()
    try:
        for batch in batches:
            if block:
                block(signal.SIG_BLOCK, [signal.SIGINT])
            try:
                under_way.append((batch, pool.submit(work, batch)))
            finally:
                if block:
                    block(signal.SIG_UNBLOCK, [signal.SIGINT])
            if len(under_way) > 2 * cores:
                oldest, future = under_way.popleft()
                yield oldest, future.result()
        for oldest, future in under_way:
            yield oldest, future.result()
    finally:
        pool.shutdown(cancel_futures=True)
