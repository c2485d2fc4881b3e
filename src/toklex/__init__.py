"""A tokenizer for Python 3.8 to 3.15.

`import toklex as tokenize` replaces the standard module. `toklex.lex(source)` takes any text.
"""

import token as _token
import tokenize as _standard
from token import *  # noqa: F403 - every constant of the host
from tokenize import TokenError

from toklex._language import types as _types
from toklex._language.types import EXACT_TOKEN_TYPES, tok_name
from toklex._scanner import scanner as _scanner
from toklex._stream.files import open
from toklex._stream.token_info import TokenInfo
from toklex._stream.tokens import detect_encoding, generate_tokens, tokenize

TYPE_CHECKING = False  # importing `typing` would take longer than all of toklex
if TYPE_CHECKING:
    from typing import Any

    from toklex._stream.untokenizer import untokenize
    from toklex._table.diagnostics import Diagnostic
    from toklex._table.edits import Edit
    from toklex._table.incomplete import is_incomplete
    from toklex._table.token import Token
    from toklex._table.tokens import Tokens, lex, lex_file

COMPILED: bool = not _scanner.__file__.endswith((".py", ".pyc"))

# Not every host has these.
EXCLAMATION: int = _types.NUMBERS["EXCLAMATION"]
FSTRING_START: int = _types.NUMBERS["FSTRING_START"]
FSTRING_MIDDLE: int = _types.NUMBERS["FSTRING_MIDDLE"]
FSTRING_END: int = _types.NUMBERS["FSTRING_END"]
TSTRING_START: int = _types.NUMBERS["TSTRING_START"]
TSTRING_MIDDLE: int = _types.NUMBERS["TSTRING_MIDDLE"]
TSTRING_END: int = _types.NUMBERS["TSTRING_END"]

# Loaded on first use, so that `import toklex` costs little more than `import tokenize`.
_LATER = {
    "untokenize": "toklex._stream.untokenizer",
    "_restore_item": "toklex._table.pickling",
    "_restore_table": "toklex._table.pickling",
    "Diagnostic": "toklex._table.diagnostics",
    "Edit": "toklex._table.edits",
    "is_incomplete": "toklex._table.incomplete",
    "Token": "toklex._table.token",
    "Tokens": "toklex._table.tokens",
    "lex": "toklex._table.tokens",
    "lex_file": "toklex._table.tokens",
}

__all__ = [
    "COMPILED",
    "EXACT_TOKEN_TYPES",
    "Diagnostic",
    "Edit",
    "Token",
    "TokenError",
    "TokenInfo",
    "Tokens",
    "detect_encoding",
    "generate_tokens",
    "is_incomplete",
    "lex",
    "lex_file",
    "tokenize",
    "untokenize",
]
__all__ += sorted({*_token.__all__, *_types.NUMBERS} - {*__all__})
if "open" in _standard.__all__:  # before 3.13, `import *` leaves the built-in alone
    __all__ += ["open"]


def __getattr__(name: str) -> "Any":
    from importlib import import_module

    if name in _LATER:
        value = globals()[name] = getattr(import_module(_LATER[name]), name)
        return value
    if name == "arrow":
        return import_module("toklex.arrow")
    if not name.startswith("__") and hasattr(_standard, name):
        return getattr(_standard, name)
    raise AttributeError(f"module 'toklex' has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *_LATER})
