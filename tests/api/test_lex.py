import collections.abc
import random
import re
import tracemalloc
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import REAL_FILES, named, names, stream, strings

import toklex
from tools.inputs import sources
from tools.inputs.shapes import SHAPES
from tools.oracles.invariants import checked
from tools.oracles.references import TARGETS

PIECES = st.lists(st.sampled_from([*sources.PIECES, "def ", "a", "t'"])).map("".join)
VERSIONS = st.sampled_from(TARGETS)


@given(st.text(st.characters()) | PIECES, VERSIONS, st.booleans(), st.booleans())
def test_any_text(source, version, split, ipython):
    checked(source, version=version, split_fstrings=split, ipython=ipython)


@given(st.sampled_from(["", *sources.COOKIES, "utf-7", "idna", "utf-16"]), st.binary(), VERSIONS)
def test_any_bytes(cookie, data, version):
    checked(f"# coding: {cookie}\n".encode() * bool(cookie) + data, version=version)


def test_generated_code(version):
    rng = random.Random(version)
    for _ in range(400):
        checked(sources.generated(rng) + sources.generated(rng), version=version)


@pytest.mark.parametrize("name", SHAPES)
def test_awkward_shapes(name):
    for version in "3.11", "3.15":
        checked(SHAPES[name](6000), version=version)


SAVED_AS = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "tabs": lambda text: re.sub(r"(?m)^( {4})+", lambda m: "\t" * (len(m[0]) // 4), text).encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "latin-1": lambda text: text.replace("utf-8", "latin-1", 1).encode("latin-1", "replace"),
    "shift-jis": lambda text: text.replace("utf-8", "shift_jis", 1).encode("shift_jis", "replace"),
    "no final newline": lambda text: text.rstrip().encode(),
}


@pytest.mark.parametrize("form", SAVED_AS)
def test_a_real_file_as_people_save_it(form):
    text = "# coding: utf-8\n'é ソ表'\n" + REAL_FILES[0].read_text(encoding="utf-8")
    tokens = checked(SAVED_AS[form](text))
    assert tokens.diagnostics == ()
    assert [(t.type, t.start[0]) for t in tokens[:-4]] == [
        (t.type, t.start[0]) for t in toklex.lex(text)[:-4]
    ]
    assert tokens[2].string == {"latin-1": "'é ??'", "shift-jis": "'? ソ表'"}.get(form, "'é ソ表'")


def test_tokens_have_the_streams_fields():
    source = "if a:\n  b = '''x\ny''' + f'''{c!r}\n'''  # d\n\ne\n"
    fields = "type", "exact_type", "string", "start", "end", "line"
    ours, streamed = (
        [[getattr(token, field) for field in fields] for token in tokens]
        for tokens in (toklex.lex(source), stream(source, "3.15"))
    )
    assert ours == streamed


def test_it_is_a_sequence():
    tokens = toklex.lex("a + b\n")
    assert isinstance(tokens, collections.abc.Sequence)
    assert (len(tokens), tokens[-1].type, tokens[2].index) == (5, toklex.ENDMARKER, 2)
    assert strings(reversed(tokens[:3])) == ["b", "+", "a"]
    assert tokens.__getitem__(0) == tokens[0]
    part = tokens[1:][:2]
    assert (part.text, part[0].index, part.index(tokens[2])) == ("+ b", 1, 1)
    assert (tokens[1] in part, tokens[0] in part, part.count(tokens[1])) == (True, False, 1)
    assert len(tokens[3:1]) == len(tokens[9:]) == 0
    assert {tokens[0], tokens[0], tokens[2]} == {tokens[2], tokens[0]}
    for bad, error in (5, IndexError), (-6, IndexError), (2**70, IndexError), ("a", TypeError):
        with pytest.raises(error):
            tokens[bad]


def test_whole_fstrings():
    source = 'a = f"<{f"{b}"}>" t"c"\n'
    whole = toklex.lex(source, split_fstrings=False)
    assert named(whole)[2:4] == [("STRING", 'f"<{f"{b}"}>"'), ("STRING", 't"c"')]
    assert names(toklex.lex('f"{"a"}"', version="3.11")).startswith("STRING NAME STRING")


def test_the_default_target_is_the_newest():
    assert names(toklex.lex("t''")).startswith("TSTRING_START")


def test_buffers():
    tokens = toklex.lex("ab = 1\n")
    buffers = tokens.types, tokens.offsets, tokens.end_offsets
    assert list(tokens[1:3].offsets) == [3, 5]
    del tokens
    assert [list(buffer) for buffer in buffers] == [
        [toklex.NAME, toklex.OP, toklex.NUMBER, toklex.NEWLINE, toklex.ENDMARKER],
        [0, 3, 5, 6, 7],
        [2, 4, 6, 7, 7],
    ]
    assert all(buffer.readonly for buffer in buffers)


def test_numpy_copies_nothing():
    numpy = pytest.importorskip("numpy")
    tokens = toklex.lex("a = 1\n")
    assert numpy.shares_memory(numpy.asarray(tokens.types), numpy.asarray(tokens.types))
    assert numpy.shares_memory(numpy.asarray(tokens.offsets), numpy.asarray(tokens[1:].offsets))


def test_at_most_16_bytes_a_token():
    text = REAL_FILES[1].read_text(encoding="utf-8")
    toklex.lex("")
    tracemalloc.start()
    tokens = toklex.lex(text)
    assert (tokens.types[0], tokens[-1].start) == (tokens[0].type, (text.count("\n") + 1, 0))
    held = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert held <= 16 * len(tokens)


def test_lex_file(tree):
    path = tree({"é.py": b"\xef\xbb\xbfa\r\n"}) / "é.py"
    tokens = toklex.lex_file(path)
    assert (tokens.source, tokens.encoding) == ("a\r\n", "utf-8-sig")
    assert tokens.to_bytes() == path.read_bytes()
    with pytest.raises(FileNotFoundError):
        toklex.lex_file(path.with_name("none.py"))


def test_text_is_encoded_as_it_declares():
    assert toklex.lex("# coding: latin-1\n'é'").to_bytes() == b"# coding: latin-1\n'\xe9'"
    assert toklex.lex("\ufeff'é'").to_bytes() == "'é'".encode("utf-8-sig")


@pytest.mark.needs("64-bits")
def test_a_huge_source_is_refused_at_once(tmp_path):
    with open(tmp_path / "huge.py", "wb") as file:
        file.truncate(2**31)
    with pytest.raises(ValueError, match="2 GiB"):
        toklex.lex_file(tmp_path / "huge.py")
    with pytest.raises(ValueError, match="2 GiB"):
        toklex.lex(bytes(2**31))


def test_wrong_arguments():
    with pytest.raises(TypeError, match="lex_file"):
        toklex.lex(Path("a.py"))
    with pytest.raises(TypeError, match="str or bytes"):
        toklex.lex(None)
    assert strings(toklex.lex(type("Text", (str,), {})("a")))[0] == "a"
    assert strings(toklex.lex(bytearray(b"a")))[0] == "a"


def test_reprs():
    tokens = toklex.lex("print('a)\n")
    assert repr(tokens) == """<Tokens "print('a)\\n": 5 tokens, 1 diagnostic>"""
    assert repr(tokens[1]) == "<Token LPAR '(' at 1:5>"
    assert repr(tokens.diagnostics[0]).startswith("<Diagnostic unclosed-string at 1:6: this")
    long = toklex.lex("'" + "a" * 10_000 + "'")
    assert max(len(repr(long)), len(repr(long[0]))) < 80
