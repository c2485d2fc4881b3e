import collections.abc
import copy
import gc
import pickle
import token
import tokenize
import tracemalloc
import warnings
import weakref

import pytest
from support import named, names, stream, strings

import toklex
from toklex._language import dialects
from tools.inputs.shapes import stream_lines
from tools.oracles.observe import Reader


def test_nothing_is_read_until_asked_for(version):
    reader = Reader(["a = 1\n", "b\n", "c\n"], "")
    tokens = toklex.generate_tokens(reader, version=version)
    assert reader.calls == 0
    assert [(next(tokens).string, reader.calls) for _ in range(5)] == [
        ("a", 1), ("=", 1), ("1", 1), ("\n", 1), ("b", 2),
    ]  # fmt: skip


def test_tokens_of_a_line_share_it(version):
    *tokens, _ = stream("total = a + b\n", version)
    assert len({id(token.line) for token in tokens}) == 1


def test_memory_does_not_grow_with_the_source():
    tracemalloc.start()
    count = sum(1 for _ in toklex.generate_tokens(stream_lines(3_000_000).__next__))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert count == 3000 * 5 + 1
    assert peak < 200_000


def test_a_line_of_more_tokens_than_one_stretch():
    assert strings(stream("a," * 70_000 + "\n")) == ["a", ","] * 70_000 + ["\n", ""]


def test_tokens_before_a_fault_come_first(version):
    seen = []
    with pytest.raises(tokenize.TokenError, match="EOF in multi-line statement"):
        seen.extend(token.string for token in stream("a = [1,\n", version))
    assert seen == ["a", "=", "[", "1", ",", "\n"]


def test_it_behaves_as_a_generator():
    tokens = stream("a b\n")
    assert isinstance(tokens, collections.abc.Generator)
    assert next(tokens).string == "a"
    tokens.close()
    assert list(tokens) == []

    tokens = stream("'''")
    with pytest.raises(toklex.TokenError):
        next(tokens)
    assert list(tokens) == []


def test_the_behaviour_of_3_11():
    assert named(stream("a $", "3.11"))[1:3] == [("ERRORTOKEN", " "), ("ERRORTOKEN", "$")]
    with pytest.raises(toklex.TokenError) as string:
        list(stream("\nb = '''\n", "3.11"))
    assert string.value.args == ("EOF in multi-line string", (2, 4))
    with pytest.raises(toklex.TokenError) as statement:
        list(stream("[\n\n", "3.11"))
    assert statement.value.args == ("EOF in multi-line statement", (3, 0))
    with pytest.raises(IndentationError) as dedent:
        list(stream("if a:\n    b\n  c\n", "3.11"))
    assert (dedent.value.filename, dedent.value.lineno) == ("<tokenize>", 3)
    with pytest.raises(SyntaxError, match="unknown encoding: nope"):
        stream(b"# coding: nope\n", "3.11")
    assert names(stream("# coding: nope\n", "3.11")) == "COMMENT NL ENDMARKER"


def test_a_readers_syntax_error_is_converted_from_3_12():
    def readline():
        raise SyntaxError("mine")

    with pytest.raises(SyntaxError):
        next(toklex.generate_tokens(readline, version="3.11"))
    with pytest.raises(toklex.TokenError) as error:
        next(toklex.generate_tokens(readline, version="3.12"))
    assert error.value.args == ("mine", (None, None))


def test_an_escaped_brace_as_an_error():
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        with pytest.raises(toklex.TokenError) as error:
            list(stream('\nx=f"a\\{a}"', "3.12"))
    assert error.value.args == ("invalid escape sequence '\\{'", (2, 7))


@pytest.mark.parametrize("given", ["3.12", (3, 12), (3, 12, 4, "final", 0)])
def test_ways_to_name_a_version(given):
    assert names(stream("f''", given)).startswith("FSTRING_START")


@pytest.mark.parametrize("given", [3.1, 3.12, "2.7", "3.7", (3,), ("3", "12"), "", [3, 12], 312])
@pytest.mark.parametrize(
    "name", ["generate_tokens", "tokenize", "untokenize", "detect_encoding", "open", "lex"]
)
def test_other_versions_are_refused_at_the_call(name, given):
    with pytest.raises(ValueError, match=r"3\.8, 3\.9.*3\.15"):
        getattr(toklex, name)("", version=given)


