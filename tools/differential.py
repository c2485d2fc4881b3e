"""Compares the stream with the real `tokenize` of each version, on real or fuzzed input."""

import argparse
import collections
import random
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from tools import inputs
from tools.judge import DifferenceError, judge, split
from tools.references import TARGETS, CrashError, Reference, standard_library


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


def shrink(chunks, fails):
    """Drop chunks, then characters, while the input still fails."""
    while True:
        fewer = [chunks[:i] + chunks[i + 1 :] for i in range(len(chunks))]
        shorter = (
            (*chunks[:i], chunk[:pos] + chunk[pos + size :], *chunks[i + 1 :])
            for i, chunk in enumerate(chunks)
            for size in (8, 2, 1)
            for pos in range(len(chunk) - size)
        )
        smaller = next(filter(fails, fewer), None) or next(filter(fails, shorter), None)
        if smaller is None:
            return chunks
        chunks = smaller


def run(version, options):
    ask = Reference(version)
    files = inputs.python_files(standard_library(version))
    if options.real:
        files += inputs.python_files(options.folder or inputs.fetch(*inputs.PACKAGES))
        cases = (split(path.read_bytes()) for path in files)
    else:
        cases = fuzzed(inputs.read_texts(files), options.count, f"{options.seed} {version}")
    counts = collections.Counter()
    findings = {}
    for chunks in cases:
        counts["inputs"] += 1
        if error := difference(chunks, version, ask, counts):
            counts["DIFFERENT"] += 1
            if counts["DIFFERENT"] <= options.show:
                if len(chunks) < 50:
                    chunks = shrink(chunks, lambda c: difference(c, version, ask, counts.copy()))
                    error = difference(chunks, version, ask, counts.copy())
                findings[ascii(chunks)[:300]] = str(error)
    ask.close()
    return counts, findings


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("versions", nargs="*", default=TARGETS)
    parser.add_argument("--real", action="store_true", help="whole standard libraries and packages")
    parser.add_argument("--count", type=int, default=1_000_000, help="fuzzed inputs a version")
    parser.add_argument("--folder", type=Path, help="with --real, other code than the packages")
    parser.add_argument("--seed", default="0")
    parser.add_argument("--show", type=int, default=10, help="how many findings to shrink")
    options = parser.parse_args()
    if options.real:
        inputs.fetch(*inputs.PACKAGES)
    failed = False
    with ProcessPoolExecutor() as pool:
        results = pool.map(run, options.versions, [options] * len(options.versions))
        for version, (counts, findings) in zip(options.versions, results, strict=True):
            for chunks, error in findings.items():
                print(version, chunks, error)
            print(version, dict(counts.most_common()), flush=True)
            failed |= counts["DIFFERENT"] > 0
    raise SystemExit(failed)


if __name__ == "__main__":
    main()
