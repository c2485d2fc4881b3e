"""Faults as `lex` reports them."""

from typing import NamedTuple

from toklex._language import faults
from toklex._table.table import Table


class Diagnostic(NamedTuple):
    """One lexical fault. `start` and `end` are (row, column), as on a token."""

    code: str
    message: str
    start: tuple[int, int]
    end: tuple[int, int]
    offset: int
    end_offset: int

    def __repr__(self) -> str:
        return f"<Diagnostic {self.code} at {self.start[0]}:{self.start[1]}: {self.message}>"


Diagnostic.__module__ = "toklex"  # pickles name the public place


def diagnostics_of(table: Table) -> tuple[Diagnostic, ...]:
    if not table.faults:
        return ()
    from toklex._table.wording import explain  # clean sources never need it

    found = sorted(table.faults, key=faults.position)
    if len(found) > faults.MOST:
        first_unreported = found[faults.MOST]
        found[faults.MOST :] = [
            faults.Fault(faults.TOO_MANY, first_unreported.start, first_unreported.end)
        ]
    position = table.rows().position
    return tuple(
        Diagnostic(
            fault.code,
            explain(fault, table),
            position(fault.start),
            position(fault.end),
            fault.start,
            fault.end,
        )
        for fault in found
    )
