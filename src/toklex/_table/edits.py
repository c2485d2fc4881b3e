# cython: nonecheck=True
"""Changes to a source, named by its original tokens."""

import os

from toklex._table import diffs, encoding_edits
from toklex._table.atomic import replacing
from toklex._table.token import Token
from toklex._table.tokens import Tokens

# Each token has three slots: before it, itself and after it. They put changes in order, and a
# slot that is claimed twice shows an overlap.
_BEFORE, _ITSELF, _AFTER, _SLOTS = 0, 1, 2, 3
_WITH_PREFIX = -1  # takes both _BEFORE and _ITSELF
_FREE, _INSERTED, _REPLACED = 0, 1, 2

Where = Token | Tokens | slice


class Edit:
    """A set of changes. Each refers to the original tokens, so none moves another."""

    def __init__(self, tokens: Tokens) -> None:
        self._tokens = tokens
        self._table = tokens._table
        self._claims = bytearray(_SLOTS * (self._table.count + 1))
        self._changes: list[tuple[int, int, int, int, int, str]] = []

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
        for _, _, _, start, end, text in sorted(self._changes):
            parts.append(source[done:start])
            parts.append(text)
            done = end
        parts.append(source[done:])
        return "".join(parts)

    def to_bytes(self) -> bytes:
        """Return the changed source in its own encoding, with its BOM if it had one."""
        return encoding_edits.encode(self._tokens, self._splices(), self.text())

    def diff(self, path: str | os.PathLike[str] | None = None) -> str:
        """Return a unified diff for `git apply`, naming `path` or else the file that was lexed."""
        has_bom = self._table.encoding == "utf-8-sig"
        name = diffs.relative_name(os.fspath(path or self._table.path or "source.py"))
        splices = [(start + has_bom, end + has_bom, text) for start, end, text in self._splices()]
        return diffs.unified("\ufeff" * has_bom + self._table.source, splices, name)

    def save(self, path: str | os.PathLike[str] | None = None) -> None:
        """Write the changed source, all or nothing, to `path` or else the file that was lexed."""
        target = self._table.path if path is None else path
        if target is None:
            raise TypeError("save() needs a path, as these tokens did not come from a file")
        data = self.to_bytes()
        with replacing(target) as file:
            file.write(data)

    def __repr__(self) -> str:
        count = len(self._changes)
        return f"<Edit: {count} change{'s' * (count != 1)}>"

    def _splices(self) -> list[diffs.Splice]:
        return [change[3:] for change in sorted(self._changes)]

    def _change(self, where: Where, side: int, text: str) -> None:
        if not isinstance(text, str):
            raise TypeError(f"the new text must be str, not {type(text).__name__}")
        table = self._table
        first, stop = self._indexes(where)
        claim = _INSERTED
        if first == stop or side == _BEFORE:  # an empty slice is the place before a token
            low = high = _SLOTS * first + _BEFORE
            start = end = table.starts[first] if first < table.count else len(table.source)
        elif side == _AFTER:
            low = high = _SLOTS * (stop - 1) + _AFTER
            start = end = table.ends[stop - 1]
        else:
            low, high = _SLOTS * first + _ITSELF, _SLOTS * (stop - 1) + _ITSELF
            start, end = table.starts[first], table.ends[stop - 1]
            claim = _REPLACED
            if side == _WITH_PREFIX:
                low -= 1
                start = table.ends[first - 1] if first else table.bom_size

        claims = self._claims
        for slot in range(low, high + 1):
            if claims[slot] != _FREE and (claim == _REPLACED or claims[slot] == _REPLACED):
                raise self._overlap(slot, start, end)
        for slot in range(low, high + 1):
            claims[slot] = claim
        self._changes.append((low, len(self._changes), high, start, end, text))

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

    def _overlap(self, slot: int, start: int, end: int) -> ValueError:
        for low, _, high, other_start, other_end, _ in self._changes:
            if low <= slot <= high:
                other = self._describe(other_start, other_end)
                break
        return ValueError(f"the edit at {self._describe(start, end)} overlaps the one at {other}")

    def _describe(self, start: int, end: int) -> str:
        places = ["{}:{}".format(*self._tokens.position(offset)) for offset in sorted({start, end})]
        return "-".join(places)
