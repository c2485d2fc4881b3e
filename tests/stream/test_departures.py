"""One test for each place where toklex means to differ from `tokenize`."""

import io
import itertools

import pytest
from support import named, names, stream, strings

import toklex


def error_of(source, version):
    with pytest.raises(toklex.TokenError) as error:
        list(stream(source, version))
    return error.value.args


def test_nul_after_an_indented_line_is_a_token_error():
    assert error_of("if a:\n  b\n  c\0\n", "3.12") == (
        "source code cannot contain null bytes", (3, 0),
    )  # fmt: skip


def test_a_debug_field_over_two_lines():
    tokens = stream('f"{a!=b=\n}" + some_long_name', "3.12")
    assert " ".join(strings(tokens)[:10]) == 'f" { a != b = \n } " +'


def test_a_cancelled_field_at_the_end_of_input():
    assert names(stream(' f"a{=b)\n', "3.15")).endswith("OP NEWLINE DEDENT ENDMARKER")


def test_no_column_is_negative():
    tokens = list(stream('f"{a)\n  b\n', "3.13"))
    assert tokens[5][1:4] == ("  ", (2, 0), (2, 2))
    indent = list(toklex.generate_tokens(iter(["😀\n a\n"]).__next__, version="3.13"))[2]
    assert (indent.start, indent.end) == ((1, 0), (1, 3))


def test_surrogates_are_text(version):
    assert named(stream("'\ud800'", version))[0] == ("STRING", "'\ud800'")


def test_a_lone_cr_ends_a_line_inside_the_readers_row(version):
    source = "\rif é:\r  b # c\r"
    tokens = list(stream(source, version))
    assert names(tokens) == "NL NAME NAME OP NEWLINE INDENT NAME COMMENT NEWLINE DEDENT ENDMARKER"
    assert tokens[5][1:] == ("  ", (1, 7), (1, 9), source)
    assert tokens[8][1:] == ("\r", (1, 14), (1, 15), source)
    assert tokens[-1].start == (2, 0)
    assert toklex.untokenize(tokens, version=version) == source


@pytest.mark.parametrize("string", ['"""a\rb"""', "'a\rb'", "'a\\\r'"])
def test_a_lone_cr_in_a_string_is_text(version, string):
    tokens = list(stream(f"x = {string}\ny\n", version))
    assert tokens[2][1:4] == (string, (1, 4), (1, 4 + len(string)))
    assert tokens[4][1:3] == ("y", (2, 0))


def test_tokenize_rt_keeps_any_mix_of_line_ends(monkeypatch):
    tokenize_rt = pytest.importorskip("tokenize_rt")
    monkeypatch.setattr("tokenize.generate_tokens", toklex.generate_tokens)
    lines = ["if a: # b", "  c = ('''d", "e''', f'''{g}", "''',", ") \\", " + 1", "h"]
    for ends in itertools.product(["\n", "\r", "\r\n"], repeat=len(lines)):
        source = "".join(map(str.__add__, lines, ends))
        assert tokenize_rt.tokens_to_src(tokenize_rt.src_to_tokens(source)) == source


def test_a_lone_cr_ends_a_line_for_detection(version):
    data = b"\r# coding: latin-1\r'\xe9'\r"
    encoding, lines = toklex.detect_encoding(io.BytesIO(data).readline, version=version)
    assert (encoding, lines) == ("iso-8859-1", [data])
    assert "'é'" in strings(stream(data, version))
    assert next(stream(b"#\r#\r# coding: latin-1\r", version)).string == "utf-8"


def test_bad_bytes_are_never_replaced(version):
    seen = []
    with pytest.raises(UnicodeDecodeError):
        seen.extend(token.string for token in stream(b"a\n'\xff'\n", version))
    assert seen == ["utf-8", "a", "\n"]


def test_idna_is_a_codec_like_any_other(version):
    assert strings(stream(b"# coding: idna\na\n", version))[3] == "a"


def test_error_columns_lie_in_their_row():
    assert error_of("aaaa \\\n é \\b\n", "3.14")[1] == (2, 6)
    assert error_of("aaaa \\\n é \\\n", "3.14")[1] == (2, 5)


def test_no_state_leaks_between_strings():
    assert ("STRING", "'''c\nd\ne'''") in named(stream("'a\\\nb\n'''c\nd\ne'''\n", "3.11"))


def test_the_final_newline_is_there():
    assert names(stream("'''a\n#b'''", "3.11")) == "STRING NEWLINE ENDMARKER"


@pytest.mark.parametrize("name", ["हिन्दी", "a·b", "℘", "e\u0301"])
def test_an_identifier_is_one_name(version, name):
    assert named(stream(f"x = {name}\n", version))[2] == ("NAME", name)


@pytest.mark.parametrize(
    "source",
    [
        "# a",
        'rf"\\\\N{{a}}"\n',
        'rf"\\N{{a}}"\n',
        't"" ""\n',
        "\fa\n",
        "if a:\n\tb\n\f\tc\n",
        "if a:\n  \\\n    b\n  c\n",
        "  a\n",
        "from . . . import a\n",
        "a = * *b < = 1 .real . 5\n",
    ],
)
def test_untokenize_gives_the_same_tokens_again(version, source):
    tokens = list(stream(source, version))
    for given in tokens, [token[:2] for token in tokens]:
        assert named(stream(toklex.untokenize(given, version=version), version)) == named(tokens)


@pytest.mark.parametrize("source", ["a \t\\\n+ b\n", "a  \n\\\nb\n"])
def test_blanks_before_a_backslash_are_not_moved(source):
    assert toklex.untokenize(stream(source, "3.14"), version="3.14") == source


def test_a_token_needs_no_line():
    tokens = [token._replace(line=None) for token in stream("a \\\nb\n", "3.14")]
    assert toklex.untokenize(tokens, version="3.14") == "a\\\nb\n"


@pytest.mark.parametrize("source", ['f"{a=}"', 'f"{a+1=!r:>{w}}"', 'f"{ {a}}{a if b else c}"'])
def test_loose_mode_adds_no_space_in_a_field(source):
    assert toklex.untokenize(token[:2] for token in stream(source, "3.14")) == source


def test_lone_quotes_are_not_scanned_again_and_again():
    # The reference takes minutes over this.
    assert sum(1 for _ in stream("'" + "\\'" * 100_000 + "\n", "3.11")) == 200_003


def test_a_reader_of_the_wrong_type(version):
    with pytest.raises(TypeError, match=r"binary mode.*generate_tokens"):
        list(toklex.tokenize(io.StringIO("a\n").readline, version=version))
    with pytest.raises(TypeError, match=r"text mode.*tokenize\(\)"):
        list(toklex.generate_tokens(io.BytesIO(b"").readline, version=version))
