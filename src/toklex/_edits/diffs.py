"""A unified diff, written from the changes themselves, so in linear time."""

import os
import re
from bisect import bisect_right
from collections.abc import Iterator
from contextlib import suppress
from itertools import accumulate
from typing import NamedTuple

from toklex._edits.splices import Splice

_CONTEXT = 3


class _Block(NamedTuple):
    """The old lines from `first` up to `stop` become `lines`."""

    first: int
    stop: int
    lines: list[str]


def relative_name(path: str) -> str:
    """Return the way from the working folder to a file, past any link: git patches none."""
    name = os.path.realpath(path)
    with suppress(ValueError):  # on Windows, it may be on another drive
        name = os.path.relpath(name, os.path.realpath(os.curdir))
    return name.replace(os.sep, "/")


def unified(source: str, splices: list[Splice], name: str) -> str:
    old = _split(source)
    hunks: list[list[_Block]] = []
    for block in _blocks(source, old, splices):
        if not hunks or block.first - hunks[-1][-1].stop > 2 * _CONTEXT:
            hunks.append([])
        hunks[-1].append(block)
    if not hunks:
        return ""

    parts = [f"--- {_quoted('a/' + name)}\n+++ {_quoted('b/' + name)}\n"]
    growth = 0
    for hunk in hunks:
        first = done = max(hunk[0].first - _CONTEXT, 0)
        stop = min(hunk[-1].stop + _CONTEXT, len(old))
        body = []
        for block in hunk:
            body += _marked(" ", old[done : block.first])
            body += _marked("-", old[block.first : block.stop]) + _marked("+", block.lines)
            done = block.stop
        added = sum(len(block.lines) - (block.stop - block.first) for block in hunk)
        ranges = _range(first, stop - first), _range(first + growth, stop - first + added)
        parts += ["@@ -{} +{} @@\n".format(*ranges), *body, *_marked(" ", old[done:stop])]
        growth += added
    return "".join(parts)


def _split(text: str) -> list[str]:
    """To git, only LF ends a line."""
    return re.findall(r"[^\n]*\n|[^\n]+", text)


def _blocks(source: str, old: list[str], splices: list[Splice]) -> Iterator[_Block]:
    starts = list(accumulate(map(len, old), initial=0))

    def line_of(offset: int) -> int:
        return max(min(bisect_right(starts, offset), len(old)) - 1, 0)

    index = 0
    while index < len(splices):
        first = last = line_of(splices[index][0])
        done = starts[first]
        parts = []
        while index < len(splices) and line_of(splices[index][0]) <= last:
            start, end, text = splices[index]
            parts += [source[done:start], text]
            done = end
            last = line_of(end)
            index += 1
        stop = min(last + 1, len(old))
        lines = _split("".join(parts) + source[done : starts[stop]])

        while lines and first < stop and lines[-1] == old[stop - 1]:
            lines.pop()
            stop -= 1
        same = 0
        while same < min(len(lines), stop - first) and lines[same] == old[first + same]:
            same += 1
        if same < max(len(lines), stop - first):
            yield _Block(first + same, stop, lines[same:])


def _marked(mark: str, lines: list[str]) -> list[str]:
    notice = "\n\\ No newline at end of file\n"
    return [mark + line + ("" if line.endswith("\n") else notice) for line in lines]


def _range(first: int, count: int) -> str:
    return f"{first + bool(count)},{count}"


def _quoted(name: str) -> str:
    if name.isascii() and name.isprintable() and not {'"', "\\"} & set(name):
        return name + "\t" * (" " in name)
    spelled = (
        chr(byte) if 32 <= byte < 127 and byte not in b'"\\' else f"\\{byte:03o}"
        for byte in os.fsencode(name)
    )
    return f'"{"".join(spelled)}"'
