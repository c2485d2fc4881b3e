import os
import random
import stat
import subprocess

import pytest
from support import REAL_FILES, renamed

import toklex


def test_each_operation():
    tokens = toklex.lex("f( a,\tb )  # c\n")
    edit = tokens.edit()
    edit.insert_after(tokens[2:5], "]")
    edit.delete(tokens[6])
    edit.insert_before(tokens[2:5], "[")
    edit.replace(tokens[0], "g")
    edit.replace(slice(3, 5), "!")
    assert edit.text() == "g( [a!] )  \n"
    assert tokens.source == "f( a,\tb )  # c\n"


def test_deleting_a_prefix_too():
    tokens = toklex.lex("\ufeff  # a\nb \t# c\n")
    edit = tokens.edit()
    for comment in tokens.select(toklex.COMMENT):
        edit.delete(comment, with_prefix=True)
    edit.insert_after(tokens[2], ";")
    assert edit.text() == "\ufeff\nb;\n"
    with pytest.raises(ValueError, match="overlaps"):
        edit.insert_before(tokens[3], "x")


def test_insertions_at_one_place_keep_their_order():
    tokens = toklex.lex("a+")
    edit = tokens.edit()
    for text in "34":
        edit.insert_before(tokens[1], text)
    for text in "12":
        edit.insert_after(tokens[0], text)
    edit.replace(tokens[4:4], "end")
    assert edit.text() == "a1234+end"


@pytest.mark.parametrize(
    "second", [("replace", 1), ("replace", 2), ("insert_before", 1), ("insert_after", 0)]
)
@pytest.mark.parametrize("is_reversed", [False, True])
def test_overlaps_name_both_places(second, is_reversed):
    tokens = toklex.lex("a + b")
    edit = tokens.edit()
    steps = [(edit.replace, tokens[:3]), (getattr(edit, second[0]), tokens[second[1]])]
    (first, here), (then, there) = reversed(steps) if is_reversed else steps
    first(here, "x")
    before = edit.text()
    with pytest.raises(ValueError, match=r"at 1:\d.* overlaps the one at 1:\d") as error:
        then(there, "y")
    assert "1:0-1:5" in str(error.value)
    assert edit.text() == before


def test_wrong_arguments():
    tokens = toklex.lex("a")
    with pytest.raises(ValueError, match=r"'b' at 1:1.* another source"):
        tokens.edit().delete(toklex.lex(" b")[1])
    with pytest.raises(TypeError, match="token or a slice"):
        tokens.edit().delete(0)
    with pytest.raises(TypeError, match="must be str"):
        tokens.edit().replace(tokens[0], b"b")
    with pytest.raises(TypeError, match="needs a path"):
        tokens.edit().save()


@pytest.mark.parametrize(
    "data",
    [
        b"\xef\xbb\xbfif a:\r\n\tf'{a=}'\t# \xc3\xa9\r\n",
        b"# coding: l1\r'\xe9', a\r",
        b"a, '\xff', a",
        b"# coding: cp932\n'\xfa\x5c\xed\x40', a, '\x87\x90', a\n",
        b"# coding: nope\n'\xe9', a\n",
    ],
)
def test_only_what_is_named_changes(data):
    assert renamed(data, "none").to_bytes() == data
    assert renamed(data).to_bytes() == data.replace(b"a", b"zz")


@pytest.mark.parametrize("path", REAL_FILES, ids=lambda path: path.name)
def test_no_changes(path):
    edit = toklex.lex_file(path).edit()
    assert (edit.to_bytes(), edit.diff()) == (path.read_bytes(), "")


@pytest.mark.parametrize("text", ["€", "\udce9"])
def test_text_that_the_encoding_cannot_hold(tree, text):
    folder = tree({"a.py": b"# coding: l1\na\n"})
    with pytest.raises(UnicodeEncodeError):
        renamed(toklex.lex_file(folder / "a.py"), new=text).save()
    assert [path.read_bytes() for path in folder.iterdir()] == [b"# coding: l1\na\n"]


