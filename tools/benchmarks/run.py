"""Times every interface against what it replaces, side by side, on third-party code."""

import argparse
import collections
import compileall
import inspect
import io
import linecache
import os
import platform
import random
import subprocess
import sys
import tempfile
import time
import tokenize
from pathlib import Path

import toklex
from tools.builds import environments
from tools.checks import swap
from tools.inputs import sources
from tools.oracles.references import standard_library

PYTHON = sys.executable


def best_times(ours, theirs, rounds):
    """Take turns, so that a busy moment hurts both. Return each side's best time."""
    best = [float("inf")] * 2
    for _ in range(rounds):
        for side, work in enumerate((ours, theirs)):
            start = time.perf_counter()
            work()
            best[side] = min(best[side], time.perf_counter() - start)
    return best


def drain(module, texts):
    for text in texts:
        for _ in module.generate_tokens(io.StringIO(text).readline):
            pass


def drain_bytes(module, files):
    for data in files:
        for _ in module.tokenize(io.BytesIO(data).readline):
            pass


def as_lists(module, texts):
    for text in texts:
        list(module.generate_tokens(io.StringIO(text).readline))


def untokenize_all(module, token_lists):
    for tokens in token_lists:
        module.untokenize(tokens)


def detect_all(module, files):
    for data in files:
        module.detect_encoding(io.BytesIO(data).readline)


def lex_all(texts):
    for text in texts:
        toklex.lex(text)


def lex_strings(texts):
    for text in texts:
        for token in toklex.lex(text):
            token.string  # noqa: B018


def rename(text):
    tokens = toklex.lex(text)
    edit = tokens.edit()
    for token in tokens.select(toklex.NAME):
        if token.string == "self":
            edit.replace(token, "this")
    return edit.text()


def rename_with_tokenize_rt(text):
    import tokenize_rt

    tokens = tokenize_rt.src_to_tokens(text)
    for index, token in enumerate(tokens):
        if token.name == "NAME" and token.src == "self":
            tokens[index] = token._replace(src="this")
    return tokenize_rt.tokens_to_src(tokens)


def both(work, data):
    return (lambda: work(toklex, data)), (lambda: work(tokenize, data))


def against_drain(work, texts):
    return (lambda: work(texts)), (lambda: drain(tokenize, texts))