def test_a_dialect_is_frozen():
    with pytest.raises(AttributeError):
        dialects.NEWEST.has_tstrings = False
    with pytest.raises(TypeError, match="has_tsrings"):
        dialects.NEWEST.but(has_tsrings=False)


def test_type_numbers_are_the_hosts():
    assert {name: getattr(toklex, name) for name in token.tok_name.values()} == {
        name: number for number, name in token.tok_name.items()
    }
    assert toklex.EXACT_TOKEN_TYPES.items() >= token.EXACT_TOKEN_TYPES.items()
    assert toklex.tok_name[toklex.TSTRING_END] == "TSTRING_END"
    assert toklex.tok_name is not token.tok_name
    assert ("TSTRING_END" in token.tok_name.values()) == hasattr(token, "TSTRING_END")


def test_other_names_fall_through():
    assert toklex.Name is tokenize.Name
    assert toklex.TokenError is tokenize.TokenError
    assert not hasattr(toklex, "nothing")
    imported = {}
    exec("from toklex import *", imported)
    assert imported.keys() >= {*tokenize.__all__, "lex"}
    assert ("open" in imported) == ("open" in tokenize.__all__)


def test_tokens_are_like_the_standard_ones():
    for ours in stream("f(a)\n" * 3):  # some of these are recycled objects
        standard = tokenize.TokenInfo(*copy.deepcopy(tuple(ours)))
        assert isinstance(ours, tokenize.TokenInfo)
        assert (ours, hash(ours), repr(ours)) == (standard, hash(standard), repr(standard))
        assert hash(ours.start) == hash((ours.start[0], ours.start[1]))
        assert ours.exact_type == standard.exact_type
        assert ours == copy.copy(ours) == pickle.loads(pickle.dumps(ours))
        assert type(ours._replace(string="x")) is toklex.TokenInfo
        del standard


def test_types_that_the_host_may_lack():
    tokens = list(stream("t'{a!r}'", "3.14"))
    assert "(TSTRING_START)" in repr(tokens[0])
    assert tokens[3].exact_type == toklex.EXCLAMATION


def test_what_a_caller_keeps_never_changes():
    source = "a = b + c\n" * 5
    expected = list(stream(source))
    assert [token.start for token in stream(source)] == [token.start for token in expected]
    assert [token.end for token in stream(source)] == [token.end for token in expected]
    assert [t for i, t in enumerate(stream(source)) if i % 3 == 0] == expected[::3]


def test_an_attribute_stays_on_its_own_token():
    for each in stream("a b c d e f\n"):
        assert not hasattr(each, "mark")
        each.mark = 1


def test_a_cycle_through_a_token_is_collected():
    class Node:
        pass

    node = Node()
    node.token = next(stream("a\n"))
    node.token.node = node
    watch = weakref.ref(node)
    del node
    list(stream("b c d\n"))
    gc.collect()
    assert watch() is None


@pytest.mark.parametrize(
    ("data", "encoding", "reads"),
    [
        (b"a\nb\n", "utf-8", 1),
        (b"# coding: latin-1\na\n", "iso-8859-1", 1),
        (b"#!python\n# coding: cp1252\na\n", "cp1252", 2),
        (b"#\n#\n# coding: cp1252\n", "utf-8", 2),
    ],
)
def test_detection_reads_at_most_two_lines(data, encoding, reads):
    lines = data.splitlines(keepends=True)
    reader = Reader(lines, b"")
    assert toklex.detect_encoding(reader) == (encoding, lines[:reads])
    assert reader.calls == reads


def test_open(tree):
    folder = tree({"é.py": b"# coding: latin-1\r\n'\xe9'\r\n", "bad.py": b"# coding: nope\n"})
    with toklex.open(folder / "é.py") as file:
        assert (file.encoding, file.mode) == ("iso-8859-1", "r")
        assert file.read() == "# coding: latin-1\n'é'\n"
    with pytest.raises(SyntaxError, match=r"unknown encoding for .*bad\.py.*: nope"):
        toklex.open(folder / "bad.py")


def test_bytearray_lines_are_taken_up_to_3_11():
    lines = [bytearray(b"a\n"), bytearray(b"b\n")]
    assert "b" in strings(toklex.tokenize(Reader(lines, b""), version="3.11"))
    with pytest.raises(TypeError):
        list(toklex.tokenize(Reader(lines, b""), version="3.12"))
