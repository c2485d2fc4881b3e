"""Compares the stream with the real `tokenize` of each version, on real or fuzzed input."""

import collections
import random

from tools import inputs
from tools.comparison import main, real_files, shrink
from tools.judge import DifferenceError, judge, split
from tools.references import CrashError, Reference, standard_library


def fuzzed(texts, count, seed):
    """Yield what readers give: mostly a file's lines, sometimes bare lines or several at once."""
    rng = random.Random(seed)
    for _ in range(count):
        real = rng.random() < 0.35
        source = inputs.damage(rng, inputs.excerpt(rng, texts)) if real else inputs.generated(rng)
        choice = rng.random()
        if choice < 0.15:
            yield split(inputs.as_file(rng, source))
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
        counts["reference crash"] += 1
    except DifferenceError as error:
        return error
    return None


def run(version, options):
    ask = Reference(version)
    if options.real:
        cases = map(split, real_files(version, options))
    else:
        texts = inputs.read_texts(inputs.python_files(standard_library(version)))
        cases = fuzzed(texts, options.count, f"{options.seed} {version}")
    counts = collections.Counter()
    findings = set()
    for chunks in cases:
        counts["inputs"] += 1
        if error := difference(chunks, version, ask, counts):
            counts["DIFFERENT"] += 1
            if counts["DIFFERENT"] <= options.show:
                if len(chunks) < 50:
                    chunks = shrink(chunks, lambda c: difference(c, version, ask, counts.copy()))
                    error = difference(chunks, version, ask, counts.copy())
                findings.add(f"{ascii(chunks)[:300]} {error}")
    ask.close()
    return counts, findings


if __name__ == "__main__":
    main(run, __doc__, 1_000_000)
