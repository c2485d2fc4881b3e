"""What the comparisons with real interpreters share: options, real files, and the report."""

import argparse
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from tools import inputs
from tools.references import TARGETS, standard_library


def real_files(version, options):
    others = options.folder or inputs.fetch(*inputs.PACKAGES)
    files = inputs.python_files(standard_library(version)) + inputs.python_files(others)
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


def main(run, description, count):
    """`run(version, options)` gives counts and findings. A count named in capitals is a failure."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("versions", nargs="*", default=TARGETS)
    parser.add_argument("--real", action="store_true", help="whole standard libraries and packages")
    parser.add_argument("--folder", type=Path, help="with --real, other code than the packages")
    parser.add_argument("--count", type=int, default=count, help="how much to fuzz each version")
    parser.add_argument("--seed", default="0")
    parser.add_argument("--show", type=int, default=10, help="how many findings to shrink")
    options = parser.parse_args()
    if options.real:
        inputs.fetch(*inputs.PACKAGES)  # before the workers race for it
    failed = False
    with ProcessPoolExecutor() as pool:
        results = pool.map(run, options.versions, [options] * len(options.versions))
        for version, (counts, findings) in zip(options.versions, results, strict=True):
            for finding in sorted(findings):
                print(version, finding)
            print(version, dict(counts.most_common()), flush=True)
            failed |= any(outcome.isupper() for outcome in counts)
    raise SystemExit(failed)
