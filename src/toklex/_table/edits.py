# cython: nonecheck=True
"""Changes to a source, named by its original tokens."""

import os

from toklex._language import kinds
from toklex._table import diffs, encoding_edits
from toklex._table.claims import Claims
from toklex._table.files import AnyPath
from toklex._table.saving import Origin
from toklex._table.token import Token
from toklex._table.tokens import Tokens

# Each token has three slots: before it, itself and after it. They put changes in order, and a
# slot that is claimed twice shows an overlap.
_BEFORE, _ITSELF, _AFTER, _SLOTS = 0, 1, 2, 3
_WITH_PREFIX = -1  # takes both _BEFORE and _ITSELF

Where = Token | Tokens | slice


class Edit:
    """A set of changes. Each refers to the original tokens, so none moves another."""

    def __init__(self, tokens: Tokens) -> None:
        self._tokens = tokens
        self._table = tokens._table
        self._claims = Claims()
        self._origin = Origin(self._table.path, self._table.data)

    def replace(self, where: Where, text: str) -> None:
        """Put `text` in place of a token or slice. The first token's prefix stays."""
        self._change(where, _ITSELF, text)

    def delete(self, where: Where, *, with_prefix: bool = False) -> None:
        """Remove a token or slice, and if asked the blanks before it."""
        self._change(where, _WITH_PREFIX if with_prefix else _ITSELF, "")

    def insert_before(self, where: Where, text: str) -> None:
        """Put `text` between the prefix and the first token."""
        self._change(where, _BEFORE, text)

    def insert_after(self, where: Where, text: str) -> None:
        """Put `text` right after the last token."""
        self._change(where, _AFTER, text)

    def text(self) -> str:
        """Return the changed source."""
        source = self._table.source
        parts = []
        done = 0
        for _, _, _, _, start, end, text in self._claims:
            parts.append(source[done:start])
            parts.append(text)
            done = end
        parts.append(source[done:])
        return "".join(parts)

    def to_bytes(self) -> bytes:
        """Return the changed source in its own encoding, with its BOM if it had one."""
        return encoding_edits.encode(self._tokens, self._splices(), self.text())

    def diff(self, path: AnyPath | None = None) -> str:
        """Return a unified diff for `git apply`, naming `path` or else the file that was lexed."""
        has_bom = self._table.encoding == "utf-8-sig"
        encoding_edits.check_encoding_is_kept(self._tokens, self.text())
        name = diffs.relative_name(os.fsdecode(path or self._table.path or "source.py"))
        splices = [(start + has_bom, end + has_bom, text) for start, end, text in self._splices()]
        return diffs.unified("\ufeff" * has_bom + self._table.source, splices, name)

    def save(self, path: AnyPath | None = None) -> None:
        """Write the changed source, all or nothing, to `path` or else the file that was lexed."""
        target = self._table.path if path is None else path
        if target is None:
            raise TypeError("save() needs a path, as these tokens did not come from a file")
        self._origin.save(os.fsdecode(target), self.to_bytes())

    def __repr__(self) -> str:
        count = self._claims.count
        return f"<Edit: {count} change{'s' * (count != 1)}>"

    def _splices(self) -> list[diffs.Splice]:
        return [change[4:] for change in self._claims]

    def _change(self, where: Where, side: int, text: str) -> None:
        if not isinstance(text, str):
            raise TypeError(f"the new text must be str, not {type(text).__name__}")
        table = self._table
        first, stop = self._indexes(where)
        inserts = True
        if first == stop or side == _BEFORE:  # an empty slice is the place before a token
            low = high = _SLOTS * first + _BEFORE
            start = end = table.starts[first] if first < table.count else len(table.source)
        elif side == _AFTER:
            low = high = _SLOTS * (stop - 1) + _AFTER
            start = end = table.ends[stop - 1]
        else:
            if side == _WITH_PREFIX:
                first, stop = self._with_indentation(first, stop)
            low, high = _SLOTS * first + _ITSELF, _SLOTS * (stop - 1) + _ITSELF
            start, end = table.starts[first], table.ends[stop - 1]
            inserts = False
            if side == _WITH_PREFIX:
                low -= 1
                start = table.ends[first - 1] if first else table.bom_size

        rival = self._claims.rival(low, high, inserts)
        if rival is not None:
            ours, theirs = self._describe(start, end), self._describe(rival[4], rival[5])
            raise ValueError(f"the edit at {ours} overlaps the one at {theirs}")
        self._claims.add(low, high, inserts, start, end, text)

    def _with_indentation(self, first: int, stop: int) -> tuple[int, int]:
        """A row's indentation is an INDENT's text or a DEDENT's prefix. Take only the first's."""
        table = self._table
        last = stop - 1
        while last >= first and kinds.INDENT <= table.kinds[last] <= kinds.DEDENT:
            last -= 1
        if last >= first:
            stop = last + 1
        while first and kinds.INDENT <= table.kinds[first - 1] <= kinds.DEDENT:
            first -= 1
        return first, stop

    def _indexes(self, where: Where) -> tuple[int, int]:
        if isinstance(where, slice):
            where = self._tokens[where]
        if isinstance(where, Token):
            table, first = where._table, where.index
            stop = first + 1
        elif isinstance(where, Tokens):
            table, first, stop = where._table, where._first, where._stop
        else:
            raise TypeError(f"an edit takes a token or a slice of them, not {type(where).__name__}")
        if table is not self._table:
            place = where[0] if isinstance(where, Tokens) and len(where) else where
            raise ValueError(f"{place!r} is from another source than {self._tokens!r}")
        return first, stop

    def _describe(self, start: int, end: int) -> str:
        places = ["{}:{}".format(*self._tokens.position(offset)) for offset in sorted({start, end})]
        return "-".join(places)
