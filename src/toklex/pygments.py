"""A Pygments lexer, under the alias `toklex`."""

import builtins
import re
import threading
import types
from collections.abc import Iterator
from itertools import accumulate
from typing import Any

from toklex._api.lex import lex
from toklex._language import characters, dialects, escapes, roles
from toklex._views.colouring import colour, new_memory
from toklex._views.extras import require

require("pygments", "pygments", "highlighting")

from pygments.filter import apply_filters  # noqa: E402
from pygments.lexer import Lexer  # noqa: E402
from pygments.token import Token, _TokenType  # noqa: E402
from pygments.util import get_bool_opt  # noqa: E402

__all__ = ["ToklexLexer"]

_Pair = tuple[_TokenType, str]

_TYPES = {
    roles.KEYWORD: Token.Keyword,
    roles.CONSTANT: Token.Keyword.Constant,
    roles.FUNCTION: Token.Name.Function,
    roles.CLASS: Token.Name.Class,
    roles.DECORATOR: Token.Name.Decorator,
    roles.MODULE: Token.Name.Namespace,
    roles.ATTRIBUTE: Token.Name,
    roles.NAME: Token.Name,
    roles.COMMENT: Token.Comment.Single,
    roles.FIELD: Token.String.Interpol,
    roles.OPERATOR: Token.Operator,
    roles.PUNCTUATION: Token.Punctuation,
    roles.MAGIC: Token.Keyword.Pseudo,
    roles.LAYOUT: Token.Text.Whitespace,
    roles.ERROR: Token.Error,
}
_KEYWORDS = {
    **dict.fromkeys(("and", "in", "is", "not", "or"), Token.Operator.Word),
    **dict.fromkeys(("from", "import", "lazy"), Token.Keyword.Namespace),
}
_RADIXES = {"0x": Token.Number.Hex, "0o": Token.Number.Oct, "0b": Token.Number.Bin}

_ESCAPE = r"""\\(?:[\n\\'"abfnrtv]|[0-7]{1,3}|x[\da-fA-F]{2})"""
_TEXT_ESCAPE = rf"{_ESCAPE}|\\(?:u[\da-fA-F]{{4}}|U[\da-fA-F]{{8}}|{escapes.NAMED}{{[^}}]*}})"
_PLACEHOLDER = (
    r"%(?:\(\w+\))?[-+ #0]*[\d*]*(?:\.[\d*]+)?[a-gi-orsuxEFGX%]"
    r"|{[\w.\[\]]*(?:![ars])?(?::[^{}\s]*)?}"
)
_MEMORY_SIZE = 2**20  # characters of source, after which the pairs made for them are forgotten
_THREAD = threading.local()
_NOTHING = "(?!)"


def _special_names() -> dict[int, dict[str, _TokenType]]:
    """Return, by role, the words that have a type of their own."""
    anywhere = {}
    for cls in types.FunctionType, types.MethodType, type, list, int, set, property, memoryview:
        for name in dir(cls):
            if name.startswith("__"):
                is_method = callable(getattr(cls, name, None)) and name != "__class__"
                anywhere[name] = (Token.Name.Function if is_method else Token.Name.Variable).Magic
    anywhere |= dict.fromkeys(("__getattr__", "__next__"), Token.Name.Function.Magic)
    anywhere |= dict.fromkeys(("__file__", "__slots__"), Token.Name.Variable.Magic)
    alone = {
        name: Token.Name.Exception if name[0].isupper() else Token.Name.Builtin
        for name, value in vars(builtins).items()
        if getattr(value, "__module__", "") in ("builtins", "io", "_io") and name[0] != "_"
    }
    alone |= dict.fromkeys(("self", "cls", "Ellipsis", "NotImplemented"), Token.Name.Builtin.Pseudo)
    found: dict[int, dict[str, _TokenType]] = {role: {} for role in _TYPES}
    found[roles.ATTRIBUTE] = found[roles.FUNCTION] = anywhere
    return found | {roles.NAME: anywhere | alone, roles.KEYWORD: _KEYWORDS}


