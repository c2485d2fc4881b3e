"""The rows that time whole processes and whole programs."""

import argparse
import inspect
import io
import linecache
import os
import subprocess
import sys
import tokenize
from pathlib import Path

import toklex
from tools.builds import environments
from tools.checks import swap
from tools.inputs import sources

PYTHON = sys.executable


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


def starting(scratch):
    line = scratch / "line.py"
    line.write_text("a = 1\n")
    for name, ours, theirs in (
        ("toklex check of one line", ["-m", "toklex", "check", line], ["-m", "tokenize", line]),
        ("import and one lex", ["-c", "import toklex; toklex.lex('a')"], ["-c", "import tokenize"]),
    ):
        yield (
            name,
            *(lambda a=args: [process(PYTHON, *a)() for _ in range(10)] for args in (ours, theirs)),
        )


def highlighting(folder, scratch):
    from pygments.lexers.python import PythonLexer
    from rich.console import Console
    from rich.syntax import Syntax

    from toklex.pygments import ToklexLexer

    files = sources.python_files(folder / "django" / "db" / "models")[:20]
    texts = sources.read_texts(files)

    def show(lexer):
        console = Console(file=io.StringIO(), force_terminal=True, width=100)
        return lambda: [console.print(Syntax(text, lexer)) for text in texts[:8]]

    yield "Rich prints code", show(ToklexLexer()), show(PythonLexer())

    def site(name, setup):
        (root := scratch / name).mkdir()
        (root / "conf.py").write_text(setup)
        pages = (f".. literalinclude:: /{path}\n   :language: python\n\n" for path in files)
        (root / "index.rst").write_text("Code\n====\n\n" + "".join(pages))
        return process(PYTHON, "-m", "sphinx", "-E", "-q", root, root / "html")

    setup = (
        "from toklex.pygments import *\nsetup = lambda app: app.add_lexer('python', ToklexLexer)"
    )
    yield "Sphinx builds a page of code", site("ours", setup), site("theirs", "")


def stream_memory():
    code = """if True:
        import resource, toklex, tools.inputs.shapes
        peak = lambda: resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
        before = peak()
        for _ in toklex.generate_tokens(tools.inputs.shapes.stream_lines(10**8).__next__): pass
        print((peak() - before) / 1024)"""
    added = float(subprocess.check_output([PYTHON, "-c", code], cwd=environments.ROOT))
    print(f"{'a 100 MB stream':48}{added:7.1f} MB of memory added")