@pytest.mark.needs("unix")
def test_save_keeps_the_mode_and_writes_through_a_link(tree):
    folder = tree({"real/é.py": "a\n"})
    (folder / "real/é.py").chmod(0o750)
    (folder / "link.py").symlink_to("real/é.py")
    renamed(toklex.lex_file(folder / "link.py")).save()
    assert (folder / "link.py").is_symlink()
    assert (folder / "real/é.py").read_text() == "zz\n"
    assert stat.S_IMODE((folder / "real/é.py").stat().st_mode) == 0o750


def test_save_to_a_new_file(tree):
    folder = tree({"usual.py": ""})
    renamed("a").save(folder / "new.py")
    assert (folder / "new.py").stat().st_mode == (folder / "usual.py").stat().st_mode
    with pytest.raises(FileNotFoundError, match=r"new\.py"):
        renamed("a").save(folder / "nowhere" / "new.py")


@pytest.mark.parametrize("step", ["fsync", "replace"])
def test_a_failed_save_leaves_the_old_file(tree, monkeypatch, step):
    def fail(*_):
        raise OSError("disk full")

    folder = tree({"a.py": "a\n"})
    monkeypatch.setattr(os, step, fail)
    with pytest.raises(OSError, match="disk full"):
        renamed("a\n").save(folder / "a.py")
    assert [path.read_text() for path in folder.iterdir()] == ["a\n"]


def test_diff():
    assert renamed("b\nb\nb\nb\na").diff("x.py") == (
        "--- a/x.py\n+++ b/x.py\n@@ -2,4 +2,4 @@\n b\n b\n b\n"
        "-a\n\\ No newline at end of file\n+zz\n\\ No newline at end of file\n"
    )


@pytest.mark.needs("git")
def test_git_applies_the_diff(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rng = random.Random(0)
    patch, expected = b"", {}
    for number in range(300):
        lines = rng.choices(["a = 1", "", "if b:", "  'é\f\u2028'"], k=rng.randint(0, 25))
        line_end = rng.choice(["\n", "\r\n", "\r"])
        text = line_end.join(lines) + rng.choice(["", line_end])
        path = tmp_path / (rng.choice(["a", "a b", 'é"']) + f"{number}.py")
        path.write_bytes(text.encode(rng.choice(["utf-8", "utf-8-sig"])))
        tokens = toklex.lex_file(path)
        edit = tokens.edit()
        for token in rng.sample(list(tokens), min(len(tokens), rng.randint(1, 4))):
            change = rng.choice([edit.replace, edit.insert_before, edit.insert_after])
            change(token, rng.choice(["", "x", "\n", "y\r\nz"]))
        patch += edit.diff().encode()
        expected[path] = edit.to_bytes()
    git = ["git", "-c", "core.autocrlf=false", "apply", "--whitespace=nowarn"]
    subprocess.run(git, input=patch, check=True, env={**os.environ, "GIT_DIR": os.devnull})
    assert {path: path.read_bytes() for path in expected} == expected


@pytest.mark.parametrize("row", range(7))
def test_a_line_goes_with_its_indentation_whichever_token_holds_it(row):
    lines = ["def f():\n", "  if a:\n", "    if b:\n", "      c\n", "      d\n", "  e\n", "g\n"]
    tokens = toklex.lex("".join(lines))
    edit = tokens.edit()
    edit.delete(tokens.logical_lines()[row], with_prefix=True)
    assert edit.text() == "".join(lines[:row] + lines[row + 1 :])


def test_a_block_leaves_the_next_rows_indentation():
    tokens = toklex.lex("def f():\n  if a:\n    b\n  c\n")
    edit = tokens.edit()
    edit.delete(tokens[7 : tokens.partner(tokens[11]).index + 1], with_prefix=True)
    assert edit.text() == "def f():\n  c\n"


def test_overlaps_among_many_changes_in_any_order():
    rng = random.Random(0)
    tokens = toklex.lex("a " * 5000)
    edit, expected = tokens.edit(), ["a "] * 5000
    for _ in range(6000):
        first, size = rng.randrange(4998), rng.randint(1, 2)
        if expected[first : first + size] == ["a "] * size:
            edit.replace(tokens[first : first + size], "b")
            expected[first : first + size] = ["b ", ""][:size]
        else:
            with pytest.raises(ValueError, match="overlaps"):
                edit.replace(tokens[first : first + size], "c")
    assert edit.text() == "".join(expected)
