"""The columns, where they came from, and all that is worked out from them on first use."""

from __future__ import annotations

from toklex._language import dialects
from toklex._language.faults import Fault
from toklex._native import primitives
from toklex._native.marks import acyclic, public, shared
from toklex._native.primitives import FrozenInts
from toklex._table import casting, partners
from toklex._table.columns import Columns
from toklex._table.diagnostics import Diagnostic
from toklex._table.rows import Rows
from toklex._table.units import Units

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_LONG_LINE = 256


@shared
@acyclic
class Table(Columns):
    """Threads share it, so a field that is set on first use goes through `keep`."""

    data: bytes | None = None  # if the source came as bytes
    encoding: str | None = None
    path: str | None = None
    faults: list[Fault] | None = None
    unpaired: list[int] | None = None

    _kept: Any = None  # not `dict`, whose look-ups would borrow references that threads replace
    _rows: Rows | None = None
    _firsts_in_rows: bytes | None = None
    _utf8: Units | None = None
    _utf16: Units | None = None
    _partners: bytes | None = None
    _casting: tuple[bytes, bytes] | None = None
    _diagnostics: tuple[Diagnostic, ...] | None = None

    def keep(self, key: object, value: Any) -> Any:
        """Return the value that was first given for a key."""
        return self._kept.setdefault(key, value)

    @shared
    def built(self, build: Callable[[Table], Any]) -> Any:
        """Return `build(self)`, built once."""
        found = self._kept.get(build)
        return self.keep(build, build(self)) if found is None else found

    def rows(self) -> Rows:
        if self._rows is None:
            self._rows = self.keep("rows", Rows(self.source))
        assert self._rows is not None
        return self._rows

    def firsts_in_rows(self) -> bytes:
        if self._firsts_in_rows is None:
            self._firsts_in_rows = self.keep("firsts", self.rows().first_tokens(self))
        assert self._firsts_in_rows is not None
        return self._firsts_in_rows

    def units(self, unit: object) -> Units | None:
        """Return None where a unit is a character."""
        if unit == "utf-8":
            if self._utf8 is None and not primitives.is_ascii(self.source):
                self._utf8 = self.keep(unit, Units(self.source, True))
            return self._utf8
        if unit == "utf-16":
            if self._utf16 is None and not primitives.is_ascii(self.source):
                self._utf16 = self.keep(unit, Units(self.source, False))
            return self._utf16
        if unit != "char":
            raise ValueError(f'unit must be "char", "utf-8" or "utf-16", not {unit!r}')
        return None

    def partner(self, index: int) -> int:
        """Return the index of the other end of a bracket pair, f-string or block, or -1."""
        column: FrozenInts = primitives.view_ints(self.partner_column())
        return column[index]

    @shared
    def partner_column(self) -> bytes:
        if self._partners is None:
            self._partners = self.keep("partners", partners.partners_of(self, self.unpaired))
        assert self._partners is not None
        return self._partners

    @shared
    def roles(self) -> bytes:
        return self._cast()[0]

    @shared
    def marks(self) -> bytes:
        return self._cast()[1]

    def _cast(self) -> tuple[bytes, bytes]:
        if self._casting is None:
            self._casting = self.keep("casting", casting.cast(self))
        assert self._casting is not None
        return self._casting

    @shared
    def newline(self) -> str:
        """Return the source's first line end."""
        rows = self.rows()
        if rows.count == 1:
            return "\n"
        end = rows.starts[2]
        return "\r\n" if self.source.endswith("\r\n", 0, end) else self.source[end - 1]

    def diagnostics_before(self, offset: int) -> int:
        """Return how many start before an offset."""
        found = self.diagnostics()
        low, high = 0, len(found)
        while low < high:
            if found[(low + high) // 2].offset < offset:
                low = (low + high) // 2 + 1
            else:
                high = (low + high) // 2
        return low

    @shared
    def diagnostics(self) -> tuple[Diagnostic, ...]:
        if self._diagnostics is None and self.faults:
            # Clean sources never need it.
            from toklex._table.wording.messages import diagnostics_of

            found = diagnostics_of(self.faults, self.source, self.rows(), self.dialect)
            self._diagnostics = self.keep("diagnostics", found)
        return self._diagnostics or ()

    def lines(self, start: int, end: int) -> str:
        """Return whole rows. The tokens of a long one would otherwise each copy it."""
        if end - start < _LONG_LINE:
            return self.source[start:end]
        line: str | None = self._kept.get((start, end))
        return line or self.keep((start, end), self.source[start:end])

    def __reduce__(self) -> tuple[Any, ...]:
        from toklex._table import storage

        stored = {
            "source": self.source,
            "data": self.data,
            "encoding": self.encoding,
            "path": self.path,
            "version": self.dialect.name,
            "columns": self.memory,
            "diagnostics": [tuple(diagnostic) for diagnostic in self.diagnostics()],
            "partners": self.partner_column() if self.diagnostics() else b"",
        }
        return _restore_table, storage.pack(stored)


def new_table() -> Table:
    table: Table = Table.__new__(Table)
    table._kept = {}
    return table


@public
def _restore_table(format_version: int, packed: dict[str, Any]) -> Table:
    from toklex._table import storage

    stored = storage.unpack(format_version, packed)
    table = new_table()
    table.data, table.encoding, table.path = stored["data"], stored["encoding"], stored["path"]
    bom_size = table.data is None and stored["source"].startswith("\ufeff")
    dialect = dialects.resolve(stored["version"], dialects.NEWEST)
    table.fill(stored["source"], dialect, bom_size, stored["columns"])
    table._diagnostics = tuple(map(Diagnostic._make, stored["diagnostics"]))
    table._partners = stored["partners"] or None
    return table


_restore_table.__module__ = "toklex"  # pickles name it there, so that this module may move
