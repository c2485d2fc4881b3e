"""A tokenizer for Python 3.8 to 3.15.

`import toklex as tokenize` replaces the standard module. `toklex.lex(source)` takes any text.
"""

import sys
import tokenize as _standard
from token import *  # noqa: F403 - every constant of the host
from tokenize import TokenError as TokenError

from toklex._native.loader import COMPILED as COMPILED

# isort: split
from toklex._api.edit import Edit as Edit
from toklex._api.lex import is_incomplete as is_incomplete
from toklex._api.lex import lex as lex
from toklex._api.lex import lex_file as lex_file
from toklex._api.tokens import Tokens as Tokens
from toklex._api.tokens import _restore_item as _restore_item
from toklex._language import types as _types
from toklex._language.types import EXACT_TOKEN_TYPES as EXACT_TOKEN_TYPES
from toklex._language.types import tok_name as tok_name
from toklex._stream.files import open as open
from toklex._stream.token_info import TokenInfo as TokenInfo
from toklex._stream.tokens import detect_encoding as detect_encoding
from toklex._stream.tokens import generate_tokens as generate_tokens
from toklex._stream.tokens import tokenize as tokenize
from toklex._stream.writing.untokenizer import untokenize as untokenize
from toklex._table.diagnostics import Diagnostic as Diagnostic
from toklex._table.table import _restore_table as _restore_table
from toklex._table.token import Token as Token
from toklex._table.token import _restore_token as _restore_token

__version__ = "0.2.0"

MAGIC: int = _types.NUMBERS["MAGIC"]
if sys.version_info < (3, 12):
    EXCLAMATION: int = _types.NUMBERS["EXCLAMATION"]
    FSTRING_START: int = _types.NUMBERS["FSTRING_START"]
    FSTRING_MIDDLE: int = _types.NUMBERS["FSTRING_MIDDLE"]
    FSTRING_END: int = _types.NUMBERS["FSTRING_END"]
if sys.version_info < (3, 14):
    TSTRING_START: int = _types.NUMBERS["TSTRING_START"]
    TSTRING_MIDDLE: int = _types.NUMBERS["TSTRING_MIDDLE"]
    TSTRING_END: int = _types.NUMBERS["TSTRING_END"]

TYPE_CHECKING = False  # importing `typing` would take as long as all of toklex
if TYPE_CHECKING:
    # What else the standard module has. `__getattr__` is hidden, or every misspelling would pass.
    from tokenize import Untokenizer as Untokenizer

    tabsize: int
    Binnumber = Comment = ContStr = Decnumber = Double = Double3 = Expfloat = Exponent = ""
    Floatnumber = Funny = Hexnumber = Ignore = Imagnumber = Intnumber = Name = Number = ""
    Octnumber = PlainToken = Pointfloat = PseudoExtras = PseudoToken = Single = Single3 = ""
    Special = String = StringPrefix = Triple = Whitespace = ""
    from tokenize import blank_re as blank_re
    from tokenize import cookie_re as cookie_re
    from tokenize import endpats as endpats
    from tokenize import group as group
    from tokenize import maybe as maybe
    from tokenize import single_quoted as single_quoted
    from tokenize import triple_quoted as triple_quoted

    from toklex import arrow as arrow
    from toklex import pygments as pygments
    from toklex._table.role import Role as Role
else:
    # As before 3.13, `import *` leaves the built-in `open` alone where the host's does.
    _OURS = "COMPILED EXACT_TOKEN_TYPES TokenError Diagnostic Edit Role Token Tokens"
    _FUNCTIONS = "is_incomplete lex lex_file"
    __all__ = sorted({*_standard.__all__, *_types.NUMBERS, *_OURS.split(), *_FUNCTIONS.split()})

    def __getattr__(name: str) -> object:
        # These load on first use, by statements that a freezer such as Nuitka can see.
        if name == "Role":
            from toklex._table.role import Role

            return globals().setdefault(name, Role)
        if name == "arrow":
            import toklex.arrow

            return toklex.arrow
        if name == "pygments":
            import toklex.pygments

            return toklex.pygments
        if not name.startswith("__") and hasattr(_standard, name):
            return getattr(_standard, name)
        raise AttributeError(f"module 'toklex' has no attribute {name!r}")
