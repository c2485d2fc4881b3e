"""Puts one fault in a real file, and measures how often the damage stays local.

A trial is local when there is exactly one diagnostic, of the right code and in the damaged
statement, and every token from the next `def` or `class` on is as in the clean file. A change
counts as a fault when the host's compiler refuses it for a lexical reason.
"""

import argparse
import collections
import random
import re
import sys
from itertools import dropwhile

import toklex
from tools.checks.compiler import LEXICAL
from tools.inputs import sources
from tools.oracles import observe

HOST = sys.version_info[:2]
QUOTED = (toklex.STRING, toklex.FSTRING_START, toklex.FSTRING_END)


def drop_quote(rng, tokens):
    strings = [t for t in tokens.select(*QUOTED) if not t.string.endswith(('"""', "'''"))]
    token = rng.choice(strings)
    opening = re.search("['\"]", token.string).start()
    return token.offset + rng.choice((opening, len(token.string) - 1)), 1, ""


def drop_docstring_end(rng, tokens):
    return rng.choice(docstrings(tokens)).end_offset - 3, 3, ""


def drop_docstring_start(rng, tokens):
    token = rng.choice(docstrings(tokens))
    return token.offset, token.string.index('"""') + 3, ""


def docstrings(tokens):
    statements = (line[0] for line in tokens.logical_lines() if len(line) == 2)
    return [token for token in statements if token.string.endswith('"""')]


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


# Each fault, and the codes that describe it.
FAULTS = {
    drop_quote: ("unclosed-string", "unclosed-field"),
    drop_docstring_end: ("unclosed-string",),
    drop_docstring_start: ("unclosed-string",),
    drop_closer: ("unclosed-bracket", "mismatched-bracket", "unclosed-field"),
    add_stray: ("stray-character", "bad-continuation", "non-ascii-bytes", "invalid-escape"),
    shift_line: ("bad-dedent",),
}
LEAST_LOCAL = collections.defaultdict(lambda: 0.9, drop_docstring_start=0.8, two_faults=0.75)
DISTANT = 30  # rows between the two faults of a pair

# `blames` has the codes and the rows of each fault, in order.
Trial = collections.namedtuple("Trial", "name clean faulty blames anchor")


def trials(texts, count, seed):
    rng = random.Random(seed)
    for make in *FAULTS, None:
        done = 0
        while done < count:
            clean = faulty = rng.choice(texts)
            tokens = toklex.lex(clean, version=HOST)
            makers = [make] if make else rng.choices(list(FAULTS), k=2)
            changes = [change_of(each, rng, tokens) for each in makers]
            if None in changes:
                continue
            changes.sort(key=lambda change: change[0])
            blames = [change[3] for change in changes]
            if not make and blames[1][1].start - blames[0][1].stop < DISTANT:
                continue
            end = clean.find("\n", changes[-1][0])
            after = (t for t in tokens.select(toklex.NAME) if t.offset >= end >= 0)
            anchor = next((t for t in after if t.string in ("def", "class")), None)
            if anchor is not None:
                for pos, removed, added, _ in reversed(changes):
                    faulty = faulty[:pos] + added + faulty[pos + removed :]
                done += 1
                name = make.__name__ if make else "two_faults"
                yield Trial(name, clean, faulty, blames, anchor.start)


def change_of(make, rng, tokens):
    """Return a change that the compiler refuses, and what to blame for it; or None."""
    try:
        pos, removed, added = make(rng, tokens)
        rows = rows_to_blame(make, tokens, pos)
    except (IndexError, ValueError, StopIteration):  # the file has no place for this fault
        return None
    verdict = observe.parse(None, tokens.source[:pos] + added + tokens.source[pos + removed :])
    is_fault = verdict and LEXICAL.search(verdict[0])
    return (pos, removed, added, (FAULTS[make], rows)) if is_fault else None


def rows_to_blame(make, tokens, pos):
    """Return the rows of the damaged statement. A shifted line may show only in its block."""
    lines = tokens.logical_lines()
    place = next(i for i, line in enumerate(lines) if pos < line[-1].end_offset)
    first, last = lines[place][0], lines[place][-1]
    if make is shift_line:
        later = (line[0] for line in lines[place + 1 :] if line[0].start[1] <= first.start[1])
        last = next(later, tokens[-1])
    return range(min(first.start[0], tokens.position(pos)[0]), last.start[0] + 1)


def tail(tokens, anchor):
    """Return the tokens from the keyword at `anchor` on."""
    return list(dropwhile(lambda token: token[2] < anchor or not token[1], tokens))


def toklex_result(name, clean, faulty, blames, anchor):
    before, after = (toklex.lex(text, version=HOST) for text in (clean, faulty))
    tails = [tail([(t.type, t.string, t.start) for t in ts], anchor) for ts in (before, after)]
    found = after.diagnostics
    pairs = zip(found, blames, strict=False)
    is_right = all(fault.code in codes and fault.start[0] in rows for fault, (codes, rows) in pairs)
    return len(found) == len(blames) and is_right, tails[0] == tails[1]


def parso_result(name, clean, faulty, blames, anchor):
    """parso's tokenizer marks only some faults, so its parser's error list is what is counted."""
    import parso
    from parso.python.tokenize import tokenize

    grammar = parso.load_grammar()
    tails = [
        tail([t[:3] for t in tokenize(text, version_info=grammar.version_info)], anchor)
        for text in (clean, faulty)
    ]
    before, after = (grammar.iter_errors(grammar.parse(text)) for text in (clean, faulty))
    known = {(error.start_pos, error.message) for error in before}
    new = [error for error in after if (error.start_pos, error.message) not in known]
    # A parser notices an unclosed bracket only on the line after.
    pairs = zip(sorted(error.start_pos[0] for error in new), blames, strict=False)
    is_right = all(rows.start <= row <= rows.stop for row, (_, rows) in pairs)
    return len(new) == len(blames) and is_right, tails[0] == tails[1]


def measure(cases, result_of):
    counts = collections.defaultdict(collections.Counter)
    for case in cases:
        one, same = result_of(*case)
        for key in case.name, "all":
            counts[key].update(trials=1, one=one, same=same, local=one and same)
    return counts


def has_failed(counts):
    return not counts or any(
        c["local"] < LEAST_LOCAL[name] * c["trials"] for name, c in counts.items()
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=500, help="trials of each fault")
    parser.add_argument("--seed", default="0")
    parser.add_argument("--alone", action="store_true", help="do not measure parso")
    options = parser.parse_args()
    texts = sources.read_texts(sources.python_files(sources.fetch(*sources.PACKAGES)))
    cases = list(trials([t for t in texts if len(t) < 30_000], options.count, options.seed))
    results = {"toklex": measure(cases, toklex_result)}
    if not options.alone:
        results["parso"] = measure(cases, parso_result)
    for tool, counts in results.items():
        for name, count in sorted(counts.items()):
            one, same, local = (count[key] / count["trials"] for key in ("one", "same", "local"))
            print(f"{tool:7}{name:21} local {local:6.1%}  one {one:6.1%}  same tokens {same:6.1%}")
    raise SystemExit(has_failed(results["toklex"]))


if __name__ == "__main__":
    main()
