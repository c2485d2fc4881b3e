"""One mistake, as people make them, is one diagnostic that names it."""

import random

import pytest
from support import faults, names, stream, strings

import toklex
from tools.oracles.invariants import checked

CONFLICT = "if a:\n<<<<<<< HEAD\n    f(1,\n{}=======\n    f(2,\n>>>>>>> b\n      3)\n    c\n"


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("source", "version", "start", "words"),
    [
        (CONFLICT.format(""), None, (2, 0), "merge conflict"),
        (CONFLICT.format("||||||| base\n    f(\n"), None, (2, 0), "merge conflict"),
        ("'''a\n<<<<<<< a\nb'''\n=======\nc'''\n>>>>>>> b\n", None, (2, 0), "merge conflict"),
        ("<<<<<<< a\n'''b\n=======\n'''c\n>>>>>>> d\n'''\n", None, (1, 0), "merge conflict"),
        (">>> if a:\n...     b\n...\nit's (\n>>> c\n", None, (1, 0), "prompts"),
        ('f"{row["id"]}"', "3.11", (1, 7), "own quote in an f-string's field needs Python 3.12"),
        ('''f"{a["b"]} it's"''', "3.8", (1, 5), "needs Python 3.12"),
        ('f"{a +\n b}"', "3.11", (1, 6), "a line break in an f-string's field"),
        ("4096L", None, (1, 0), "Python 2; write 4096"),
        ("0755L", None, (1, 0), "write 0o755"),
        ("`a`", None, (1, 0), "Python 2; write repr(a)"),
        ("```python\na\n```\n", None, (1, 0), "Markdown"),
        ("!ls", None, (1, 0), "IPython"),
        ("a = !ls", None, (1, 4), "IPython"),
        ("df.head?", None, (1, 7), "IPython"),
        ("$ pip install a", None, (1, 0), "shell's prompt"),
        ("a = 'I don't'", None, (1, 11), "apostrophe in don't"),
        ("print('it's ok')", "3.8", (1, 14), "apostrophe in it's"),
        ("f('a', \"it's\", b's', 'c)", None, (1, 21), "never closed; add '"),
        ("a\n  // it's b\n", None, (2, 7), "comment starts with '#'"),
        ("print('a\")", None, (1, 6), '(" does not count)'),
        ("a = b ? c : d", None, (1, 6), "a if c else b"),
        ("print(‘it costs $5 (net’)", None, (1, 6), "QUOTATION MARK"),
        ('print(“it’s $5")', None, (1, 6), "QUOTATION MARK"),
        ('a = "b”\n', None, (1, 4), "curly"),
        ("print（a)", None, (1, 5), "did you mean '('"),
        ("print(a）", None, (1, 7), "did you mean ')'"),
        ("t'{size:>\n6}'", None, (1, 9), "format spec"),
        ("f'{size:>\n6}'", "3.12", (1, 9), "format spec"),
        ("f('a\nb')", None, (1, 2), "next line"),
        ("if a:\n\xa0 \xa0 b\n", None, (2, 0), "NO-BREAK"),
        ("if a:\n    b\n \xa0 \xa0c\n    d\n", None, (3, 1), "NO-BREAK"),
        ("ユーザー・名 = 1", "3.12", (1, 4), "needs Python 3.13"),
        ("a\u200d = 1", "3.12", (1, 1), "needs Python 3.13"),
    ],
)
def test_one_diagnostic(source, version, start, words, line_end):
    (fault,) = checked(source.replace("\n", line_end), version=version).diagnostics
    assert fault.start == start
    assert words in fault.message


def test_no_newer_python_is_advised_where_none_would_help():
    assert "needs Python" not in toklex.lex("²٠").diagnostics[1].message


def test_a_nul_is_reported_in_pasted_output():
    assert faults(">>> a\nit's \0\n") == [("pasted-prompt", ">>>"), ("null-character", "\0")]


def test_a_marker_starts_its_line():
    assert faults("\ufeff<<<<<<< a\n") == [("merge-conflict", "<<<<<<<")]
    assert faults("ÿ<<<<<<< a\n变<<<<<<< a\n") == []


