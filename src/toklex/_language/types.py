"""Token types as callers see them: the host's numbers, and free ones for what it lacks."""

import sys
import token

from toklex._language import kinds

OPERATORS: dict[str, int] = {
    text: getattr(kinds, token.tok_name[number]) for text, number in token.EXACT_TOKEN_TYPES.items()
}
OPERATORS["!"] = kinds.EXCLAMATION

_KIND_NAMES = {kind: name for name, kind in vars(kinds).items() if type(kind) is int}

tok_name: dict[int, str] = dict(token.tok_name)
NUMBERS = {name: number for number, name in tok_name.items()}
_MISSING = [name for name in _KIND_NAMES.values() if name not in NUMBERS]
for _number, _name in enumerate(_MISSING, token.N_TOKENS + 1):
    tok_name[_number] = _name
    NUMBERS[_name] = _number

# These five are indexed by kind.
PLAIN_KINDS = bytes(
    kinds.OP if kind in OPERATORS.values() else kind for kind in range(len(_KIND_NAMES))
)
EXACT_NAMES = tuple(_KIND_NAMES[kind] for kind in range(len(_KIND_NAMES)))
NAMES = tuple(EXACT_NAMES[kind] for kind in PLAIN_KINDS)
EXACT_TYPES = tuple(NUMBERS[name] for name in EXACT_NAMES)
TYPES = tuple(NUMBERS[name] for name in NAMES)

EXACT_TOKEN_TYPES: dict[str, int] = {text: EXACT_TYPES[kind] for text, kind in OPERATORS.items()}

_SPELLINGS = {kind: text for text, kind in OPERATORS.items()}
SPELLINGS = tuple(sys.intern(_SPELLINGS.get(kind, "")) for kind in range(len(_KIND_NAMES)))

KINDS_OF_TYPE: dict[int, list[int]] = {}
for _kind, _numbers in enumerate(zip(TYPES, EXACT_TYPES, strict=True)):
    for _number in set(_numbers):
        KINDS_OF_TYPE.setdefault(_number, []).append(_kind)
