"""The target for coverage-guided fuzzing. `tools.checks.sanitize` builds for it and runs it."""

import ast
import contextlib
import io
import sys
import warnings

import toklex
from tools.oracles.invariants import checked
from tools.oracles.references import TARGETS

# One for bytes, and one for each width of `str`.
WIDEN = (
    None,
    {},
    {0x80: "变", 0x81: "\ud800", 0x82: "\ufeff", 0x83: "\u0301"},
    {0x80: "𝐱", 0x81: "😀"},
)
# A caller may pair tokens with the tree of another source.
NODES = list(ast.walk(ast.parse("@a\ndef f(*b): [(é) for é in b]\nwith (c) as d: e")))


def one_input(data):
    if len(data) < 2:
        return
    version, table, source = TARGETS[data[0] % 8], WIDEN[data[1] % 4], data[2:]
    if table is not None:
        source = source.decode("latin-1").translate(table)

    function = toklex.tokenize if table is None else toklex.generate_tokens
    reader = (io.BytesIO if table is None else io.StringIO)(source)
    size = data[0] // 8 if data[1] & 4 else -1  # a reader may cut lines anywhere
    streamed = []
    with contextlib.suppress(toklex.TokenError, SyntaxError, UnicodeError, LookupError):
        streamed.extend(function(lambda: reader.readline(size), version=version))
    for given in streamed, [token[:2] for token in streamed]:
        with contextlib.suppress(ValueError, LookupError):
            toklex.untokenize(given, version=version)

    tokens = checked(
        source, version=version, split_fstrings=not data[1] & 8, ipython=bool(data[1] & 16)
    )
    toklex.is_incomplete(source, version=version, interactive=True, ipython=bool(data[1] & 16))
    tokens.positions("utf-8")
    for node in NODES:
        with contextlib.suppress(ValueError):
            part = tokens.covering(node, decorators=bool(data[0] & 1), parentheses=data[1] > 127)
            assert part.text in tokens.source
    edit = tokens.edit()
    for token in tokens:
        partner = tokens.partner(token)
        assert partner is None or tokens.partner(partner) == token
        assert token.string in token.line
        _ = token.role, token.value, tokens.logical_line(token), tokens.next_code(token)
        assert tokens.offset(*tokens.position(token.offset, "utf-16"), "utf-16") == token.offset
        edit.replace(token, token.string)
    assert edit.text() == tokens.source
    for line in tokens.logical_lines():
        with contextlib.suppress(ValueError):
            edit = tokens.edit()
            (edit.remove, edit.indent)[data[0] & 1](line)
            edit.text()


if __name__ == "__main__":
    import atheris

    warnings.simplefilter("ignore")
    atheris.Setup(sys.argv, one_input)
    atheris.Fuzz()
