import os
import subprocess
import sys

import pytest

# The host's own module is the judge, so these avoid what differs between its patch releases.
SOURCES = {
    "plain": "def f(é):\r\n\treturn {1: 'a'} # b\r\n",
    "empty": "",
    "latin-1": b"# coding: latin-1\na\n",
    "open bracket": "a\n(b\n",
    "open string": "a\n'''b\n",
    "dedent": "if a:\n    b\n  c\n",
    "bad cookie": "# coding: nope\n",
}


def outcome(result):
    return result.stdout, result.stderr, result.returncode


@pytest.mark.parametrize("name", SOURCES)
def test_it_prints_what_the_standard_command_prints(run, tree, name):
    data = (tree({"a.py": SOURCES[name]}) / "a.py").read_bytes()
    for arguments in ["a.py"], ["-e"]:
        ours, theirs = (run(*arguments, stdin=data, module=m) for m in ("toklex", "tokenize"))
        assert outcome(ours) == outcome(theirs)


@pytest.mark.parametrize("name", ["none.py", "-", "."])
def test_a_file_that_cannot_be_read(run, name):
    assert outcome(run(name)) == outcome(run(name, module="tokenize"))


def test_bad_bytes(run, tree):
    tree({"a.py": b"a\nb\n\xff\n"})
    result = run("a.py")
    assert (result.stdout, result.returncode) == (b"", 1)
    assert result.stderr.startswith(b"unexpected error: 'utf-8' codec can't decode byte 0xff")


def test_an_ascii_locale(run, tree):
    tree({"a.py": "é"})
    assert rb"'\xe9'" in run("a.py", env={"PYTHONIOENCODING": "ascii"}).stdout


def test_target(run):
    assert b"STRING         \"f''\"" in run("--target", "3.8", stdin=b"f''").stdout
    assert b"TSTRING_START" in run("--target", "3.14", stdin=b"t''").stdout
    refused = run("--target", "2.7")
    assert refused.returncode == 2
    assert b"3.15" in refused.stderr


@pytest.mark.needs("processes")
def test_standard_input_streams_and_a_closed_pipe_ends_quietly():
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-u", "-m", "toklex"], bufsize=0, **pipes) as process:
        process.stdin.write(b"a\n")
        assert b"NAME" in process.stdout.readline()
        process.stdout.close()
        process.stdin.close()
        assert process.stderr.read() == b""


@pytest.mark.parametrize(("setting", "is_coloured"), [({}, True), ({"NO_COLOR": "1"}, False)])
@pytest.mark.needs("unix")
def test_colour_on_a_terminal(tree, setting, is_coloured):
    plain = {name: value for name, value in os.environ.items() if "COLOR" not in name}
    ours, theirs = os.openpty()
    command = [sys.executable, "-m", "toklex", tree({"a.py": "1"}) / "a.py"]
    subprocess.run(command, stdout=theirs, env={**plain, "TERM": "xterm", **setting}, check=True)
    assert (b"\x1b[" in os.read(ours, 4096)) == is_coloured
    os.close(ours)
    os.close(theirs)


def test_a_lone_cr_in_a_file_ends_a_row(run, tree):
    tree({"a.py": "a\rb\r"})
    assert b"2,0-2,1:            NAME           'b'" in run("a.py").stdout
