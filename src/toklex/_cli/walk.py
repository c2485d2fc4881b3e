"""Finding the Python files under the paths that the user named."""

import os
from collections.abc import Callable, Iterator
from typing import Any

from toklex._table.extras import require

STDIN = "-"
SUFFIXES = (".py", ".pyi", ".pyw")
_ENVIRONMENT_MARKS = {"pyvenv.cfg", "conda-meta"}
_VERSION_CONTROL = {".git", ".hg", ".svn"}

# Each .gitignore that applies, outermost first, and the way from its folder to the current one.
_Rules = list[tuple[Any, str]]
OnError = Callable[[str, OSError], None]


def find_files(paths: list[str], on_error: OnError) -> list[str]:
    """Return each file once: paths in the order given, and each folder's entries by name.

    What is named is always taken, even if it is ignored or has another suffix.
    """
    found: dict[str, str] = {}
    for path in paths:
        if path == STDIN:
            found[path] = path
        elif os.path.isdir(path):
            for real, shown in _walk(path, on_error):
                found.setdefault(real, shown)
        else:
            found.setdefault(os.path.realpath(path), path)
    return list(found.values())


def _walk(top: str, on_error: OnError) -> Iterator[tuple[str, str]]:
    """Yield each file's real path and its name. Like git, do not follow links to folders."""
    real_top = os.path.realpath(top)
    shown_top = "" if os.path.normpath(top) == os.curdir else os.path.join(top, "")
    # A stack, as trees can be deeper than Python recurses. A file has no rules.
    pending: list[tuple[str, str, _Rules | None]] = [
        (os.path.join(real_top, ""), shown_top, _rules_above(real_top, on_error))
    ]
    is_top = True
    while pending:
        real, shown, rules = pending.pop()
        if rules is None:
            yield real, shown
            continue
        try:
            with os.scandir(shown or os.curdir) as scan:
                entries = {entry.name: entry for entry in scan}
        except OSError as error:
            on_error(shown or os.curdir, error)
            continue
        if not is_top and not _ENVIRONMENT_MARKS.isdisjoint(entries):
            continue
        is_top = False
        rules = [] if ".git" in entries else rules
        if ".gitignore" in entries:
            rules = rules + _read_rules(shown + ".gitignore", "", on_error)

        for name in sorted(entries, reverse=True):
            entry = entries[name]
            if entry.is_dir(follow_symlinks=False):
                if name not in _VERSION_CONTROL and not _is_ignored(rules, name + "/"):
                    inner = [(spec, f"{way}{name}/") for spec, way in rules]
                    pending.append((real + name + os.sep, shown + name + os.sep, inner))
            elif name.endswith(SUFFIXES) and not _is_ignored(rules, name):
                if entry.is_file(follow_symlinks=False):
                    pending.append((real + name, shown + name, None))
                elif os.path.isfile(entry) or not os.path.exists(entry):  # not a pipe or a folder
                    pending.append((os.path.realpath(entry), shown + name, None))


def _rules_above(folder: str, on_error: OnError) -> _Rules:
    """Return the rules from the root of the folder's repository down to its parent."""
    above = []
    way = ""
    while not os.path.exists(os.path.join(folder, ".git")):
        folder, name = os.path.split(folder)
        if not name:
            return []
        way = f"{name}/{way}"
        above.append((os.path.join(folder, ".gitignore"), way))
    rules: _Rules = []
    for path, way in reversed(above):
        if os.path.isfile(path):
            rules += _read_rules(path, way, on_error)
    # Whoever names an ignored folder wants what is in it.
    return [] if _is_ignored(rules, "") else rules


def _read_rules(path: str, way: str, on_error: OnError) -> _Rules:
    pathspec = require("pathspec", "cli")
    try:
        with open(path, encoding="utf-8-sig", errors="surrogateescape") as file:
            lines = file.read().split("\n")
    except OSError as error:
        on_error(path, error)
        return []
    patterns = []
    for line in lines:
        try:
            patterns += pathspec.GitIgnoreSpec.from_lines([line]).patterns
        except ValueError:  # git passes over a pattern that it cannot read
            continue
    return [(pathspec.GitIgnoreSpec(patterns), way)]


def _is_ignored(rules: _Rules, name: str) -> bool:
    for spec, way in reversed(rules):
        verdict: bool | None = spec.check_file(way + name).include
        if verdict is not None:
            return verdict
    return False
