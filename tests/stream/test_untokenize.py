import enum

import pytest
from support import REAL_FILES, named, stream

import toklex
from toklex import DEDENT, ENCODING, ENDMARKER, INDENT, NAME, NEWLINE, OP, STRING


def test_positions_give_the_spacing():
    source = "while  a:\n    b\t= 1   # c\n"
    assert toklex.untokenize(stream(source)) == source.replace("\t", " ")
    kept = [token for token in stream(source) if token.string != "="]
    assert toklex.untokenize(kept) == "while  a:\n    b   1   # c\n"


def test_two_tuples_are_spaced_loosely():
    pairs = [token[:2] for token in stream("if a:\n  b(1, 'c')\n")]
    assert toklex.untokenize(pairs) == "if a :\n  b (1 ,'c')\n"


@pytest.mark.parametrize(("version", "text"), [("3.11", "'a' 'b'"), ("3.12", "'a'  'b'")])
def test_strings_are_kept_apart(version, text):
    assert toklex.untokenize([(STRING, "'a'"), (STRING, "'b'")], version=version) == text


def test_encoding_gives_bytes():
    data = b"# coding: latin-1\n'\xe9'\n"
    assert toklex.untokenize(stream(data)) == data
    assert toklex.untokenize([(NAME, "é"), (ENCODING, "latin-1")]) == b"\xe9 "


def test_the_first_two_tuple_makes_the_rest_loose():
    a, plus, b, *_ = stream("a  +  b")
    assert toklex.untokenize([a, plus[:2], b]) == "a+b "


def test_endmarker_stops_only_five_tuples():
    tokens = list(stream("a\n"))
    assert toklex.untokenize([*tokens, "not a token"]) == "a\n"
    assert toklex.untokenize([(ENDMARKER, ""), (NAME, "a")]) == "a "


def test_tokens_may_be_any_sequences_with_made_up_types():
    class Word(str, enum.Enum):
        INDENTED = "  "

    assert toklex.untokenize([[NAME, "a", [1, 2], [1, 3], ""]]) == "  a"
    assert toklex.untokenize([(-1, "a"), (None, "b"), (999, "c", "extra")]) == "abc"
    assert toklex.untokenize([(NEWLINE, "\n"), (INDENT, Word.INDENTED), (OP, "+")]) == "\n  +"


def test_a_slice_of_tokens_keeps_its_column():
    tokens = list(stream("if a:\n    b = 1\n"))
    assert toklex.untokenize(tokens[5:8], version="3.11") == "\\\n    b = 1"


@pytest.mark.parametrize(
    ("tokens", "error"),
    [
        ([(NAME, "a", (2, 0), (2, 1), ""), (NAME, "b", (1, 0), (1, 1), "")], ValueError),
        ([(DEDENT, "")], IndexError),
        ([(NAME,)], ValueError),
        ([(NAME, "a", (1, 0))], ValueError),
        ([(NAME, None)], TypeError),
        ([(NAME, "a", None, None, "")], TypeError),
        ([None], TypeError),
    ],
)
def test_bad_tokens(tokens, error):
    with pytest.raises(error):
        toklex.untokenize(tokens)


@pytest.mark.parametrize("path", REAL_FILES, ids=lambda path: path.name)
def test_real_files_come_back(path):
    tokens = list(stream(path.read_bytes()))
    for given in tokens, [token[:2] for token in tokens]:
        assert named(stream(toklex.untokenize(given))) == named(tokens)