def library(texts):
    files = [text.encode() for text in texts]
    yield "generate_tokens, drained", *both(drain, texts)
    yield "tokenize on bytes", *both(drain_bytes, files)
    yield "list(generate_tokens())", *both(as_lists, texts)
    kept = [list(tokenize.generate_tokens(io.StringIO(text).readline)) for text in texts[::3]]
    yield "untokenize", *both(untokenize_all, kept)
    kept = [[token[:2] for token in tokens] for tokens in kept]
    yield "untokenize, two-tuples", *both(untokenize_all, kept)
    del kept
    yield "detect_encoding", *both(detect_all, files * (20_000 // len(files)))
    yield "lex", *against_drain(lex_all, texts)
    yield "lex, reading every string", *against_drain(lex_strings, texts)
    some = texts[::3]
    yield (
        "rename, against tokenize-rt",
        lambda: list(map(rename, some)),
        lambda: list(map(rename_with_tokenize_rt, some)),
    )


def special():
    found = sources.read_texts(sources.python_files(sources.fetch(*sources.CJK_PACKAGES)))
    cjk = sample([t for t in found if len(t.encode()) > 1.2 * len(t)])
    yield "generate_tokens, CJK-heavy", *both(drain, cjk)
    yield "lex, CJK-heavy", *against_drain(lex_all, cjk)
    yield "seven-character expression", *both(drain, ["2*x + 1"] * 20_000)
    yield "lex, seven characters", *against_drain(lex_all, ["2*x + 1"] * 20_000)


def peers(texts):
    import parso.python.tokenize
    import pytokens
    import tokenize_rt

    version = parso.utils.parse_version_string()
    ways = {
        "pytokens": pytokens.tokenize,
        "parso": lambda text: parso.python.tokenize.tokenize(text, version_info=version),
        "tokenize-rt": tokenize_rt.src_to_tokens,
    }
    for name, way in ways.items():

        def drain_peer(texts, way=way):
            for text in texts:
                collections.deque(way(text), 0)

        yield name, *against_drain(drain_peer, texts[::3])


def process(*command, **options):
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    allowed = options.pop("allowed", (0,))

    def run():
        status = subprocess.run(command, check=False, **quiet, **options).returncode
        if status not in allowed:
            raise SystemExit(f"{command} ended with {status}")

    return run


def commands(folder, scratch):
    files = sources.python_files(folder)
    long_file = min(files, key=lambda path: abs(path.read_bytes().count(b"\n") - 6000))
    command, baseline = (
        (PYTHON, "-m", "toklex"),
        (PYTHON, Path(__file__).with_name("baselines.py"), folder),
    )
    yield (
        "toklex FILE, 6,000 lines",
        process(*command, long_file),
        process(PYTHON, "-m", "tokenize", long_file),
    )
    yield (
        f"toklex check, {len(files):,} files",
        process(*command, "check", folder),
        process(*baseline),
    )
    out = scratch / "out.parquet"
    yield (
        "toklex export, Parquet",
        process(*command, "export", folder, "-o", out),
        process(*baseline, out),
    )


def programs(folder, scratch):
    """Whole programs, with and without toklex behind the standard names."""
    files = [str(path) for path in sources.python_files(folder / "django" / "db")]
    (scratch / "run.py").write_text("import django.db.models\n")
    paths = {**os.environ, "PYTHONPATH": str(folder)}
    record = "-m", "coverage", "run", f"--source={folder / 'django' / 'db'}", "run.py"
    process(PYTHON, *record, cwd=scratch, env=paths, allowed=(0, 1))()
    for name, arguments in {
        "pycodestyle": ("pycodestyle", *files),
        "pyupgrade": ("pyupgrade", "--py310-plus", *upgraded_copies(files, scratch)),
        "coverage report": ("coverage", "report"),
    }.items():
        command = PYTHON, swap.__file__, *arguments
        settings = ({**os.environ, "TOKLEX_SWAP": setting} for setting in "10")
        yield name, *(process(*command, cwd=scratch, env=e, allowed=(0, 1)) for e in settings)

    functions = [f for m in (argparse, inspect, subprocess) for f in vars(m).values()]
    functions = [
        f for f in functions if inspect.isfunction(f) and linecache.getlines(f.__code__.co_filename)
    ]

    def get_sources(module):
        originals = {name: getattr(tokenize, name) for name in swap.NAMES}
        vars(tokenize).update({name: getattr(module, name) for name in swap.NAMES})
        for function in functions * 10:
            inspect.getsource(function)
        vars(tokenize).update(originals)

    yield "inspect.getsource", lambda: get_sources(toklex), lambda: get_sources(tokenize)


def upgraded_copies(files, scratch):
    """pyupgrade rewrites its files, so it gets copies that it has already rewritten."""
    copies = [scratch / f"copy{index}.py" for index in range(len(files))]
    for path, copy in zip(files, copies, strict=True):
        copy.write_bytes(Path(path).read_bytes())
    process(PYTHON, "-m", "pyupgrade", "--py310-plus", *copies, allowed=(0, 1))()
    return copies


def import_cost():
    def seconds(module):
        code = (
            f"import time; t = time.perf_counter(); import {module}; print(time.perf_counter() - t)"
        )
        return float(subprocess.check_output([PYTHON, "-c", code]))

    pairs = [(seconds("toklex"), seconds("tokenize")) for _ in range(30)]
    ours, theirs = map(min, zip(*pairs, strict=True))
    print(f"{'import toklex':48}{(ours - theirs) * 1000:7.1f} ms more than import tokenize")


def stream_memory():
    code = """if True:
        import resource, toklex, tools.inputs.shapes
        peak = lambda: resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
        before = peak()
        for _ in toklex.generate_tokens(tools.inputs.shapes.stream_lines(10**8).__next__): pass
        print((peak() - before) / 1024)"""
    added = float(subprocess.check_output([PYTHON, "-c", code], cwd=environments.ROOT))
    print(f"{'a 100 MB stream':48}{added:7.1f} MB of memory added")


def sample(texts, size=2_000_000):
    chosen = []
    for text in random.Random(0).sample(texts, len(texts)):
        chosen.append(text)
        size -= len(text)
        if size < 0:
            break
    return chosen


def draw(results, path):
    import matplotlib.pyplot as plt

    bars = {
        "toklex.lex": results["all sizes: lex"],
        "toklex.generate_tokens": results["all sizes: generate_tokens, drained"],
        "tokenize": 1,
        **{name: results[f"peers: {name}"] for name in ("pytokens", "parso", "tokenize-rt")},
    }
    bars = dict(sorted(bars.items(), key=lambda bar: bar[1]))
    plt.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "toklex"})
    figure, axes = plt.subplots(figsize=(7, 2.6), layout="constrained")
    colours = ["#2b80e0" if name.startswith("toklex") else "#9aa2ab" for name in bars]
    drawn = axes.barh(list(bars), list(bars.values()), color=colours)
    axes.bar_label(drawn, [f"{ratio:.2g}x" for ratio in bars.values()], padding=4)
    axes.set_xlabel(f"speed, as a multiple of tokenize on Python {platform.python_version()}")
    axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(path, metadata={"Date": None, "Creator": None, "Format": None, "Type": None})


