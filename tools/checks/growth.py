"""Checks that ten times the input costs about ten times the time and memory."""

import argparse
import ast
import collections
import contextlib
import gc
import io
import math
import os
import pickle
import re
import resource
import signal
import tempfile
import time
import tracemalloc
from pathlib import Path

import toklex
from toklex._cli.main import main as toklex_command
from toklex.pygments import ToklexLexer
from tools.inputs.shapes import SHAPES, _repeat

MOST_GROWTH = 30  # quadratic is 100; a linear job is over 20 in the step where it outgrows caches
MOST_SECONDS = 60
MOST_MEMORY = 4 * 2**30

MORE_SHAPES = {
    "open_brackets": _repeat("", "("),
    "open_brackets_on_lines": _repeat("", "(\n"),
    "wrong_closers": lambda n: "(" * (n // 2) + "]" * (n // 2),
    "abandoned_brackets": _repeat("", "f(a\n# b\nreturn\n"),
    "open_strings": _repeat("", "f('a)\n"),
    "open_fields": _repeat("", "f'{a\n"),
    "open_fields_at_quotes": _repeat("", "f'{a' + "),
    "open_nested_fields": _repeat("", "f'{"),
    "open_fields_in_turn": _repeat("", "f'{f\"{"),
    "open_triple_fields": _repeat("", "f'''{a''' "),
    "open_fstrings_in_a_field": _repeat("f'''{", 'f"a\n'),
    "single_braces": _repeat("f'", "} ", "'"),
    "both_lone_quotes": _repeat("'\"", "\\'\\\""),
    "bad_dedents": _repeat("", "if a:\n    b\n  if c:\n    d\n"),
    "shifted_after_comments": _repeat("if a:\n    b\n", "   c\n#\n    d\n"),
    "backslashes_in_indentation": _repeat("", " \\\n", "a\n"),
    "bad_backslashes": _repeat("", "\\a", "'\n"),
    "named_escapes": _repeat("'", "\\N{a", "'"),
    "hex_escapes": _repeat("'\\x", "1", "'"),
    "strays_in_a_name": _repeat("", "é€"),
    "dots": _repeat("", ". "),
    "numbers_that_touch": _repeat("", "0x_1."),
    "lambdas_in_a_header": _repeat("if ", "lambda: (a) ", ":"),
    "conflicts": _repeat("", "<<<<<<< a\nb\n=======\nc\n>>>>>>> d\n"),
    "lone_markers": _repeat("", "=======\n>>>>>>>\n"),
    "underlines": _repeat("", "=======\n"),
    "prompts": _repeat("", ">>> a $\nb'\n"),
    "lost_quotes": _repeat("", 'def f():\n  """a b\n  return c\n'),
    "curly_quotes": _repeat("", "“a `"),
    "reused_quotes": _repeat("", 'f"{a["b"]}" '),
    "magics": _repeat("", "a = !b \\\nc\nd?\n"),
    "many_items": _repeat("f(", "a, ", ")\n"),
    "many_parts": _repeat("if a: ", "match; "),
    "two_long_rows": lambda n: ("a " * (n // 4) + "\n") * 2,
    "cr_blocks": _repeat("", "if a:\r  # b\r  c\r"),
    "cookie_words": _repeat("# ", "coding:  ", "!\n"),
}


def stream(source, version):
    tokens = []
    with contextlib.suppress(toklex.TokenError, SyntaxError):
        tokens.extend(toklex.generate_tokens(io.StringIO(source).readline, version=version))
    return tokens


def from_bytes(source):
    with contextlib.suppress(toklex.TokenError, SyntaxError, UnicodeError):
        data = source.encode("utf-8", "surrogatepass")
        collections.deque(toklex.tokenize(io.BytesIO(data).readline), 0)


def untokenize(source):
    for version in "3.11", "3.14":
        tokens = stream(source, version)
        toklex.untokenize(tokens, version=version)
        toklex.untokenize((token[:2] for token in tokens), version=version)


def look_up(source):
    tokens = toklex.lex(source)
    for token in tokens:
        row, column = tokens.position(token.offset, "utf-16")
        _ = tokens.offset(row, column, "utf-16"), token.line, token.end, tokens.partner(token)
    return tokens.logical_lines(), toklex.is_incomplete(source)


def revisit(source):
    """Each of these is cheap once, so it must be cheap for every token."""
    tokens, again = toklex.lex(source), toklex.lex(source)
    first, last = tokens[0], tokens[-2]
    for token in tokens:
        rest = tokens[token.index :]
        _ = first.line, last.line, tokens.encoding, repr(rest), rest == again[token.index :]
        _ = hash(rest), hash(first), first in tokens, rest.types, rest.offsets, rest.end_offsets
        _ = tokens.at(*token.start), tokens.at_offset(token.offset), tokens.index(token)
    return tokens.logical_lines() == again.logical_lines(), tokens.select(toklex.NAME)


def read(source):
    tokens = toklex.lex(source)
    for token in tokens:
        _ = token.role, token.value, tokens.next_code(token), tokens.previous_code(token)
        _ = tokens.logical_line(token), tokens.offset(*token.start, "utf-8", clamp=True)
        _ = tokens.at(*token.start, "utf-16", "left"), tokens[token.index :].end, tokens.newline
    openers = tokens.select(toklex.LPAR, toklex.LBRACE)
    lists = [tokens.items(opener) for opener in openers if tokens.partner(opener)]
    coloured = list(ToklexLexer().get_tokens(source))
    return (
        lists,
        coloured,
        tokens.positions("utf-8"),
        toklex.is_incomplete(source, interactive=True),
    )


def cover(source):
    """Each token is a node, and so is all from it to the end."""
    tokens = toklex.lex(source)
    last = tokens.position(len(source), "utf-8")
    for row, column, *end in zip(*tokens.positions("utf-8"), strict=True):
        for end_row, end_column in end, last:
            fields = {"col_offset": column, "end_lineno": end_row, "end_col_offset": end_column}
            with contextlib.suppress(ValueError):  # `ast` does not count a BOM
                tokens.covering(ast.Pass(lineno=row, **fields))


def restructure(source):
    tokens = toklex.lex(source)
    openers = tokens.select(toklex.LPAR, toklex.LSQB)[:1]
    lines, items = tokens.logical_lines(), [i for opener in openers for i in tokens.items(opener)]
    removing, wrapping = tokens.edit(), tokens.edit()
    for where in *lines[::2], *items[::2], *tokens.select(toklex.NAME)[::2]:
        with contextlib.suppress(ValueError):
            removing.remove(where)
    for line in lines:
        with contextlib.suppress(ValueError):
            wrapping.insert_lines_before(line, "if a:")
            wrapping.indent(line)
    with contextlib.suppress(ValueError):
        return removing.text(), wrapping.changed


def convert(source):
    tokens = toklex.lex(source.encode("utf-8", "surrogatepass"), split_fstrings=False)
    table = tokens.to_arrow()
    column = toklex.arrow.lex_column(table["text"])
    return pickle.loads(pickle.dumps(tokens)), tokens._repr_html_(), table, column


def refuse(source):
    """Edit from the back, and try each time to replace all that is behind."""
    tokens = toklex.lex(source)
    changes = tokens.edit()
    for token in reversed(tokens):
        changes.insert_before(token, "b")
        with contextlib.suppress(ValueError):
            changes.replace(tokens[: token.index + 1] if token.index else token, "c")
    return changes.text()


def commands(source):
    with tempfile.TemporaryDirectory() as folder, open(os.devnull, "w") as nowhere:
        path = Path(folder, "a.py")
        path.write_bytes(source.encode("utf-8", "surrogatepass"))
        with contextlib.redirect_stdout(nowhere), contextlib.redirect_stderr(nowhere):
            for command in [], ["check"], ["export"]:
                toklex_command([*command, str(path)])
        tokens = toklex.lex_file(path)
        changes = tokens.edit()
        changes.insert_after(tokens[-1], "#")
        changes.save()
        with contextlib.suppress(SyntaxError):
            toklex.open(path).close()


def edit(source):
    tokens = toklex.lex(source)
    changes, spans = tokens.edit(), tokens.edit()
    for token in tokens:
        changes.replace(token, "b")
        spans.replace_span(token.offset, token.offset, "b")
    return changes.to_bytes(), changes.diff(), spans.text()


JOBS = {
    "stream 3.11": lambda source: stream(source, "3.11"),
    "stream 3.14": lambda source: stream(source, "3.14"),
    "bytes": from_bytes,
    "untokenize": untokenize,
    "lex 3.11": lambda source: toklex.lex(source, version="3.11").diagnostics,
    "lex 3.14": lambda source: toklex.lex(source, version="3.14").diagnostics,
    "lex cells": lambda source: toklex.lex(source, ipython=True).diagnostics,
    "look-ups": look_up,
    "revisits": revisit,
    "reading": read,
    "covering": cover,
    "structure": restructure,
    "conversions": convert,
    "edits": edit,
    "overlaps": refuse,
    "commands": commands,
}


def cost(job, source):
    """Return seconds and peak bytes. Both have a floor, below which a ratio is only noise."""
    signal.alarm(MOST_SECONDS)
    seconds = math.inf
    for _ in range(2):
        start = time.process_time()
        job(source)
        seconds = min(seconds, time.process_time() - start)
    tracemalloc.start()
    job(source)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return max(seconds, 0.0005), max(peak, len(source))


def growth(job, shape, size):
    small, large = cost(job, shape(size)), cost(job, shape(10 * size))
    gc.collect()
    return [after / before for before, after in zip(small, large, strict=True)]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", type=int, default=30_000, help="the smaller size, in characters")
    parser.add_argument("--only", default="", help="a pattern for the jobs' names")
    options = parser.parse_args()
    size = options.size
    resource.setrlimit(resource.RLIMIT_AS, (MOST_MEMORY, MOST_MEMORY))
    gc.disable()  # its passes over what a job keeps are not the job's own growth
    shapes = SHAPES | MORE_SHAPES
    failed = False
    for job_name, job in JOBS.items():
        if not re.match(options.only, job_name):
            continue
        growths = {}
        for name, shape in shapes.items():
            growths[name] = growth(job, shape, size)
            if max(growths[name]) > MOST_GROWTH / 2:  # a busy machine passes; a steep job does not
                growths[name] = min(growths[name], growth(job, shape, size), key=max)
            if max(growths[name]) > MOST_GROWTH:
                failed = True
                print(f"TOO STEEP: {job_name}, {name}: {growths[name]}")
        seconds, memory = map(max, zip(*growths.values(), strict=True))
        worst = f"at worst {seconds:.1f}x the time and {memory:.1f}x the memory"
        print(f"{job_name:12} {len(growths)} shapes, {worst}", flush=True)
    raise SystemExit(failed)


if __name__ == "__main__":
    main()
