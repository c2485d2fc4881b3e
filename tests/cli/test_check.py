import json
import os
import random
import subprocess
import sys

import pytest

import toklex
from toklex._cli import job
from toklex._cli.main import main


def checked_paths(run, *arguments):
    result = run("check", "--format", "json", *arguments)
    assert (result.returncode, result.stderr) == (1, b"")
    return [record["path"].replace(os.sep, "/") for record in json.loads(result.stdout)]


def shown(run, source):
    return (
        run("check", "-", stdin=source.encode())
        .stdout.decode()
        .replace(os.linesep, "\n")
        .split("\n")
    )


def test_every_fault_of_every_file(run, tree):
    tree({"b.py": "a = 0777\nb = $\n", "a.py": "(\n", "ok.py": "x = = 1\n"})
    result = run("check", ".")
    lines = result.stdout.decode().splitlines()
    assert [" ".join(line.split()[:2]) for line in lines[::3]] == [
        "a.py:1:1: unclosed-bracket", "b.py:1:5: leading-zero", "b.py:2:5: stray-character",
    ]  # fmt: skip
    assert lines[4:6] == ["    a = 0777", "        ^^^^"]
    assert result.returncode == 1


def test_clean(run, tree):
    tree({"a.py": "t''\n"})
    assert (run("check", ".").stdout, run("check", ".").returncode) == (b"", 0)
    assert json.loads(run("check", "--format", "json", ".").stdout) == []


def test_json_and_target(run):
    result = run("check", "--format", "json", "--target", "3.11", "-", stdin=b"f'{a#}'")
    (record,) = json.loads(result.stdout)
    assert (record["path"], record["row"], record["column"]) == ("<stdin>", 1, 3)
    assert record.keys() == {"path", "row", "column", "end_row", "end_column", "code", "message"}


@pytest.mark.parametrize(
    ("source", "line", "marks"),
    [
        ("a\t= $\r\n", "a       = $", "          ^"),
        ("变量 = （", "变量 = （", "       ^^"),
        ("e\u0301 = $", "e\u0301 = $", "    ^"),
        ("'\x1b[31m' \u202e", "'\\x1b[31m' \\u202e", "           ^^^^^^"),
        ("a = '''b\nc", "a = '''b", "    ^^^^"),
    ],
)
def test_the_underline(run, source, line, marks):
    assert shown(run, source)[1:3] == ["    " + line, "    " + marks]


def test_a_long_line_is_cut_around_the_fault(run):
    _, line, marks, _ = shown(run, "a," * 5000 + "$" + ",b" * 5000)
    assert len(line) < 160
    assert (line.index("$"), line[4:7], line[-3:]) == (marks.index("^"), "...", "...")


def test_a_binary_file_does_not_flood(run):
    result = run("check", "-", stdin=random.Random(0).randbytes(200_000))
    assert result.stdout.count(b"\n") == 10
    assert b"looks like a binary file" in result.stdout


@pytest.mark.needs("unix")
def test_file_names_are_escaped(run, tree):
    tree({"a\x1b[2J\n.py": "$", os.fsdecode(b"b\xff.py"): "$", "é.py": "$"})
    heads = [line.split(":")[0] for line in run("check", ".").stdout.decode().splitlines()[::3]]
    assert heads == ["a\\x1b[2J\\n.py", "b\\xff.py", "é.py"]


@pytest.mark.needs("symlinks")
def test_an_unreadable_path_does_not_stop_the_rest(run, tree):
    (tree({"b.py": "$"}) / "a.py").symlink_to("nowhere")
    result = run("check", "none.py", ".")
    assert (result.returncode, result.stdout[:9]) == (2, b"b.py:1:1:")
    assert result.stderr.count(b"No such file") == 2


def test_no_python_file_is_said(run, tree):
    tree({"a.txt": "$"})
    result = run("check", ".")
    assert result.returncode == 2
    assert b"no Python file found" in result.stderr


def test_usage(run):
    assert run("check").returncode == 2
    assert b"not a parser" in run("check", "--help").stdout


@pytest.mark.needs("unix")
def test_the_walk(run, tree):
    names = "a.py a.pyi a.pyw a.txt env/a.py conda/a.py .git/a.py sub/b.py .hidden/c.py".split()
    folder = tree({**dict.fromkeys(names, "$"), "env/pyvenv.cfg": "", "conda/conda-meta/x": ""})
    (folder / "sub" / "loop").symlink_to("..")
    (folder / "twin.py").symlink_to("a.py")
    os.mkfifo(folder / "pipe.py")
    assert checked_paths(run, ".", "sub", "a.txt", "env") == [
        ".hidden/c.py", "a.py", "a.pyi", "a.pyw", "sub/b.py", "a.txt", "env/a.py",
    ]  # fmt: skip


