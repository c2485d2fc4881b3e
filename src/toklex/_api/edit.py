"""Changes to a source, named by its original tokens."""

from __future__ import annotations

import os

from toklex._api.tokens import Tokens
from toklex._edits import changes
from toklex._edits.changes import Changes
from toklex._native import objects
from toklex._native.marks import public
from toklex._table.token import Token

TYPE_CHECKING = False
if TYPE_CHECKING:
    from toklex._edits.saving import Origin
    from toklex._edits.structure import Structure
    from toklex._language.files import AnyPath

    Where = Token | Tokens | slice


@public
class Edit:
    """A set of changes. Each refers to the original tokens, so none moves another."""

    _tokens: Tokens
    _changes: Changes
    _structure: Structure | None = None
    _origin: Origin | None = None

    def __init__(self, tokens: Tokens) -> None:
        self._tokens = tokens
        self._changes = Changes(tokens._table)

    def replace(self, where: Where, text: str) -> None:
        """Put `text` in place of a token or slice. The first token's prefix stays."""
        first, stop = self._indexes(where)
        self._changes.replace(first, stop, _checked(text))

    def delete(self, where: Where, *, with_prefix: bool = False) -> None:
        """Remove a token or slice, and if asked the blanks before it."""
        first, stop = self._indexes(where)
        if with_prefix:
            self._changes.delete_with_prefix(first, stop)
        else:
            self._changes.replace(first, stop, "")

    def insert_before(self, where: Where, text: str) -> None:
        """Put `text` between the prefix and the first token."""
        self._changes.insert_before(self._indexes(where)[0], _checked(text))

    def insert_after(self, where: Where, text: str) -> None:
        """Put `text` right after the last token."""
        first, stop = self._indexes(where)
        if first == stop:
            self._changes.insert_before(first, _checked(text))
        else:
            self._changes.insert_after(stop - 1, _checked(text))

    def replace_span(self, start: int, end: int, text: str) -> None:
        """Put `text` in place of `source[start:end]`, which may be inside a token."""
        self._changes.replace_span(objects.clamped(start), objects.clamped(end), _checked(text))

    def remove(self, where: Where) -> None:
        """Remove whole statements, or items of a bracketed list, with all that goes with them."""
        first, stop = self._indexes(where)
        self._statements().remove(first, stop)

    def insert_lines_before(self, where: Where, text: str) -> None:
        """Put lines above statements, at their indentation and with the file's line ends."""
        first, stop = self._indexes(where)
        self._statements().insert_lines(first, stop, -1, _checked(text))

    def insert_lines_after(self, where: Where, text: str) -> None:
        """Put lines below statements, at their indentation and with the file's line ends."""
        first, stop = self._indexes(where)
        self._statements().insert_lines(first, stop, 1, _checked(text))

    def indent(self, where: Where, levels: int = 1) -> None:
        """Move statements in, or for a negative number out. No string changes."""
        first, stop = self._indexes(where)
        self._statements().indent(first, stop, objects.clamped(levels))

    @property
    def changed(self) -> bool:
        """Does the result differ from the source?"""
        return self._changes.count > 0 and self.text() != self._tokens.source

    def text(self) -> str:
        """Return the changed source."""
        return changes.applied(self._tokens._table.source, self._splices())

    def to_bytes(self) -> bytes:
        """Return the changed source as bytes that Python reads back as `text()`."""
        from toklex._edits.encoding import encode

        return encode(self._tokens._table, self._splices(), self.text())

    def diff(self, path: AnyPath | None = None) -> str:
        """Return a unified diff for `git apply`, naming `path` or else the file that was lexed."""
        from toklex._edits import diffs, encoding

        table = self._tokens._table
        encoding.check_encoding_is_kept(table, self.text())
        name = diffs.relative_name(os.fsdecode(path or table.path or "source.py"))
        bom = "\ufeff" * (table.encoding == "utf-8-sig")
        splices = [(a + len(bom), b + len(bom), text) for a, b, text in self._splices()]
        return diffs.unified(bom + table.source, splices, name)

    def save(self, path: AnyPath | None = None) -> None:
        """Write the changed source, all or nothing, to `path` or else the file that was lexed."""
        from toklex._edits.saving import Origin

        table = self._tokens._table
        target = table.path if path is None else path
        if target is None:
            raise TypeError("save() needs a path, as these tokens did not come from a file")
        self._origin = self._origin or Origin(table.path, table.data)
        self._origin.save(os.fsdecode(target), self.to_bytes())

    def __repr__(self) -> str:
        count = self._changes.count
        return f"<Edit: {count} change{'s' * (count != 1)}>"

    def _statements(self) -> Structure:
        if self._structure is None:
            from toklex._edits.structure import Structure

            self._structure = Structure(self._changes)
        return self._structure

    def _splices(self) -> list[tuple[int, int, str]]:
        return self._changes.splices() if self._structure is None else self._structure.splices()

    def _indexes(self, where: Where) -> tuple[int, int]:
        if isinstance(where, Token):
            token: Token = where
            if token._table is self._tokens._table:
                return token._index, token._index + 1
        elif isinstance(where, (Tokens, slice)):
            tokens: Tokens = self._tokens[where] if isinstance(where, slice) else where
            if tokens._table is self._tokens._table:
                return tokens._first, tokens._stop
            where = tokens[0] if len(tokens) else tokens
        else:
            raise TypeError(f"an edit takes a token or a slice of them, not {type(where).__name__}")
        raise ValueError(f"{where!r} is from another source than {self._tokens!r}")


def _checked(text: object) -> str:
    if not isinstance(text, str):
        raise TypeError(f"the new text must be str, not {type(text).__name__}")
    return text if type(text) is str else str.__str__(text)
