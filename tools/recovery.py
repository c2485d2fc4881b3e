"""Puts one fault in a real file, and measures how often the damage stays local.

A trial is local when there is exactly one diagnostic, and every token from the next `def` or
`class` on is as in the clean file. A change counts as a fault when the host's compiler refuses
it for a lexical reason.
"""

import argparse
import collections
import random
import re
import sys
from itertools import dropwhile

import toklex
from tools import inputs, observe
from tools.compiler import LEXICAL

HOST = sys.version_info[:2]
QUOTED = (toklex.STRING, toklex.FSTRING_START, toklex.FSTRING_END)


def drop_quote(rng, tokens):
    strings = [t for t in tokens.select(*QUOTED) if not t.string.endswith(('"""', "'''"))]
    token = rng.choice(strings)
    opening = re.search("['\"]", token.string).start()
    return token.offset + rng.choice((opening, len(token.string) - 1)), 1, ""


def drop_closer(rng, tokens):
    return rng.choice(tokens.select(toklex.RPAR, toklex.RSQB, toklex.RBRACE)).offset, 1, ""


def add_stray(rng, tokens):
    return rng.randrange(len(tokens.source)), 0, rng.choice("$?`€“\xa0\u200b")


def shift_line(rng, tokens):
    first = rng.choice(tokens.logical_lines())[0]
    line_start, columns = first.offset - first.start[1], rng.randint(1, 3)
    if first.start[1] >= columns and rng.random() < 0.5:
        return line_start, columns, ""
    return line_start, 0, " " * columns


FAULTS = (drop_quote, drop_closer, add_stray, shift_line)


def trials(texts, count, seed):
    """Yield a fault's name, the clean text, the faulty text, and how much tail must be the same."""
    rng = random.Random(seed)
    for make in FAULTS:
        done = 0
        while done < count:
            clean = rng.choice(texts)
            tokens = toklex.lex(clean, version=HOST)
            try:
                pos, removed, added = make(rng, tokens)
            except (IndexError, ValueError):  # the file has no place for this fault
                continue
            line_end = clean.find("\n", pos)
            names = tokens.select(toklex.NAME)
            after = (t for t in names if t.offset > line_end >= 0 and t.string in ("def", "class"))
            anchor = next(after, None)
            if anchor is None:
                continue
            faulty = clean[:pos] + added + clean[pos + removed :]
            verdict = observe.parse(None, faulty)
            if verdict and LEXICAL.search(verdict[0]):
                done += 1
                yield make.__name__, clean, faulty, anchor.start


def tail(tokens, anchor):
    """Return the tokens from the keyword at `anchor` on."""
    return list(dropwhile(lambda token: token[2] < anchor or not token[1], tokens))


def toklex_result(clean, faulty, anchor):
    before, after = (toklex.lex(text, version=HOST) for text in (clean, faulty))
    tails = [tail([(t.type, t.string, t.start) for t in ts], anchor) for ts in (before, after)]
    return len(after.diagnostics) == 1, tails[0] == tails[1]


def parso_result(clean, faulty, anchor):
    """parso's tokenizer marks only some faults, so its parser's error list is what is counted."""
    import parso
    from parso.python.tokenize import tokenize

    grammar = parso.load_grammar()
    tails = [
        tail([t[:3] for t in tokenize(text, version_info=grammar.version_info)], anchor)
        for text in (clean, faulty)
    ]
    errors = [len(grammar.iter_errors(grammar.parse(text))) for text in (clean, faulty)]
    return errors[1] - errors[0] == 1, tails[0] == tails[1]


def measure(cases, result_of):
    counts = collections.defaultdict(collections.Counter)
    for name, *case in cases:
        one, same = result_of(*case)
        for key in name, "all":
            counts[key].update(trials=1, one=one, same=same, local=one and same)
    return counts


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=500, help="trials of each fault")
    parser.add_argument("--seed", default="0")
    options = parser.parse_args()
    texts = inputs.read_texts(inputs.python_files(inputs.fetch(*inputs.PACKAGES)))
    cases = list(trials([t for t in texts if len(t) < 30_000], options.count, options.seed))
    for tool, result_of in ("toklex", toklex_result), ("parso", parso_result):
        for name, count in sorted(measure(cases, result_of).items()):
            one, same, local = (count[key] / count["trials"] for key in ("one", "same", "local"))
            print(f"{tool:7}{name:12} local {local:6.1%}  one {one:6.1%}  same tokens {same:6.1%}")


if __name__ == "__main__":
    main()
