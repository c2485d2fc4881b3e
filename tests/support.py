import io
import sysconfig
from pathlib import Path

import toklex

STANDARD_LIBRARY = Path(sysconfig.get_path("stdlib"))
REAL_FILES = [STANDARD_LIBRARY / f"{name}.py" for name in ("textwrap", "dataclasses", "shlex")]


def stream(source, version=None):
    if isinstance(source, bytes):
        return toklex.tokenize(io.BytesIO(source).readline, version=version)
    return toklex.generate_tokens(io.StringIO(source).readline, version=version)


def named(tokens):
    return [(toklex.tok_name[token.type], token.string) for token in tokens]


def names(tokens):
    return " ".join(toklex.tok_name[token.type] for token in tokens)


def strings(tokens):
    return [token.string for token in tokens]


def faults(source, **options):
    """Return each diagnostic's code and the text that it spans."""
    tokens = toklex.lex(source, **options)
    return [(d.code, tokens.source[d.offset : d.end_offset]) for d in tokens.diagnostics]


def renamed(source, old="a", new="zz"):
    tokens = source if isinstance(source, toklex.Tokens) else toklex.lex(source)
    edit = tokens.edit()
    for token in tokens.select(toklex.NAME):
        if token.string == old:
            edit.replace(token, new)
    return edit
