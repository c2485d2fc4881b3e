"""A tokenizer for Python 3.8 to 3.15.

`import toklex as tokenize` replaces the standard module. `toklex.lex(source)` takes any text.
"""

import sys
import tokenize as _standard
from token import *  # noqa: F403 - every constant of the host
from tokenize import TokenError as TokenError

from toklex._language import types as _types
from toklex._language.types import EXACT_TOKEN_TYPES as EXACT_TOKEN_TYPES
from toklex._language.types import tok_name as tok_name
from toklex._scanner import scanner as _scanner
from toklex._stream.token_info import TokenInfo as TokenInfo
from toklex._stream.tokens import detect_encoding as detect_encoding
from toklex._stream.tokens import generate_tokens as generate_tokens
from toklex._stream.tokens import tokenize as tokenize

COMPILED: bool = not _scanner.__file__.endswith((".py", ".pyc"))

if sys.version_info < (3, 12):
    EXCLAMATION: int = _types.NUMBERS["EXCLAMATION"]
    FSTRING_START: int = _types.NUMBERS["FSTRING_START"]
    FSTRING_MIDDLE: int = _types.NUMBERS["FSTRING_MIDDLE"]
    FSTRING_END: int = _types.NUMBERS["FSTRING_END"]
if sys.version_info < (3, 14):
    TSTRING_START: int = _types.NUMBERS["TSTRING_START"]
    TSTRING_MIDDLE: int = _types.NUMBERS["TSTRING_MIDDLE"]
    TSTRING_END: int = _types.NUMBERS["TSTRING_END"]

# Loaded on first use, so that `import toklex` costs little more than `import tokenize`.
_LATER = {
    "open": "_stream.files",
    "untokenize": "_stream.writing.untokenizer",
    "Diagnostic": "_table.diagnostics",
    "Edit": "_table.edits",
    "Token": "_table.token",
    "Tokens": "_table.tokens",
    "is_incomplete": "_table.incomplete",
    "lex": "_table.tokens",
    "lex_file": "_table.tokens",
    "_restore_item": "_table.pickling",
    "_restore_table": "_table.pickling",
}

TYPE_CHECKING = False  # importing `typing` would take as long as all of toklex
if TYPE_CHECKING:
    from typing import Any

    from toklex._stream.files import open as open
    from toklex._stream.writing.untokenizer import untokenize as untokenize
    from toklex._table.diagnostics import Diagnostic as Diagnostic
    from toklex._table.edits import Edit as Edit
    from toklex._table.incomplete import is_incomplete as is_incomplete
    from toklex._table.token import Token as Token
    from toklex._table.tokens import Tokens as Tokens
    from toklex._table.tokens import lex as lex
    from toklex._table.tokens import lex_file as lex_file
else:
    # Before 3.13, `import *` leaves the built-in `open` alone.
    _OURS = {name for name in _LATER if name != "open" and not name.startswith("_")}
    _TABLES = {"COMPILED", "EXACT_TOKEN_TYPES", "TokenError", *_types.NUMBERS}
    __all__ = sorted({*_standard.__all__, *_OURS, *_TABLES})


def __getattr__(name: str) -> "Any":
    from importlib import import_module

    if name in _LATER:
        value = globals()[name] = getattr(import_module(f"toklex.{_LATER[name]}"), name)
        return value
    if name == "arrow":
        return import_module("toklex.arrow")
    if not name.startswith("__") and hasattr(_standard, name):
        return getattr(_standard, name)
    raise AttributeError(f"module 'toklex' has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *_LATER})
