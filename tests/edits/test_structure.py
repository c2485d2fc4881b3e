import pytest
from support import REAL_FILES

import toklex
from tools.checks import compiler, rewriting


def where(tokens, text):
    """Return the last run of tokens that has this text."""
    start = tokens.source.rindex(text)
    return tokens[tokens.at_offset(start).index : tokens.at_offset(start + len(text) - 1).index + 1]


def edited(source, *steps):
    tokens = toklex.lex(source)
    edit = tokens.edit()
    for method, text, *arguments in steps:
        getattr(edit, method)(where(tokens, text), *arguments)
    return edit.text()


@pytest.mark.parametrize(
    ("source", "texts", "expected"),
    [
        ("# a\n@b\ndef f():  # c\n  d  # e\n\ng\n", ["def f():  # c\n  d"], "# a\n\ng\n"),
        ("if a:\r\n\tb\r\n\tc\r\nd", ["c", "b"], "if a:\r\n\tpass\r\nd"),
        ("if a: b; c  # d\n", ["b", "c"], "if a: pass  # d\n"),
        ("a; b; c;\n", ["a", "c"], "b\n"),
        ("a; b; c\n", ["b"], "a; c\n"),
        ("if a: b\nelif c: d\ne\n", ["elif c: d"], "if a: b\ne\n"),
        ("f(a, (b), c)", ["b"], "f(a, c)"),
        ("f(a, b, c)", ["b, c"], "f(a)"),
        ("f(a,\n  b)", ["b"], "f(a)"),
        ("f(\n  a,  # x\n  b  # y\n)", ["b"], "f(\n  a,  # x\n)"),
        ("(a, b), c[d, e], g[h,]", ["b", "d", "h"], "(a,), c[e,], g[()]"),
        ("def f(a, /, *, b): c", ["a", "b"], "def f(): c"),
        ("def f(*a, b): c", ["*a"], "def f(*, b): c"),
        ("def f[T](a): b", ["T"], "def f(a): b"),
        ("f(a, $\nimport b\nc\n", ["import b"], "f(a, $\nc\n"),
    ],
)
def test_remove(source, texts, expected):
    assert edited(source, *(("remove", text) for text in texts)) == expected


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("if a:\n  b\n", "if a:"), ("@a\ndef f(): b", "@a"), ("a + b", "b"),
        ("{a}", "a"), ("b[a]", "a"),
        ("x = (a)", "a"), ("{a: b}", "b"), ("from b import (a)", "a"),
        ("[a for b in c]", "a for b in c"),
        ("f'{a}'", "a"), ("if a:\n  b\nc", "b\nc"), ("# a\n", "# a"), ("with (a,): b", "a"),
    ],
)  # fmt: skip
def test_what_cannot_be_removed(source, text):
    tokens = toklex.lex(source)
    edit = tokens.edit()
    with pytest.raises(ValueError, match=r"code at \d"):
        edit.remove(where(tokens, text))
    assert not edit.changed


def test_lines_take_the_files_style():
    new = "  if x:\n      '''y\n z'''"
    assert edited("if a:\r\n\tb", ("insert_lines_after", "b", new)) == (
        "if a:\r\n\tb\r\n\tif x:\r\n\t\t'''y\r\n z'''"
    )
    assert (
        edited("if a: b; c\n", ("insert_lines_before", "c", "d")) == "if a:\n    b\n    d\n    c\n"
    )
    assert (
        edited("if a:\n  b\n", ("remove", "b"), ("insert_lines_after", "b", "c")) == "if a:\n  c\n"
    )
    with pytest.raises(ValueError, match="never closed"):
        edited("a\n", ("insert_lines_before", "a", "f("))


def test_indenting():
    body = "a = '''\n b'''  # c\n\n  f(d,\n    e)"
    steps = (
        ("indent", body),
        ("insert_lines_before", body, "try:"),
        ("insert_lines_after", body, "finally: g"),
    )
    assert edited(f"if x:\n  {body}\n", *steps) == (
        "if x:\n  try:\n    a = '''\n b'''  # c\n\n    f(d,\n      e)\n  finally: g\n"
    )
    assert (
        edited("if a:\n  b\n  c\n", ("indent", "b", -1), ("indent", "c", -1))
        == "if a:\n  pass\nb\nc\n"
    )
    assert edited("if a:\n  b\n", ("delete", "if a:\n"), ("indent", "b", -1)) == "b\n"


@pytest.mark.parametrize(
    ("source", "levels"),
    [("b\n", 1), ("b\n", -1), ("if a:\n  b\n  c\n", -1), ("if a:\n  c\n  b\nelse: d\n", -1)],
)
def test_an_indent_with_no_meaning(source, levels):
    with pytest.raises(ValueError, match=r"header|cannot go"):
        edited(source, ("indent", "b", levels))


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize(
    "inner", [("insert_lines_after", "b", "c"), ("indent", "b"), ("replace", "b", "c")]
)
def test_a_change_inside_a_removal_overlaps(inner, order):
    with pytest.raises(ValueError, match="overlaps"):
        edited("if a:\n  b\n", *[("remove", "if a:\n  b"), inner][::order])


def test_spans():
    tokens = toklex.lex("a = 'bcd'  # e")
    edit = tokens.edit()
    for start, end, text in (6, 7, "C"), (5, 6, "B"), (7, 7, "!"), (9, 10, ""), (14, 14, "."):
        edit.replace_span(start, end, text)
    assert (edit.text(), edit.changed) == ("a = 'BC!d' # e.", True)
    for change in (lambda: edit.replace_span(4, 6, ""), lambda: edit.delete(tokens[2])):
        with pytest.raises(ValueError, match="overlaps"):
            change()
    with pytest.raises(ValueError, match="no span"):
        edit.replace_span(3, 15, "")
    same = tokens.edit()
    same.replace(tokens[0], "a")
    assert not same.changed


def test_random_edits_give_the_expected_tree():
    pieces = compiler.statements([REAL_FILES[0].read_text(encoding="utf-8")])
    counts = rewriting.run_all(pieces, 1000, "test")
    assert counts["right"] > 400
    assert not rewriting.has_failed(counts), counts


def test_that_check_sees_a_careless_removal(monkeypatch):
    monkeypatch.setattr("toklex._edits.plan.Plan._is_emptied", lambda *_: False)
    assert rewriting.has_failed(rewriting.run_all(rewriting.CRAMPED, 200, "test"))


def test_that_check_sees_a_needless_refusal(monkeypatch):
    monkeypatch.setattr("toklex._edits.items.ItemList._is_set", lambda _: True)
    assert rewriting.has_failed(rewriting.run_all(rewriting.CRAMPED, 200, "test"))


def test_a_long_run_of_commas_is_no_item():
    tokens = toklex.lex("f(a" + "," * 5000 + ")")
    with pytest.raises(ValueError, match="not whole statements or items"):
        tokens.edit().remove(tokens[2:5003])
