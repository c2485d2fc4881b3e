"""Checks edits and `covering` on every file of the host's standard library."""

import ast
import collections
import sys
import sysconfig
import warnings
from pathlib import Path

import toklex
from tools.inputs import sources


def segment(lines, node):
    """`ast.get_source_segment`, given only the node's own lines so as not to split the file."""
    rows = node.end_lineno - node.lineno
    own = ast.Pass(lineno=1, end_lineno=rows + 1)
    own.col_offset, own.end_col_offset = node.col_offset, node.end_col_offset
    return ast.get_source_segment("".join(lines[node.lineno - 1 : node.end_lineno]), own)


def check(path, counts):
    data = path.read_bytes()
    tokens = toklex.lex(data, version=sys.version_info)
    counts["files" if tokens.edit().to_bytes() == data else "CHANGED BY AN EMPTY EDIT"] += 1
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            tree = ast.parse(data)
    except (SyntaxError, ValueError):
        counts["files that do not compile, so have no nodes"] += 1
        return
    lines = [line.decode() for line in tokens.source.encode().splitlines(keepends=True)]
    for node in ast.walk(tree):
        if hasattr(node, "end_col_offset"):
            expected, text = segment(lines, node), tokens.covering(node).text
            if text == expected:
                counts["nodes"] += 1
            elif expected in text and isinstance(node, ast.Constant):
                counts["nodes that cover part of an f-string's text"] += 1
            else:
                counts["NODES THAT DIFFER"] += 1
                print(path.name, node.lineno, ascii(expected[:50]), ascii(text[:50]))


if __name__ == "__main__":
    if sys.version_info < (3, 12):
        raise SystemExit("before 3.12, `ast` misplaces the nodes inside f-strings")
    totals = collections.Counter()
    for file in sources.python_files(Path(sysconfig.get_path("stdlib"))):
        check(file, totals)
    print(dict(totals))
    raise SystemExit(any(outcome.isupper() for outcome in totals))
