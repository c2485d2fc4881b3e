"""Calls every interface again and again, failing and abandoned calls too, and counts what stays."""

import argparse
import ast
import contextlib
import gc
import io
import sys

import toklex

SOURCES = ("if é:\n\tf'{a!r:>{b}}😀'\n", "a = ('b\n", "'''a\nb", "f'{a\n  $\n 0x]\\", "a\rb\0")


def exercise(source, version):
    """Make ten calls, and use what they give."""
    data = source.encode()
    failures = toklex.TokenError, SyntaxError, TypeError, UnicodeError
    for reader, function in (
        (io.StringIO(source), toklex.generate_tokens),
        (io.BytesIO(data), toklex.tokenize),
        (io.BytesIO(data + b"\xff"), toklex.tokenize),
        (io.BytesIO(data), toklex.generate_tokens),
    ):
        with contextlib.suppress(*failures):
            toklex.untokenize(list(function(reader.readline, version=version)))
    with contextlib.suppress(*failures):
        next(toklex.generate_tokens(io.StringIO(source).readline, version=version))
    with contextlib.suppress(*failures):
        toklex.detect_encoding(io.BytesIO(b"# coding: nope\n").readline, version=version)
    toklex.untokenize(token[:2] for token in toklex.generate_tokens(io.StringIO("a").readline))
    toklex.is_incomplete(source, version=version)
    tokens = toklex.lex(data, version=version)
    for token in toklex.lex(source * 4, ipython=True):
        _ = token.start, token.role, token.value
    with contextlib.suppress(ValueError):
        _ = tokens.positions("utf-16"), tokens.covering(ast.parse("if é: a").body[0].test)
    edit = tokens.edit()
    edit.replace(tokens[0], repr((tokens.diagnostics, tokens.partner(tokens[1]), tokens[1].line)))
    edit.to_bytes()


def blocks_kept(rounds):
    """Return how many more memory blocks are in use after `100 * rounds` calls.

    A leak in any one call keeps at least one a round. The interpreter's caches take up to 100.
    """

    def blocks_after(count):
        for _ in range(count):
            for source in SOURCES:
                exercise(source, "3.11")
                exercise(source, "3.15")
        gc.collect()
        return sys.getallocatedblocks()

    before = blocks_after(50)
    return blocks_after(rounds) - before


if __name__ == "__main__":
    import resource

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--calls", type=int, default=1_000_000)
    calls = parser.parse_args().calls
    blocks_kept(0)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    kept = blocks_kept(calls // 100)
    grown = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - peak
    print(f"{calls:,} calls: {kept} more blocks in use, peak memory up by {grown} KB")
    raise SystemExit(kept >= calls // 100 or grown > 2048)
