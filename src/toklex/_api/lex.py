"""The ways in for a whole source."""

from __future__ import annotations

import os

from toklex._api import tokens
from toklex._api.tokens import Tokens
from toklex._language import dialects
from toklex._language.dialects import Dialect, Version
from toklex._native.marks import public
from toklex._table import incomplete, scanning

TYPE_CHECKING = False
if TYPE_CHECKING:
    from toklex._language.files import AnyPath

    Source = str | bytes | bytearray | memoryview

_NEWEST = dialects.NEWEST


@public
def lex(
    source: Source, *, version: Version = None, split_fstrings: bool = True, ipython: bool = False
) -> Tokens:
    """Return the tokens of any text. Faults come back as `diagnostics`; nothing is lost."""
    dialect = _dialect(version)
    table = scanning.decoded(source, "lex")
    scanning.add_tokens(table, dialect, split_fstrings, ipython)
    return tokens.slice_of(table, 0, table.count)


@public
def lex_file(path: AnyPath, *, version: Version = None, split_fstrings: bool = True) -> Tokens:
    """Return the tokens of a file, decoded by its BOM or coding comment."""
    from toklex._language.files import read_file

    dialect = _dialect(version)
    name = str.__str__(os.fsdecode(path))
    table = scanning.decoded(read_file(name), "lex_file")
    # By the time of a save, the working folder or a link may lead to another file.
    table.path = os.path.realpath(name)
    scanning.add_tokens(table, dialect, split_fstrings, False)
    return tokens.slice_of(table, 0, table.count)


@public
def is_incomplete(
    source: Source, *, version: Version = None, interactive: bool = False, ipython: bool = False
) -> bool:
    """Is a bracket, string, backslash join or block still open, with no fault before it?

    If `interactive`, would Python's own prompt ask for another line?
    """
    dialect = _dialect(version)
    table = scanning.decoded(source, "is_incomplete")
    return incomplete.is_incomplete(table, dialect, interactive, ipython)


def _dialect(version: Version) -> Dialect:
    return _NEWEST if version is None else dialects.resolve(version, _NEWEST)
