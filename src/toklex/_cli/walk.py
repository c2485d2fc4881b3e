"""Finding the Python files under the paths that the user named."""

from __future__ import annotations

import os
from collections.abc import Iterator

TYPE_CHECKING = False
if TYPE_CHECKING:
    from toklex._cli.ignores import Ignores, OnError

STDIN = "-"
NOTEBOOK = ".ipynb"
SUFFIXES = (".py", ".pyi", ".pyw", NOTEBOOK)
_ENVIRONMENT_MARKS = {"pyvenv.cfg", "conda-meta"}
_HISTORIES = {".git", ".hg", ".svn", ".ipynb_checkpoints"}


class Walk:
    def __init__(self, excluded: list[str], on_error: OnError) -> None:
        self._globs = [glob.replace(os.sep, "/").rstrip("/") for glob in excluded]
        self._on_error = on_error
        self.has_excluded = False

    def files(self, paths: list[str]) -> list[str]:
        """Return each file once: paths in the order given, and each folder's entries by name.

        What is named is taken even if git ignores it or it has another suffix.
        """
        found: dict[str, str] = {}
        for path in paths:
            if path == STDIN:
                found[path] = path
            elif self._excludes_any_part(path):
                continue
            elif os.path.isdir(path):
                for real, shown in self._under(path):
                    found.setdefault(real, shown)
            else:
                found.setdefault(os.path.realpath(path), path)
        return list(found.values())

    def _under(self, top: str) -> Iterator[tuple[str, str]]:
        """Yield each file's real path and its name. Like git, do not follow links to folders."""
        from toklex._cli import ignores  # a hook that names its files does not wait for it

        real_top = os.path.realpath(top)
        shown_top = "" if os.path.normpath(top) == os.curdir else os.path.join(top, "")
        # A stack, as trees can be deeper than Python recurses. A file has no rules.
        pending: list[tuple[str, str, Ignores | None]] = [
            (os.path.join(real_top, ""), shown_top, ignores.above(real_top, self._on_error))
        ]
        while pending:
            real, shown, rules = pending.pop()
            if rules is None:
                yield real, shown
            else:
                pending += self._entries(real, shown, rules, is_top=shown == shown_top)

    def _entries(
        self, real: str, shown: str, rules: Ignores, is_top: bool
    ) -> Iterator[tuple[str, str, Ignores | None]]:
        try:
            with os.scandir(shown or os.curdir) as scan:
                entries = {entry.name: entry for entry in scan}
        except OSError as error:
            self._on_error(shown or os.curdir, error)
            return
        if not is_top and not _ENVIRONMENT_MARKS.isdisjoint(entries):
            return
        if ".git" in entries or ".gitignore" in entries:
            rules = rules.with_rules_of(shown)

        for name in sorted(entries, reverse=True):
            entry = entries[name]
            is_folder = entry.is_dir(follow_symlinks=False)
            is_source = os.path.normcase(name).endswith(SUFFIXES)  # on Windows, A.PY is one
            is_wanted = name not in _HISTORIES if is_folder else is_source
            if not is_wanted or rules.hides(name, is_folder) or self._excludes(shown + name):
                continue
            if is_folder:
                yield real + name + os.sep, shown + name + os.sep, rules.inside(name)
            elif entry.is_file(follow_symlinks=False):
                yield real + name, shown + name, None
            elif os.path.isfile(entry) or _is_lost(entry):  # not a pipe or a folder
                yield os.path.realpath(entry), shown + name, None

    def _excludes(self, path: str) -> bool:
        """Does a glob match the whole path, or its end from any slash on?"""
        if not self._globs:
            return False
        from fnmatch import fnmatch

        path = "./" + os.path.normpath(path).replace(os.sep, "/")
        matches = any(fnmatch(path, glob) or fnmatch(path, f"*/{glob}") for glob in self._globs)
        self.has_excluded |= matches
        return matches

    def _excludes_any_part(self, path: str) -> bool:
        path = os.path.normpath(path)
        while os.path.basename(path) not in ("", os.curdir, os.pardir):
            if self._excludes(path):
                return True
            path = os.path.dirname(path)
        return False


def _is_lost(link: os.DirEntry[str]) -> bool:
    """Does it lead nowhere, by mistake? Emacs locks a file with such a link, named `.#FILE`."""
    return not os.path.exists(link) and not link.name.startswith(".#")
