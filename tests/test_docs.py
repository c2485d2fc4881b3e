"""Runs every example in the manual. A page's examples share a folder and their names."""

import ast
import doctest
import os
import re
import subprocess
import sys

import pytest
from support import faults

from toklex._language import faults as codes
from toklex._language import limits
from tools.builds.environments import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
NEEDS = {
    "corpora.md": ("pyarrow", "duckdb", "dask.distributed"),
    "recipes.md": ("flake8", "rich", "sphinx"),
}


def blocks(page):
    return re.findall(r"(?ms)^```(\w+)\n(.*?)^```$", page.read_text(encoding="utf-8"))


def run_python(code, names):
    if "__main__" in code:  # it starts processes, or changes the interpreter for good
        with open("example.py", "w") as file:
            file.write(code)
        subprocess.run([sys.executable, "example.py"], check=True, timeout=300)
    else:
        exec(code, names)


def run_pycon(code, names):
    test = doctest.DocTestParser().get_doctest(code, names, "example", None, 0)
    failed, attempted = doctest.DocTestRunner().run(test, clear_globs=False)
    names.update(test.globs)
    assert (failed, attempted > 0) == (0, True)


def run_console(code, names):
    plain = {name: value for name, value in os.environ.items() if "COLOR" not in name}
    for command, expected in re.findall(r"(?m)^\$ (.*)\n((?:[^$].*\n)*)", code):
        script = f'toklex() {{ "$0" -m toklex "$@"; }}; {command}'
        result = subprocess.run(
            ["sh", "-c", script, sys.executable], capture_output=True, env=plain, check=False
        )
        assert (re.sub(" +\n", "\n", result.stdout.decode()), result.stderr) == (expected, b"")


def run_sql(code, names):
    import duckdb

    assert duckdb.sql(code).fetchall() == ast.literal_eval(code.rpartition("-- ")[2])


RUNNERS = {"python": run_python, "pycon": run_pycon, "console": run_console, "sql": run_sql}
NOT_EXAMPLES = ("text", "sh")  # a diagram, and the commands that run these tests


@pytest.mark.parametrize(
    "page",
    [
        pytest.param(
            page, marks=[pytest.mark.needs("unix")] * ("```console" in page.read_text("utf-8"))
        )
        for page in PAGES
        if any(language not in NOT_EXAMPLES for language, _ in blocks(page))
    ],
    ids=lambda page: page.name,
)
def test_examples(page, tmp_path, monkeypatch):
    for module in NEEDS.get(page.name, ()):
        pytest.importorskip(module)
    monkeypatch.chdir(tmp_path)
    names = {}
    for language, code in blocks(page):
        if language not in NOT_EXAMPLES:
            RUNNERS[language](code, names)


def test_each_code_has_an_example_of_that_one_fault():
    text = (ROOT / "docs" / "diagnostics.md").read_text(encoding="utf-8")
    rows = re.findall(r"(?m)^\| `([\w-]+)` \| `(.*?)` \| (.*)", text)
    known = {code for name, code in vars(codes).items() if name.isupper() and type(code) is str}
    assert {row[0] for row in rows} == known - {codes.ESCAPED_BRACE}
    for code, example, remark in rows:
        version = "3.11" if "Up to 3.11 only" in remark else None
        found = [found for found, _ in faults(eval(example), version=version)]
        assert found[limits.MOST_FAULTS if code == codes.TOO_MANY else 0 :] == [code]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        text = (page.parent / path if path else page).read_text("utf-8")
        headings = re.findall(r"(?m)^#+ (.*)", text.lower())
        assert not anchor or anchor in [re.sub("[`,:]", "", h).replace(" ", "-") for h in headings]
