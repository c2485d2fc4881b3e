"""What `check` and `export` share: the files, the progress bar and the complaints."""

import os
import sys
import time
from collections.abc import Generator
from contextlib import suppress

from toklex._api.lex import lex
from toklex._api.tokens import Tokens
from toklex._cli import streams
from toklex._cli.walk import NOTEBOOK, STDIN, Walk
from toklex._language.files import read_file

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_BAR_STYLE: "dict[str, Any]" = {"unit": "file", "leave": False, "miniters": 1}
_BAR_DELAY = 1.0  # seconds


class Source:
    def __init__(self, path: str, cell: int | None, tokens: Tokens) -> None:
        self.path = path
        self.cell = cell
        self.name = path if cell is None else f"{path}:cell {cell}"
        self.tokens = tokens


class Job:
    def __init__(self, paths: list[str], excluded: list[str], version: str | None) -> None:
        self.has_failed = False
        self._version = version
        self._started = time.monotonic()
        self._wants_bar = sys.stderr.isatty()
        self._bar: Any = None
        walk = Walk(excluded, self._cannot_read)
        self.files = walk.files(paths)
        if not self.files and not walk.has_excluded:
            self._fail(f"no Python file found in {', '.join(paths)}")

    def sources(self) -> Generator[Source, None, None]:
        """Yield each file that can be read, or each of its cells."""
        try:
            for done, path in enumerate(self.files, 1):
                try:
                    found = self._read(path)
                except (OSError, ValueError) as error:
                    self._cannot_read(path, error)
                else:
                    yield from found
                self._advance(done)
        finally:
            if self._bar is not None:
                self._bar.close()

    def _read(self, path: str) -> list[Source]:
        data = read_file(sys.stdin.fileno() if path == STDIN else path)
        name = _shown_name(path)
        if not path.lower().endswith(NOTEBOOK):
            return [Source(name, None, lex(data, version=self._version))]
        from toklex._cli.notebooks import code_cells

        return [
            Source(name, cell, lex(text, version=self._version, ipython=True))
            for cell, text in code_cells(data)
        ]

    def clear_bar(self) -> None:
        if self._bar is not None:
            self._bar.clear()

    def _cannot_read(self, path: str, error: Exception) -> None:
        self._fail(f"{_shown_name(path)}: {getattr(error, 'strerror', None) or error}")

    def _fail(self, message: str) -> None:
        self.has_failed = True
        self.clear_bar()
        streams.complain(message)

    def _advance(self, done: int) -> None:
        if self._bar is not None:
            self._bar.update(1)
        elif self._wants_bar and time.monotonic() - self._started > _BAR_DELAY:
            self._wants_bar = False
            with suppress(ImportError):
                from tqdm import tqdm

                self._bar = tqdm(total=len(self.files), initial=done, **_BAR_STYLE)


def _shown_name(path: str) -> str:
    """Return a path as valid Unicode, with an undecodable byte as \\xNN."""
    return "<stdin>" if path == STDIN else os.fsencode(path).decode("utf-8", "backslashreplace")
