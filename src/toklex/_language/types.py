"""Token types as callers see them: the host's numbers, and free ones for what it lacks."""

import token

from toklex._language import kinds

OPERATORS: dict[str, int] = {
    text: getattr(kinds, token.tok_name[number]) for text, number in token.EXACT_TOKEN_TYPES.items()
}
OPERATORS["!"] = kinds.EXCLAMATION

_KIND_NAMES = {kind: name for name, kind in vars(kinds).items() if name.isupper()}

tok_name: dict[int, str] = dict(token.tok_name)
NUMBERS = {name: number for number, name in tok_name.items()}
_MISSING = [name for name in _KIND_NAMES.values() if name not in NUMBERS]
for _number, _name in enumerate(_MISSING, token.N_TOKENS + 1):
    tok_name[_number] = _name
    NUMBERS[_name] = _number

# These four are indexed by kind.
EXACT_NAMES = tuple(_KIND_NAMES[kind] for kind in range(len(_KIND_NAMES)))
NAMES = tuple(EXACT_NAMES[min(kind, kinds.OP)] for kind in range(len(_KIND_NAMES)))
EXACT_TYPES = tuple(NUMBERS[name] for name in EXACT_NAMES)
TYPES = tuple(NUMBERS[name] for name in NAMES)

EXACT_TOKEN_TYPES: dict[str, int] = {text: EXACT_TYPES[kind] for text, kind in OPERATORS.items()}

_SPELLINGS = {kind: text for text, kind in OPERATORS.items()}
SPELLINGS = tuple(_SPELLINGS.get(kind, "") for kind in range(len(_KIND_NAMES)))
