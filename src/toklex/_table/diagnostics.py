"""Faults as `lex` reports them."""

from collections import namedtuple

TYPE_CHECKING = False  # importing `typing` would take as long as all of toklex
if TYPE_CHECKING:
    from typing import NamedTuple

    class _Fields(NamedTuple):
        code: str
        message: str
        start: tuple[int, int]
        end: tuple[int, int]
        offset: int
        end_offset: int
else:
    _Fields = namedtuple("Diagnostic", "code message start end offset end_offset")


class Diagnostic(_Fields):
    """One lexical fault. `start` and `end` are (row, column), as on a token."""

    __module__ = "toklex"  # pickles name the public place
    __slots__ = ()

    def __repr__(self) -> str:
        return f"<Diagnostic {self.code} at {self.start[0]}:{self.start[1]}: {self.message}>"
