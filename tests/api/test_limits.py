"""What docs/limits.md promises."""

import os
import subprocess
import sys
import tracemalloc

import pytest
from support import REAL_FILES

import toklex
from toklex._cli.main import main
from toklex._language import files


def peak_of(work):
    tracemalloc.start()
    try:
        return work(), tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("unit", ["$ ", "'\0' ", "#\ud800\n", "f'{a'\n"])
def test_diagnostics_stop_at_the_limit(unit):
    *kept, last = toklex.lex(unit * 50_010, version="3.11").diagnostics
    assert len(kept) == 50_000
    assert (last.code, last.offset // len(unit)) == ("too-many-faults", 50_000)


@pytest.mark.skipif(not toklex.COMPILED, reason="the uncompiled build copies the source")
@pytest.mark.parametrize("copies", [1, 3, 10])
def test_peak_memory(copies):
    text = REAL_FILES[1].read_text(encoding="ascii", errors="ignore") * copies
    toklex.lex("")
    tokens, peak = peak_of(lambda: toklex.lex(text))
    assert peak <= 15 * len(tokens)


def test_json_lines_are_not_held(tree):
    folder = tree({"a.py": "a\n" * 20_000, "b.py": ""})
    main(["export", str(folder / "b.py"), "-o", os.devnull])
    status, peak = peak_of(lambda: main(["export", str(folder), "-o", str(folder / "out")]))
    assert status == 0
    assert peak < (folder / "out").stat().st_size / 3


@pytest.mark.needs("unix")
def test_a_device_with_no_end_is_refused(monkeypatch):
    check_size = files.check_size
    monkeypatch.setattr(files, "check_size", lambda size: check_size(size * 1024))
    with pytest.raises(ValueError, match="2 GiB"):
        toklex.lex_file("/dev/zero")
    assert main(["check", "/dev/zero"]) == 2


@pytest.mark.needs("processes")
def test_a_short_pipe_reserves_little():
    code = (
        "import tracemalloc; from toklex._cli.main import main; tracemalloc.start();"
        " print(main(['check', '-']), tracemalloc.get_traced_memory()[1] < 2**25)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], input=b"a").split() == [
        b"0", b"True",
    ]  # fmt: skip


def test_a_long_row_is_copied_once():
    tokens = toklex.lex("a" * 1000 + "\n" + "b" * 1000)
    first = tokens[0].line
    assert (tokens[2].line, tokens[1].line is first) == ("b" * 1000, True)


def test_equality_looks_at_source_and_tokens():
    assert toklex.lex("f''")[:1] == toklex.lex("f''")[:1] != toklex.lex("f''", version="3.11")[:1]
    assert toklex.lex("a")[0] != toklex.lex("b")[0]
    assert toklex.lex("a") != toklex.lex("b")
