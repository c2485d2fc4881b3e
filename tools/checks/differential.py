"""Compares the stream with the real `tokenize` of each version, on real or fuzzed input."""

import collections
import contextlib
import random

from tools.checks.comparison import DIED, main, real_files, shrink
from tools.inputs import sources
from tools.oracles.judge import DifferenceError, judge, split
from tools.oracles.references import CrashError, Reference, standard_library


def fuzzed(texts, count, seed):
    """Yield what readers give: mostly a file's lines, sometimes bare lines or several at once."""
    rng = random.Random(seed)
    for _ in range(count):
        real = rng.random() < 0.35
        source = (
            sources.damage(rng, sources.excerpt(rng, texts)) if real else sources.generated(rng)
        )
        choice = rng.random()
        if choice < 0.15:
            yield split(sources.as_file(rng, source))
        elif choice < 0.18:
            yield tuple(filter(None, source.split("\n")))
        elif choice < 0.2 and source:
            yield (source,)
        else:
            yield split(source)


def difference(chunks, version, ask, counts):
    try:
        counts.update(judge(chunks, version, ask))
    except CrashError:
        counts[DIED] += 1
    except DifferenceError as error:
        return error
    return None


def run(version, options):
    ask = Reference(version)
    if options.real:
        cases = map(split, real_files(version, options))
    else:
        texts = sources.read_texts(sources.python_files(standard_library(version)))
        cases = fuzzed(texts, options.count, f"{options.seed} {version}")
    with contextlib.closing(ask):
        return compare_all(cases, version, ask, options.show)


def compare_all(cases, version, ask, show=0):
    counts = collections.Counter()
    findings = set()
    for chunks in cases:
        counts["inputs"] += 1
        if error := difference(chunks, version, ask, counts):
            counts["DIFFERENT"] += 1
            if counts["DIFFERENT"] <= show:
                if len(chunks) < 50:
                    chunks = shrink(chunks, lambda c: difference(c, version, ask, counts.copy()))
                    error = difference(chunks, version, ask, counts.copy())
                findings.add(f"{ascii(chunks)[:300]} {error}")
    return counts, findings


if __name__ == "__main__":
    main(run, __doc__, 1_000_000)
