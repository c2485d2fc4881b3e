"""No save or diff may cost a user their work."""

import errno
import os
import subprocess

import pytest
from support import renamed

import toklex


def test_the_file_that_was_read_is_written(tree, monkeypatch):
    folder = tree({"a/setup.py": "a\n", "b/setup.py": "a\n"})
    monkeypatch.chdir(folder / "a")
    edit = renamed(toklex.lex_file(b"setup.py"))
    monkeypatch.chdir(folder / "b")
    edit.save()
    assert [(folder / name / "setup.py").read_text() for name in "ab"] == ["zz\n", "a\n"]


@pytest.mark.parametrize("names_it", [False, True])
def test_another_change_is_not_lost(tree, names_it):
    path = tree({"a.py": "a\n"}) / "a.py"
    edit, before = renamed(toklex.lex_file(path)), path.stat()
    path.write_bytes(b"b\n")
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    with pytest.raises(OSError, match="changed since it was read"):
        edit.save(os.fsencode(path) if names_it else None)
    assert path.read_text() == "b\n"
    path.unlink()
    with pytest.raises(OSError, match="removed since it was read"):
        edit.save()


def test_an_edit_can_be_saved_again_but_does_not_undo_another(tree):
    path = tree({"a.py": "a b\n"}) / "a.py"
    tokens = toklex.lex_file(path)
    edit = renamed(tokens)
    edit.save()
    edit.save()
    edit.replace(tokens[1], "c")
    edit.save()
    with pytest.raises(OSError, match="changed since"):
        renamed(tokens, new="other").save()
    assert path.read_text() == "zz c\n"


def test_an_unchanged_file_is_not_touched(tree):
    path = tree({"a.py": "a\n"}) / "a.py"
    os.utime(path, (1e9, 1e9))
    before = path.stat()
    renamed(toklex.lex_file(path), new="a").save()
    renamed("a\n", "none").save(path)
    assert (path.stat().st_ino, path.stat().st_mtime) == (before.st_ino, 1e9)


@pytest.mark.needs("read-only")
def test_a_read_only_file_is_refused(tree, monkeypatch):
    folder = tree({"a.py": "a\n"})
    folder.chmod(0o777)
    (folder / "a.py").chmod(0o444)
    monkeypatch.chdir(folder)
    edit = renamed("a\n")
    edit.to_bytes()
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    if is_root:
        os.seteuid(65534)
    try:
        with pytest.raises(PermissionError, match=r"a\.py"):
            edit.save("a.py")
    finally:
        if is_root:
            os.seteuid(0)
    assert (folder / "a.py").read_text() == "a\n"


@pytest.mark.needs("xattrs")
def test_extended_attributes_are_kept_where_chown_fails(tree, monkeypatch):
    def refuse(*_):
        raise OSError(errno.EINVAL, "Invalid argument")

    path = tree({"a.py": "a\n"}) / "a.py"
    os.utime(path, (1e9, 1e9))
    try:
        os.setxattr(path, "user.tag", b"mine")
    except OSError:
        pytest.skip("this file system has no extended attributes")
    monkeypatch.setattr(os, "chown", refuse)
    renamed(toklex.lex_file(path)).save()
    assert (path.read_text(), os.getxattr(path, "user.tag")) == ("zz\n", b"mine")
    assert path.stat().st_mtime > 1e9


def with_first_token(source, text):
    tokens = toklex.lex(source)
    edit = tokens.edit()
    edit.replace(tokens[0], text)
    return edit


@pytest.mark.parametrize("is_text", [False, True])
@pytest.mark.parametrize(
    "head", ["#\n#\n# coding: cp1252", "", "# coding: utf-8", "# coding: iso-8859-15"]
)
def test_the_bytes_follow_the_coding_comment(head, is_text):
    source = "# coding: cp1252\nx = 'é€'\n"
    edit = with_first_token(source if is_text else source.encode("cp1252"), head)
    names = {}
    exec(edit.to_bytes(), names)
    assert names["x"] == "é€"
    with pytest.raises(UnicodeError, match="diff cannot"):
        edit.diff()


@pytest.mark.parametrize(
    ("source", "head"),
    [
        ("#\n'€'".encode(), "# coding: latin-1"),
        (b"#\n", "# coding: nope"),
        (b"#\n", "# coding: hex"),
        (b"#\n", "# coding: utf-16"),
        (b"#\n", "\ufeff"),
        (b"\xef\xbb\xbf#\n", "# coding: latin-1"),
        (b"#\n\n'\xe9'", "# coding: latin-1"),
        (b"# coding: latin-1\n", "# é\n# coding: latin-1"),
        ("#\n'\udce9'", "# a"),
    ],
)
def test_bytes_that_would_mean_other_text_are_not_written(tmp_path, source, head):
    with pytest.raises(UnicodeError):
        with_first_token(source, head).save(tmp_path / "a.py")
    assert list(tmp_path.iterdir()) == []


@pytest.mark.needs("git")
@pytest.mark.parametrize(
    ("here", "path", "name"),
    [("link", "{top}/link/pkg/m.py", "pkg/m.py"), ("real/sub", "../pkg/m.py", "../pkg/m.py")],
)
@pytest.mark.needs("symlinks")
def test_a_diff_names_the_right_file(tree, monkeypatch, here, path, name):
    files = ["real/pkg/m.py", "real/m.py", "real/sub/m.py", "real/sub/pkg/m.py"]
    top = tree(dict.fromkeys(files, "a\n"))
    (top / "link").symlink_to("real")
    monkeypatch.chdir(top / here)
    diff = renamed(toklex.lex_file(path.format(top=top))).diff()
    assert diff.startswith(f"--- a/{name}\n")
    git, alone = ["git", "apply", "--unsafe-paths"], {**os.environ, "GIT_DIR": os.devnull}
    subprocess.run(git, input=diff.encode(), check=True, env=alone)
    assert [(top / file).read_text() for file in files] == ["zz\n", "a\n", "a\n", "a\n"]
