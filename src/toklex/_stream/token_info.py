"""The standard `TokenInfo`, taught the token types that the host may lack."""

from __future__ import annotations

from tokenize import OP
from tokenize import TokenInfo as StandardInfo

from toklex._language import types
from toklex._native import objects

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_OP = OP
_EXACT_TYPES: dict[str, int] = types.EXACT_TOKEN_TYPES


class TokenInfo(StandardInfo):
    """A token: `type`, `string`, `start`, `end` and `line`."""

    __module__ = "toklex"  # pickles name the public place
    __slots__ = ()

    def __repr__(self) -> str:
        return (
            f"TokenInfo(type={self.type} ({types.tok_name[self.type]}), string={self.string!r},"
            f" start={self.start!r}, end={self.end!r}, line={self.line!r})"
        )

    def __setattr__(self, name: str, value: object) -> None:
        objects.track(self)  # tools hang syntax trees on tokens, and tokens on those
        super().__setattr__(name, value)

    @property
    def __dict__(self) -> dict[str, Any]:  # type: ignore[override]
        objects.track(self)  # `vars(token)` can make such a cycle too
        return super().__dict__

    @classmethod
    def __init_subclass__(cls, **options: object) -> None:
        objects.keep_room(cls)
        super().__init_subclass__(**options)

    @property
    def exact_type(self) -> int:
        """For an operator its own type, such as `LPAR`; otherwise `type`."""
        fields: tuple[Any, ...] = objects.as_tuple(self)
        number: Any = fields[0]
        found: int | None = _EXACT_TYPES.get(fields[1]) if number is _OP or number == _OP else None
        return number if found is None else found


objects.learn_tokens(TokenInfo, types.TYPES, types.SPELLINGS)
