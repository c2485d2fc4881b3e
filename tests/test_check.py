import json
import os
import random

import pytest

from toklex._cli import job
from toklex._cli.main import main


def checked_paths(run, *arguments):
    result = run("check", "--format", "json", *arguments)
    assert (result.returncode, result.stderr) == (1, b"")
    return [record["path"] for record in json.loads(result.stdout)]


def shown(run, source):
    return run("check", "-", stdin=source.encode()).stdout.decode().split("\n")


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


def test_file_names_are_escaped(run, tree):
    tree({"a\x1b[2J\n.py": "$", os.fsdecode(b"b\xff.py"): "$", "é.py": "$"})
    heads = [line.split(":")[0] for line in run("check", ".").stdout.decode().splitlines()[::3]]
    assert heads == ["a\\x1b[2J\\n.py", "b\\xff.py", "é.py"]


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
    [("pathspec", ["check", "."]), ("pyarrow", ["export", ".", "-o", "a.parquet"])],
)
def test_a_missing_extra_gives_one_line(run, tree, package, arguments):
    tree({".gitignore": "x", "a.py": "", f"{package}.py": "raise ImportError"})
    result = run(*arguments)
    assert (result.returncode, result.stderr.count(b"\n")) == (2, 1)
    assert f"pip install {package}".encode() in result.stderr


def test_workers_keep_the_order(tree, monkeypatch, capsys):
    folder = tree({f"{number:03}.py": "$" for number in range(40)})
    monkeypatch.setattr(job, "_BATCH_FILES", 3)
    monkeypatch.setattr(job, "_WORTH_WORKERS", 0)
    assert main(["check", "--format", "json", str(folder)]) == 1
    paths = [record["path"] for record in json.loads(capsys.readouterr().out)]
    assert paths == sorted(map(str, folder.iterdir()))


def test_a_progress_bar_when_the_work_is_long(tree, monkeypatch, capsys):
    monkeypatch.setattr("sys.stderr.isatty", lambda: True)
    folder = str(tree({"a.py": ""}))
    assert (main(["check", folder]), capsys.readouterr().err) == (0, "")
    monkeypatch.setattr(job, "_PATIENCE", 0)
    assert main(["check", folder]) == 0
    assert "1/1" in capsys.readouterr().err
