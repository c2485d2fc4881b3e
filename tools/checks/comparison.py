"""What the comparisons with real interpreters share: options, real files, and the report."""

import argparse
from concurrent import futures
from pathlib import Path

from tools.inputs import sources
from tools.oracles.references import TARGETS, standard_library

DIED = "the reference died"


def real_files(version, options):
    others = options.folder or sources.fetch(*sources.PACKAGES)
    files = sources.python_files(standard_library(version)) + sources.python_files(others)
    return (path.read_bytes() for path in files)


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


def has_failed(counts):
    """A count named in capitals is a failure. So is a run that compared little or nothing."""
    is_idle = counts["inputs"] <= 1000 * counts[DIED]
    return is_idle or any(outcome.isupper() for outcome in counts)


def main(run, description, count):
    """`run(version, options)` gives counts and findings."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("versions", nargs="*", default=TARGETS)
    parser.add_argument("--real", action="store_true", help="whole standard libraries and packages")
    parser.add_argument("--folder", type=Path, help="with --real, other code than the packages")
    parser.add_argument("--count", type=int, default=count, help="how much to fuzz each version")
    parser.add_argument("--seed", default="0")
    parser.add_argument("--show", type=int, default=10, help="how many findings to shrink")
    options = parser.parse_args()
    if options.real:
        sources.fetch(*sources.PACKAGES)  # before the workers race for it
    failed = False
    with futures.ProcessPoolExecutor() as pool:
        results = pool.map(run, options.versions, [options] * len(options.versions))
        for version, (counts, findings) in zip(options.versions, results, strict=True):
            for finding in sorted(findings):
                print(version, finding)
            print(version, dict(counts.most_common()), flush=True)
            failed |= has_failed(counts)
    raise SystemExit(failed)