def main():
    groups = ("all sizes", "small files", "large files", "special", "peers", "commands", "programs")
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("groups", nargs="*", help=f"of {', '.join(groups)}, costs, uncompiled")
    parser.add_argument("--only", default="", help="only rows with this in their name")
    parser.add_argument("--rounds", type=int, default=7)
    parser.add_argument("--chart", help="an SVG file to draw")
    parser.add_argument("--tuning", action="store_true", help="use the standard library instead")
    parser.add_argument("--expect-uncompiled", action="store_true", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.expect_uncompiled == toklex.COMPILED:
        raise SystemExit(f"toklex.COMPILED is {toklex.COMPILED}: run `make` first")
    # Run processes as an installed package runs: from bytecode, with buffered output.
    compileall.compile_dir(Path(toklex.__file__).parent, quiet=1)
    os.environ.pop("PYTHONUNBUFFERED", None)
    chosen = options.groups or (*groups, "costs", "uncompiled")

    folder = standard_library("3.10") if options.tuning else sources.fetch(*sources.PACKAGES)
    files = [path for path in sources.python_files(folder) if "lib2to3" not in path.parts]
    texts = sources.read_texts(files)
    results = {}
    with tempfile.TemporaryDirectory() as scratch:
        rows = {
            "all sizes": library(sample(texts)),
            "small files": library(sample([t for t in texts if 0 < len(t) < 2000])),
            "large files": library(sample([t for t in texts if len(t) > 100_000])),
            "special": special(),
            "peers": peers(sample(texts)),
            "commands": commands(folder, Path(scratch)),
            "programs": programs(folder, Path(scratch)),
        }
        for group in filter(rows.__contains__, chosen):
            for name, ours, theirs in rows[group]:
                if options.only in name:
                    mine, other = best_times(ours, theirs, options.rounds)
                    label = f"{group if toklex.COMPILED else 'uncompiled'}: {name}"
                    results[label] = other / mine
                    times = f"{mine * 1000:.1f} against {other * 1000:.1f} ms"
                    print(f"{label:48}{other / mine:7.2f}x   {times}", flush=True)
        if "costs" in chosen:
            import_cost()
            stream_memory()
        if "uncompiled" in chosen:
            again = [PYTHON, "-m", "tools.benchmarks.run", "all sizes", "--only", "drained"]
            again += ["--expect-uncompiled", *["--tuning"] * options.tuning]
            subprocess.run(again, check=True, env=environments.uncompiled_environment(scratch))
    if options.chart:
        draw(results, options.chart)


if __name__ == "__main__":
    main()
