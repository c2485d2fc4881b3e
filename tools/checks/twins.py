"""Compares the compiled build with the uncompiled one on fuzzed input."""

import argparse
import hashlib
import subprocess
import sys
import tempfile
from itertools import cycle, islice

import toklex
from tools.builds import environments
from tools.checks.differential import fuzzed
from tools.inputs import sources
from tools.oracles import observe
from tools.oracles.record import whole
from tools.oracles.references import TARGETS, standard_library


def cases(count):
    texts = sources.read_texts(sources.python_files(standard_library("3.14"))[:300])
    return zip(fuzzed(texts, count, "twins"), cycle(TARGETS))


def everything(chunks, version):
    source = whole(chunks)
    reads = observe.binary if isinstance(source, bytes) else observe.text
    streamed = reads(toklex, chunks, version=version)
    tokens = toklex.lex(source, version=version)
    lexed = [(t.exact_type, t.prefix, t.string, t.start, t.end, tokens.partner(t)) for t in tokens]
    lexed += [(t.role, t.value) for t in tokens] + [list(map(bytes, tokens.positions("utf-8")))]
    lexed += toklex.lex(source, version=version, ipython=True)
    text = observe.untokenize(toklex, streamed[0], version=version)
    return streamed, text, lexed, tokens.diagnostics, toklex.is_incomplete(source, version=version)


def digests(count):
    for case in cases(count):
        yield hashlib.md5(ascii(everything(*case)).encode()).hexdigest()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=500_000)
    parser.add_argument("--print", action="store_true", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.print == toklex.COMPILED:
        raise SystemExit(f"toklex.COMPILED is {toklex.COMPILED}")
    if options.print:
        print(*digests(options.count), sep="\n")
        return
    with tempfile.TemporaryDirectory() as folder:
        command = sys.executable, "-m", __spec__.name, "--print", f"--count={options.count}"
        env = environments.uncompiled_environment(folder)
        with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, text=True) as twin:
            ours = list(digests(options.count))
            theirs = twin.stdout.read().split()
    different = [i for i, (a, b) in enumerate(zip(ours, theirs, strict=True)) if a != b]
    for index in different[:5]:
        print(ascii(next(islice(cases(options.count), index, None))))
    print(f"{len(ours):,} inputs, {len(different)} differences between the builds")
    raise SystemExit(bool(different))


if __name__ == "__main__":
    main()
