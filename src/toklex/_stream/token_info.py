"""The standard `TokenInfo`, taught the token types that the host may lack."""

import tokenize

from toklex._language.types import EXACT_TOKEN_TYPES, tok_name
from toklex._stream import objects


class TokenInfo(tokenize.TokenInfo):
    """A token: `type`, `string`, `start`, `end` and `line`."""

    __module__ = "toklex"  # pickles name the public place
    __slots__ = ()

    def __repr__(self) -> str:
        return (
            f"TokenInfo(type={self.type} ({tok_name[self.type]}), string={self.string!r},"
            f" start={self.start!r}, end={self.end!r}, line={self.line!r})"
        )

    def __setattr__(self, name: str, value: object) -> None:
        objects.track(self)  # tools hang syntax trees on tokens, and tokens on those
        super().__setattr__(name, value)

    @property
    def exact_type(self) -> int:
        """For an operator its own type, such as `LPAR`; otherwise `type`."""
        if self.type == tokenize.OP:
            return EXACT_TOKEN_TYPES.get(self.string, self.type)
        return self.type
