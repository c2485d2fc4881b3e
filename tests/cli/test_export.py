import json
import os
import signal
import subprocess
import sys
import time
from functools import partial

import pytest

FILES = {
    "a.py": "\ufeffif é:\r\n\tf'{a}' \\\r\n  + 1",
    "bad.py": b"'\xff' $ (\n",
    "empty.py": "",
    "latin.py": b"# coding: latin-1\n'\xe9'\n",
}
TEXTS = {
    "a.py": FILES["a.py"][1:],
    "bad.py": "'\udcff' $ (\n",
    "empty.py": "",
    "latin.py": "# coding: latin-1\n'é'\n",
}


def read(path):
    if path.suffix == ".parquet":
        return pytest.importorskip("pyarrow.parquet").read_table(path).to_pylist()
    rows = [json.loads(line) for line in path.read_text().splitlines()]
    assert {row.pop("format_version") for row in rows} == {1}
    return [{**row, "raw": row["raw"] and bytes.fromhex(row["raw"])} for row in rows]


@pytest.fixture(params=["out.jsonl", "out.parquet"])
def out(request, tmp_path):
    if request.param.endswith("parquet"):
        pytest.importorskip("pyarrow")
    return tmp_path / request.param


def test_each_text_can_be_rebuilt(run, tree, out):
    tree(FILES)
    result = run("export", ".", "-o", out.name)
    assert (result.returncode, result.stderr.count(b"bad.py:1:")) == (0, 3)
    texts = {}
    for row in read(out):
        text = row["raw"].decode("utf-8", "surrogatepass") if row["raw"] else row["text"]
        texts[row["path"]] = texts.get(row["path"], "") + row["prefix"] + text
    assert texts == TEXTS


def test_the_columns(run, tree, out):
    tree(FILES)
    run("export", "a.py", "bad.py", "-o", out.name)
    rows = read(out)
    assert list(rows[10].items()) == [
        ("path", "a.py"), ("type", "OP"), ("exact_type", "PLUS"), ("text", "+"),
        ("prefix", " \\\r\n  "), ("start_row", 3), ("start_column", 2), ("end_row", 3),
        ("end_column", 3), ("raw", None),
    ]  # fmt: skip
    assert [(row["text"], row["raw"]) for row in rows if row["raw"]] == [
        ("'\ufffd'", b"'\xed\xb3\xbf'")
    ]


def test_parquet_carries_the_format_version(run, tmp_path):
    parquet = pytest.importorskip("pyarrow.parquet")
    (tmp_path / "out").write_bytes(run("export", "--format", "parquet", "-", stdin=b"a").stdout)
    assert parquet.read_schema(tmp_path / "out").metadata == {b"toklex.format_version": b"1"}


def test_standard_streams(run):
    rows = run("export", "--target", "3.8", "-", stdin=b"f''").stdout.splitlines()
    assert [json.loads(row)["type"] for row in rows] == ["STRING", "NEWLINE", "ENDMARKER"]


@pytest.mark.parametrize("paths", [["a.py", "none.py"], ["nothing"]])
def test_a_failed_run_leaves_the_old_output(run, tree, out, paths):
    folder = tree({"a.py": "a", out.name: "old", "nothing/a.txt": ""})
    assert run("export", *paths, "-o", out.name).returncode == 2
    assert out.read_text() == "old"
    assert len(list(folder.iterdir())) == 3


def test_the_output_cannot_be_written(run, tree):
    tree({"a.py": "a"})
    result = run("export", ".", "-o", "nowhere/out.jsonl")
    assert (result.returncode, result.stderr.count(b"\n")) == (2, 1)


def test_a_source_is_not_overwritten(run, tree):
    folder = tree({"a.py": "a", "b.py": "b"})
    assert run("export", "-o", "a.py", "b.py").returncode == 2
    assert (folder / "a.py").read_text() == "a"


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
@pytest.mark.needs("unix")
def test_an_interrupted_run_leaves_the_old_output(tree, out, stop):
    folder = tree({"a.py": "a", out.name: "old"})
    os.mkfifo(folder / "slow")
    command = [sys.executable, "-m", "toklex", "export", "a.py", "slow", "-o", out.name]
    heed_ctrl_c = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)  # background jobs do not
    options = {"cwd": folder, "stderr": subprocess.PIPE, "preexec_fn": heed_ctrl_c}
    with subprocess.Popen(command, **options) as process:
        with open(folder / "slow", "w"):  # returns once the export is reading it
            time.sleep(0.05)
            process.send_signal(stop)
            assert process.wait(30) == 130
        assert process.stderr.read() == b"toklex: interrupted\n"
    assert out.read_text() == "old"
    assert len(list(folder.iterdir())) == 3


@pytest.mark.parametrize(
    "line",
    [
        "export script -o script",
        "export - -o script < script",
        "export script >> script",
        "export script -o soft",
        "export a.py -o hard",
        "export script -o to-source",
    ],
)
@pytest.mark.needs("unix")
def test_an_input_is_never_the_output(tree, line):
    folder = tree({"script": "s", "a.py": "a"})
    (folder / "soft").symlink_to("script")
    (folder / "to-source").symlink_to("a.py")
    os.link(folder / "a.py", folder / "hard")
    assert in_shell(folder, line) == 2
    assert [(folder / name).read_text() for name in ("script", "a.py")] == ["s", "a"]


def in_shell(folder, line):
    return subprocess.call(["sh", "-c", f'"$0" -m toklex {line}', sys.executable], cwd=folder)


@pytest.mark.parametrize("rest", ["/dev/stdout >> log", "/dev/fd/3 3>> log"])
@pytest.mark.needs("unix")
def test_a_log_is_appended_to(tree, rest):
    folder = tree({"a.py": "a", "log": "earlier\n"})
    assert in_shell(folder, f"export a.py -o {rest}") == 0
    first, *rows = (folder / "log").read_text().splitlines()
    assert (first, len(rows)) == ("earlier", 3)


def test_a_failed_first_run_leaves_no_output(run, tree, out):
    tree({"a.py": "a"})
    assert run("export", "a.py", "none.py", "-o", out.name).returncode == 2
    assert not out.exists()


def test_a_file_of_many_pieces(run, tree, out):
    text = "é = 1\n" * (40_000 if out.suffix == ".parquet" else 1000)
    tree({"a.py": text})
    run("export", "a.py", "-o", out.name)
    rows = read(out)
    assert "".join(row["prefix"] + row["text"] for row in rows) == text
    assert [row["start_row"] for row in rows[::4]] == list(range(1, text.count("\n") + 2))


def test_line_ends_are_the_same_everywhere(run):
    output = run("export", "-", stdin=b"a\r\n\x1a").stdout
    assert (b"\r" in output, output.count(b"\n"), b'"text":"\\r\\n"' in output) == (False, 5, True)