class _Palette:
    gap = Token.Text
    hashbang = Token.Comment.Hashbang
    types = _TYPES  # by role, for a text that is not in `special`
    special = _special_names()

    @staticmethod
    def number(text: str) -> _TokenType:
        plain = Token.Number.Integer if text.replace("_", "").isdigit() else Token.Number.Float
        return _RADIXES.get(text[:2].lower(), plain)

    @staticmethod
    def docstring(text: str) -> list[_Pair]:
        affix, rest = _split_prefix(text)
        return [*affix, (Token.String.Doc, rest)]

    @staticmethod
    def string(text: str) -> list[_Pair]:
        affix, rest = _split_prefix(text)
        prefix = text[: -len(rest)].lower()
        escape = _NOTHING if "r" in prefix else _ESCAPE if "b" in prefix else _TEXT_ESCAPE
        return affix + _pieces(rest, rest[0], escape, _PLACEHOLDER)

    @staticmethod
    def fstring_part(opening: str, text: str, is_start: bool) -> list[_Pair]:
        if is_start:
            return _Palette.string(text)
        escape = "{{|}}" if "r" in opening.lower() else "{{|}}|" + _TEXT_ESCAPE
        return _pieces(text, opening[-1], escape, _NOTHING) if text else []


_PALETTE = _Palette()


def _split_prefix(text: str) -> tuple[list[_Pair], str]:
    """A docstring that lost its opening quotes may start with a prefix's letters, and has none."""
    rest = text.lstrip("rRuUbBfFtT")
    if rest == text or rest[0] not in characters.QUOTES:
        return [], text
    return [(Token.String.Affix, text[: -len(rest)])], rest


def _pieces(text: str, quote: str, escape: str, placeholder: str) -> list[_Pair]:
    plain = Token.String.Single if quote == "'" else Token.String.Double
    if not ("\\" in text or "%" in text or "{" in text or "}" in text):
        return [(plain, text)]
    sorts = plain, Token.String.Escape, Token.String.Interpol
    parts = re.split(f"({escape})|({placeholder})", text)
    return [(sorts[number % 3], part) for number, part in enumerate(parts) if part]


class ToklexLexer(Lexer):
    """Python, by toklex's roles. Beside Pygments' own options, it takes `version` and `ipython`."""

    name = "Python (toklex)"
    aliases = ["toklex"]  # noqa: RUF012 - as Pygments declares it

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self._version = dialects.resolve(options.get("version"), dialects.NEWEST).name
        self._ipython = get_bool_opt(options, "ipython", False)

    def get_tokens(
        self, text: str | bytes | bytearray, unfiltered: bool = False
    ) -> Iterator[_Pair]:
        """As Pygments' own, less the two generators that it puts around each token."""
        pairs = iter(self._pairs(self._preprocess_lexer_input(text)))  # type: ignore[attr-defined]
        return pairs if unfiltered else apply_filters(pairs, self.filters, self)

    def get_tokens_unprocessed(self, text: str) -> Iterator[tuple[int, _TokenType, str]]:
        pairs = self._pairs(text)
        starts = accumulate((len(part) for _, part in pairs), initial=0)
        return ((start, *pair) for start, pair in zip(starts, pairs, strict=False))

    def _pairs(self, text: str) -> list[_Pair]:
        # Short blocks share most of their words, and Sphinx makes a lexer for each.
        if getattr(_THREAD, "room", 0) <= 0:
            _THREAD.memory, _THREAD.room = new_memory(), _MEMORY_SIZE
        tokens = lex(text, version=self._version, ipython=self._ipython)
        pairs = colour(tokens._table, _PALETTE, _THREAD.memory)
        _THREAD.room -= len(text)
        if _THREAD.room <= 0:
            del _THREAD.memory
        return pairs
