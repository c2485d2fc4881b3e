"""Which files of a working tree git would list. dulwich reads git's files; git is never run."""

import codecs
import io
import os
from collections.abc import Callable
from typing import Any, NamedTuple

from toklex._language.files import read_file
from toklex._views.extras import require

OnError = Callable[[str, Exception], None]


class _Repository:
    def __init__(self, root: str, on_error: OnError) -> None:
        self._on_error = on_error
        self._tracked: set[bytes] | None = None
        # In a submodule or a linked worktree, these two files say where git keeps its own.
        self.own = _follow(root, ".git", b"gitdir: ") or os.path.join(root, ".git")
        self.shared = _follow(self.own, "commondir", b"") or self.own

    def tracks(self, path: bytes) -> bool:
        """Is this a file that was added, or a folder that holds one? No rule hides those."""
        if self._tracked is None:
            self._tracked = set()
            for name in self._added():
                while name and name not in self._tracked:
                    self._tracked.add(name)
                    name = name.rpartition(b"/")[0]
        return path in self._tracked

    def _added(self) -> list[bytes]:
        path, settings = os.path.join(self.own, "index"), os.path.join(self.shared, "config")
        if not os.path.isfile(path):
            return []
        index, config, formats = map(_dulwich, ("index", "config", "object_format"))
        try:
            known = config.ConfigFile.from_path(settings) if os.path.isfile(settings) else {}
            hashes = known.get((b"extensions",), b"objectformat") if known else None
        except (KeyError, ValueError, OSError):
            hashes = None
        try:
            form = formats.get_object_format(hashes and hashes.decode())
            return [entry.name for entry in index.read_index(io.BytesIO(read_file(path)), form)]
        except Exception as error:  # a damaged index fails in many ways
            self._on_error(path, error)
            return []


class Ignores(NamedTuple):
    """The rules in force in one folder."""

    on_error: OnError
    repository: _Repository | None = None
    way: bytes = b""  # from the top of the working tree
    rules: tuple[tuple[Any, int], ...] = ()  # the strongest first, with its own folder's `len(way)`
    is_ignored: bool = False

    def with_rules_of(self, folder: str) -> "Ignores":
        """Add what the folder itself says. A repository inside another starts afresh."""
        ignores = self
        if os.path.exists(os.path.join(folder, ".git")):
            repository = _Repository(folder, self.on_error)
            ignores = Ignores(self.on_error, repository)
            ignores = ignores._with(os.path.join(repository.shared, "info", "exclude"))
        path = os.path.join(folder, ".gitignore")
        return ignores if os.path.islink(path) else ignores._with(path)

    def inside(self, name: str) -> "Ignores":
        way = self.way + os.fsencode(name)
        return self._replace(way=way + b"/", is_ignored=self._matches(way, True))

    def hides(self, name: str, is_folder: bool) -> bool:
        if not self.rules:
            return False
        way = self.way + os.fsencode(name)
        is_tracked = self.repository.tracks if self.repository else None
        return self._matches(way, is_folder) and not (is_tracked and is_tracked(way))

    def _matches(self, way: bytes, is_folder: bool) -> bool:
        if self.is_ignored:
            return True
        for pattern, start in self.rules:
            if pattern.matches(way[start:], is_folder):
                return bool(pattern.is_exclude)
        return False

    def _with(self, path: str) -> "Ignores":
        if not os.path.isfile(path):  # a pipe would never be read to its end
            return self
        try:
            lines = read_file(path).removeprefix(codecs.BOM_UTF8).split(b"\n")
        except OSError as error:
            self.on_error(path, error)
            return self
        if all(line.startswith(b"#") or not line.strip() for line in lines):
            return self  # as `git init` leaves info/exclude
        ignore = _dulwich("ignore")
        ignore.logger.disabled = True  # git too passes over a malformed pattern in silence
        patterns = ignore.IgnoreFilter(ignore.read_ignore_patterns(lines)).patterns
        added = tuple((pattern, len(self.way)) for pattern in reversed(patterns))
        return self._replace(rules=added + self.rules)


def above(folder: str, on_error: OnError) -> Ignores:
    """Return the rules that a real path inherits from the top of its working tree."""
    names = []
    while not os.path.exists(os.path.join(folder, ".git")):
        folder, name = os.path.split(folder)
        if not name:
            return Ignores(on_error)
        names.append(name)
    ignores = Ignores(on_error)
    for name in reversed(names):
        ignores = ignores.with_rules_of(folder).inside(name)
        folder = os.path.join(folder, name)
    # Whoever names an ignored folder wants what is in it.
    return Ignores(on_error) if ignores.is_ignored else ignores


def _follow(folder: str, name: str, mark: bytes) -> str | None:
    path = os.path.join(folder, name)
    if not os.path.isfile(path):
        return None
    return os.path.join(folder, os.fsdecode(read_file(path).removeprefix(mark).strip()))


def _dulwich(module: str) -> Any:
    return require(f"dulwich.{module}", "cli", "honouring git's ignore rules")
