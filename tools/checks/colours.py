"""Compares `ToklexLexer` with Pygments' `PythonLexer`, character by character, on real code."""

import argparse
import collections
import random

from pygments.lexers.python import PythonLexer

from toklex.pygments import ToklexLexer
from tools.inputs import sources

LEAST_SAME = 0.98


def types_of(lexer, text):
    return [(sort, c) for sort, part in lexer.get_tokens(text) for c in part]


def compare(texts):
    """Count the pairs of types. Blanks have no colour, and would only flatter the figure."""
    counts = collections.Counter()
    for text in texts:
        ours, theirs = types_of(ToklexLexer(), text), types_of(PythonLexer(), text)
        assert [c for _, c in ours] == [c for _, c in theirs]
        counts.update(
            (a, b) for (a, c), (b, _) in zip(ours, theirs, strict=True) if not c.isspace()
        )
    return sum(count for (a, b), count in counts.items() if a is b) / counts.total(), counts


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, help="how many files (default: all)")
    files = sources.python_files(sources.fetch(*sources.PACKAGES))
    files = random.Random(0).sample(files, parser.parse_args().count or len(files))
    same, counts = compare(sources.read_texts(files))
    differing = collections.Counter({(a, b): n for (a, b), n in counts.items() if a is not b})
    for (ours, theirs), count in differing.most_common(5):
        print(f"{count / counts.total():.2%} is {ours} here, and {theirs} there")
    print(f"{same:.2%} of {counts.total():,} characters have the same type")
    raise SystemExit(same < LEAST_SAME)


if __name__ == "__main__":
    main()