def test_gitignore(run, tree):
    names = "top.py a_pb.py build/a.py src/top.py src/a_pb.py src/b_pb.py src/gen/a.py".split()
    rules = {
        ".gitignore": "\ufeff/top.py\r\n*_pb.py\r\nbuild/\r\nsrc/gen\r\n!\r\n",
        "src/.gitignore": "!b_pb.py\n",
    }
    tree({**dict.fromkeys(names, "$"), **rules, ".git/HEAD": ""})
    assert checked_paths(run, ".") == checked_paths(run, "src") == ["src/b_pb.py", "src/top.py"]
    assert checked_paths(run, "build", "top.py") == ["build/a.py", "top.py"]


@pytest.mark.parametrize(
    ("package", "arguments"),
    [("dulwich", ["check", "."]), ("pyarrow", ["export", ".", "-o", "a.parquet"])],
)
def test_a_missing_extra_gives_one_line(run, tree, package, arguments):
    tree({".gitignore": "x", "a.py": "", f"{package}.py": "raise ImportError"})
    result = run(*arguments)
    assert (result.returncode, result.stderr.count(b"\n")) == (2, 1)
    assert f"pip install {package}".encode() in result.stderr


def test_a_progress_bar_when_the_work_is_long(tree, monkeypatch, capsys):
    monkeypatch.setattr("sys.stderr.isatty", lambda: True)
    folder = str(tree({"a.py": ""}))
    assert (main(["check", folder]), capsys.readouterr().err) == (0, "")
    monkeypatch.setattr(job, "_BAR_DELAY", 0)
    assert main(["check", folder]) == 0
    assert "1/1" in capsys.readouterr().err


@pytest.mark.needs("symlinks")
def test_an_editors_lock_link_is_no_source(run, tree):
    (tree({"a.py": "a\n"}) / ".#a.py").symlink_to("someone@somewhere.1234")
    assert run("check", ".").returncode == 0


@pytest.mark.needs("unix")
def test_a_pipe_named_gitignore(run, tree):
    os.mkfifo(tree({"a.py": "$"}) / ".gitignore")
    assert checked_paths(run, ".") == ["a.py"]


@pytest.mark.parametrize(
    ("glob", "left"),
    [
        ("templates", ["a.py", "src/b_t.py"]),
        ("src/templates/", ["a.py", "src/b_t.py"]),
        ("**/templates/*.py", ["a.py", "src/b_t.py"]),
        ("*_t.py", ["a.py", "src/templates/c.py"]),
        ("./src", ["a.py"]),
        ("rc", ["a.py", "src/b_t.py", "src/templates/c.py"]),
    ],
)
def test_exclude(run, tree, glob, left):
    names = ["a.py", "src/b_t.py", "src/templates/c.py"]
    tree(dict.fromkeys(names, "$"))
    assert checked_paths(run, "--exclude", glob, ".") == left
    assert checked_paths(run, "--exclude", glob, *names) == left


def test_excluding_all_that_is_named_is_no_failure(run, tree):
    tree({"a.py": "$"})
    assert run("check", "--exclude", "a.py", "a.py").returncode == 0


PATTERNS = [
    "*", "!*/", "!*.py", "made/**", "!made/hand.py", "gen/**/", "*.sw[a-Z]", "/a.py", "gen/", "gen",
    "!gen", "**/made", "made/*", "!hand.py", "a*", "?.py", "[ab].py", "[!a].py", "*/a.py", "a.py ",
    "src/**/a.py", "!src/", "\\!b.py", "[", "é*", "/*", "!/src", "**", "[[:alpha:]].py", "#a.py",
]  # fmt: skip
KNOWN_HARD = [["*", "!*/", "!*.py"], ["made/**", "!made/hand.py"], ["gen/**/"], ["*.sw[a-Z]"]]


def git(folder, *arguments):
    alone = {**os.environ, "GIT_CONFIG_GLOBAL": os.devnull, "XDG_CONFIG_HOME": str(folder)}
    return subprocess.check_output(["git", "-C", folder, *arguments], env=alone)


