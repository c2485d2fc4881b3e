"""The standard `TokenInfo`, taught the token types that the host may lack."""

import tokenize

from toklex._language.types import EXACT_TOKEN_TYPES, tok_name


class TokenInfo(tokenize.TokenInfo):
    """A token: `type`, `string`, `start`, `end` and `line`."""

    __module__ = "toklex"  # pickles name the public place
    __slots__ = ()

    def __repr__(self) -> str:
        return (
            f"TokenInfo(type={self.type} ({tok_name[self.type]}), string={self.string!r},"
            f" start={self.start!r}, end={self.end!r}, line={self.line!r})"
        )

    @property
    def exact_type(self) -> int:
        """For an operator its own type, such as `LPAR`; otherwise `type`."""
        if self.type == tokenize.OP:
            return EXACT_TOKEN_TYPES.get(self.string, self.type)
        return self.type