def test_each_conflict_is_reported():
    assert faults(CONFLICT.format("") * 2) == [("merge-conflict", "<<<<<<<")] * 2


DOCUMENTED = '''\
def f(a):
    """Say what it's for.

    >>> f(1)
    x = 1 is the default
    """
    b = a
    return b

class C:
    """One `line`."""
'''


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(("old", "new"), [('\n    """\n', "\n"), ('"""Say', "Say")])
def test_a_docstring_that_lost_one_end(old, new, line_end):
    tokens = checked(DOCUMENTED.replace(old, new).replace("\n", line_end))
    assert [(fault.code, fault.start) for fault in tokens.diagnostics] == [
        ("unclosed-string", (2, 4))
    ]
    assert names(tokens) == names(toklex.lex(DOCUMENTED))


def test_an_earlier_fault_hides_no_later_one():
    source = "x = 'smile :(\n" + "a\n" * 100 + "y = g(1))\n"
    assert [code for code, _ in faults(source)] == ["unclosed-string", "unmatched-bracket"]
    assert [fault.start for fault in toklex.lex("a = f(1\nb = g(2\n").diagnostics] == [
        (1, 5),
        (2, 5),
    ]


@pytest.mark.parametrize("statement", ["lazy import os", "lazy from a import b", "from a import b"])
def test_an_import_ends_an_unclosed_bracket(statement):
    assert len(toklex.lex(f"x = f(1,\n{statement}\ny = 2").logical_lines()) == 3


@pytest.mark.parametrize(
    ("name", "since"),
    [
        ("ユーザー・名", 13),
        ("\U00030000", 9),
        ("\u0870", 11),
        ("\U00011f04", 12),
        ("\U000323b0", 15),
    ],
)
def test_the_target_decides_what_a_name_is(version, name, since):
    is_name = int(version[2:]) >= since
    assert (faults(name, version=version) == []) == is_name
    if int(version[2:]) < 12:
        assert names(stream(name, version)).startswith("NAME NEWLINE") == is_name


def test_a_character_name_raises_no_false_alarm():
    assert faults(r"'\N{SHAKING FACE}'", version="3.12") == []
    assert faults(r"'\N{SHAKING FACE}' '\N{NO SUCH}'", version="3.8") == [
        ("invalid-escape", r"\N{SHAKING FACE}"), ("invalid-escape", r"\N{NO SUCH}"),
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("cell", "magics"),
    [
        ("!pip install a\ndf.head?\na % b", ["!pip install a", "df.head?"]),
        ("a, b = !echo it's (\nc = %sx d", ["!echo it's (", "%sx d"]),
        ("if a:\n  %time b \\\r\n c\n  ??d\n", ["%time b \\\r\n c", "??d"]),
        ("\n%%bash\nit's $a\n", ["%%bash\nit's $a"]),
        ("%%time\n!a\nb = (1\n% 2)", ["%%time", "!a"]),
        ("In [1]: if a:\n   ...:     !b", ["In [1]:", "...:", "!b"]),
        ("'''\n!a\n'''; f'{a!r}' != b  # c?", []),
    ],
)
def test_cells(cell, magics):
    tokens = checked(cell, ipython=True)
    assert (strings(tokens.select(toklex.MAGIC)), tokens.diagnostics) == (magics, ())
    assert not toklex.is_incomplete(cell, ipython=True)


def test_a_cell_can_be_faulty_or_incomplete():
    assert faults("%%time\n!a\nb $", ipython=True) == [("stray-character", "$")]
    assert toklex.is_incomplete("!a \\", ipython=True)
    assert toklex.is_incomplete("%a\nif b:", ipython=True)


def test_cells_agree_with_ipython():
    pytest.importorskip("IPython")
    from tools.checks import notebooks

    rng = random.Random(0)
    counts = notebooks.compare_all(notebooks.generated(rng) for _ in range(500))
    assert counts["agrees, with magic"] > 250
    assert not notebooks.has_failed(counts)