@pytest.mark.needs("git")
@pytest.mark.parametrize("seed", range(40))
def test_the_walk_finds_what_git_lists(tree, monkeypatch, seed):
    rng = random.Random(seed)
    folders = ["", "src/", "made/", "gen/", "gen/src/", "src/made/", "src/gen/made/"]
    names = [folder + name for folder in folders for name in ("a.py", "hand.py", "!b.py", "é.py")]
    top = tree(dict.fromkeys(names, ""))
    git(top, "init", "-q", f"--object-format={rng.choice(['sha1', 'sha256'])}")
    if seed < len(KNOWN_HARD):
        tree({".gitignore": "\n".join(KNOWN_HARD[seed])})
    else:
        places = [".git/info/exclude", *(f"{f}.gitignore" for f in ["", *rng.sample(folders, 2)])]
        tree({place: "\n".join(rng.sample(PATTERNS, rng.randint(0, 3))) for place in places})
        git(top, "add", "--force", *rng.sample(names, 2))
    listed = git(top, "ls-files", "-z", "--cached", "--others", "--exclude-standard", "*.py")
    monkeypatch.chdir(top)
    found = [name.replace(os.sep, "/") for name in job.Job(["."], [], None).files]
    assert sorted(found) == sorted(listed.decode().split("\0")[:-1])


@pytest.mark.parametrize("command", ["check", "export"])
@pytest.mark.parametrize(
    "rest", ["a.py >/dev/full", "a.py >&-", "- <&-", "a.py none.py 2>/dev/full"]
)
@pytest.mark.needs("unix", "dev-full")
def test_a_closed_or_full_stream_is_status_2(tree, command, rest):
    folder = tree({"a.py": "$" if command == "check" else "a"})
    script = ["sh", "-c", f'"$0" -m toklex {command} {rest}', sys.executable]
    result = subprocess.run(script, cwd=folder, capture_output=True, check=False)
    assert (result.returncode, result.stderr.count(b"\n")) == (2, "2>" not in rest)


def test_an_unforeseen_failure_is_one_line(tree, monkeypatch, capsys):
    monkeypatch.setattr(job, "lex", lambda *_, **__: 1 / 0)
    assert main(["check", str(tree({"a.py": ""}))]) == 2
    assert capsys.readouterr().err.count("\n") == 1


def notebook(*cells, language="python"):
    cells = [{"cell_type": sort, "source": source} for sort, source in cells]
    return json.dumps({"cells": cells, "metadata": {"kernelspec": {"language": language}}})


def test_notebooks(run, tree):
    cells = ("markdown", "$"), ("code", ["!ls $a\n", "a?"]), ("code", "a\nb $")
    tree({"a.ipynb": notebook(*cells), "r.ipynb": notebook(("code", "a$b"), language="R")})
    tree({".ipynb_checkpoints/a.ipynb": notebook(*cells)})
    assert run("check", ".").stdout.startswith(b"a.ipynb:cell 3:2:3: stray-character")
    (record,) = json.loads(run("check", "--format", "json", ".").stdout)
    assert (record["path"], record["cell"], record["row"]) == ("a.ipynb", 3, 2)
    first = json.loads(run("export", ".").stdout.splitlines()[0])
    assert (first["path"], first["type"], first["text"]) == ("a.ipynb:cell 2", "MAGIC", "!ls $a")


def test_a_suffix_in_capitals(run, tree):
    folder = tree({"A.IPYNB": notebook(("code", "!ls\n$")), "B.PY": "b", "c.py": "c"})
    assert run("check", "A.IPYNB").stdout.startswith(b"A.IPYNB:cell 1:2:1: stray-character")
    assert run("export", "c.py", "-o", "B.PY").returncode == 2
    assert (folder / "B.PY").read_text() == "b"


@pytest.mark.parametrize(
    "text", ['{"cells": [', "[]", '{"cells": [{}]}', "[" * 10**5, b"\xff"], ids=len
)
def test_a_damaged_notebook_is_unreadable(run, tree, text):
    tree({"a.ipynb": text})
    result = run("check", ".")
    assert (result.returncode, result.stderr.count(b"\n")) == (2, 1)
    assert b"a.ipynb: not a notebook" in result.stderr


def test_a_file_named_like_an_option(run, tree):
    tree({"-a.py": "$"})
    assert b"-a.py:1:1: stray" in run("check", "--target", "3.9", "-a.py").stdout


def test_the_version(run):
    build = "compiled" if toklex.COMPILED else "uncompiled"
    assert run("--version").stdout.decode().split() == ["toklex", toklex.__version__, f"({build})"]


def test_any_locale(run, tree):
    tree({"é变.py": "变 €"})
    result = run("check", ".", env={"PYTHONIOENCODING": "cp1252"})
    assert result.stdout.decode("cp1252").startswith("é\\u53d8.py:1:3: stray-character '€'")


def test_a_pattern_that_the_shell_left(run, tree):
    tree({"a.py": "$"})
    assert run("check", "*.py").returncode == (1 if os.name == "nt" else 2)
