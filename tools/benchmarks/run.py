"""Times every interface against what it replaces, side by side, on third-party code."""

import argparse
import compileall
import importlib
import os
import platform
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import toklex
from tools.benchmarks import library, processes
from tools.benchmarks.library import sample
from tools.builds import environments
from tools.inputs import sources
from tools.oracles.references import CACHE, standard_library

RELEASE = "07932c6"  # 0.1.0
CHART = {
    "A loop that reads each token, against tokenize": {
        "toklex.lex": "mixed: a loop over lex",
        "toklex.generate_tokens": "mixed: a loop over the stream",
        **{name: f"peers: {name}" for name in ("tokenize-rt", "parso", "pytokens")},
    },
    "toklex against the tool that it replaces": {
        "highlighting (Pygments)": "tools: get_tokens, against PythonLexer",
        "renaming (tokenize-rt)": "mixed: rename, against tokenize-rt",
        "each node's text (asttokens)": "tools: covering(node).text, against ASTText",
    },
}


def best_times(ours, theirs, rounds):
    """Take turns, so that a busy moment hurts both. Return each side's best time."""
    best = [float("inf")] * 2
    for _ in range(rounds):
        for side, work in enumerate((ours, theirs)):
            start = time.perf_counter()
            work()
            best[side] = min(best[side], time.perf_counter() - start)
    return best


def released():
    """Build the last release from this repository's history, and import it beside ours."""
    folder = CACHE / "releases" / f"{RELEASE}-{sys.implementation.cache_tag}{sys.abiflags}"
    if not folder.exists():
        source = f"git+{environments.ROOT.as_uri()}@{RELEASE}"
        environments.install(sys.executable, "--target", folder, source)
    ours = {name: sys.modules.pop(name) for name in list(sys.modules) if name.startswith("toklex")}
    sys.path.insert(0, str(folder))
    old = importlib.import_module("toklex")
    assert old.COMPILED
    old.lex("")
    sys.path.pop(0)
    sys.modules.update(ours)
    return old


def draw(results, path):
    import matplotlib.pyplot as plt

    plt.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "toklex"})
    figure, panels = plt.subplots(2, figsize=(7, 3.8), layout="constrained", height_ratios=(5, 3))
    for axes, (title, rows) in zip(panels, CHART.items(), strict=True):
        bars = dict(
            sorted(((name, results[row]) for name, row in rows.items()), key=lambda b: b[1])
        )
        colours = ["#9aa2ab" if rows[name].startswith("peers") else "#2b80e0" for name in bars]
        drawn = axes.barh(list(bars), list(bars.values()), color=colours)
        axes.bar_label(drawn, [f"{ratio:.2g}x" for ratio in bars.values()], padding=4)
        axes.set_title(f"{title}, on Python {platform.python_version()}", loc="left", size=10)
        axes.set_xticks([])
        axes.spines[["top", "right", "bottom"]].set_visible(False)
    figure.savefig(path, metadata={"Date": None, "Creator": None, "Format": None, "Type": None})


def groups(folder, scratch):
    """Map each group's name to a function that gives its rows."""
    files = [path for path in sources.python_files(folder) if "lib2to3" not in path.parts]
    texts = sources.read_texts(files)
    mixed = sample(texts)
    small = sample([text for text in texts if 0 < len(text) < 2000])
    large = sample([text for text in texts if len(text) > 100_000])
    return {
        "mixed": lambda: library.library(mixed),
        "small": lambda: library.library(small),
        "large": lambda: library.library(large),
        "cjk": lambda: library.library(library.cjk_texts()),
        "tools": lambda: library.tools(mixed),
        "tools-small": lambda: library.tools(small),
        "tools-large": lambda: library.tools(large),
        "tools-cjk": lambda: library.tools(library.cjk_texts()),
        "expression": library.expressions,
        "threads": lambda: library.threads(mixed),
        "peers": lambda: library.peers(mixed),
        "starting": lambda: processes.starting(scratch),
        "commands": lambda: processes.commands(folder, scratch),
        "programs": lambda: processes.programs(folder, scratch),
        "highlighting": lambda: processes.highlighting(folder, scratch),
        "release": lambda: library.against_release(released(), mixed, small),
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("groups", nargs="*", help="such as mixed, tools or memory (default: all)")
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

    folder = standard_library("3.10") if options.tuning else sources.fetch(*sources.PACKAGES)
    results = {}
    with tempfile.TemporaryDirectory() as scratch:
        rows = groups(folder, Path(scratch))
        chosen = options.groups or (*rows, "memory", "uncompiled")
        for group in filter(rows.__contains__, chosen):
            for name, ours, theirs in rows[group]():
                if options.only in name:
                    mine, other = best_times(ours, theirs, options.rounds)
                    label = f"{group if toklex.COMPILED else 'uncompiled'}: {name}"
                    results[label] = other / mine
                    times = f"{mine * 1000:.1f} against {other * 1000:.1f} ms"
                    print(f"{label:54}{other / mine:7.2f}x   {times}", flush=True)
        if "memory" in chosen:
            processes.stream_memory()
        if "uncompiled" in chosen:
            again = [sys.executable, "-m", "tools.benchmarks.run", "mixed", "--only", "drained"]
            again += ["--expect-uncompiled", *["--tuning"] * options.tuning]
            subprocess.run(again, check=True, env=environments.uncompiled_environment(scratch))
    if options.chart:
        draw(results, options.chart)


if __name__ == "__main__":
    main()
