import ast
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import REAL_FILES, strings

import toklex


def test_at():
    tokens = toklex.lex("if a:\r\n  'b\\\nc'  d")
    assert tokens.at(1, 1).string == "if"
    assert tokens.at(1, 6).string == "\r\n"
    assert tokens.at(2, 0).type == toklex.INDENT
    assert tokens.at(3, 0).string == "'b\\\nc'"
    for place in (1, 2), (1, 7), (3, 5), (0, 0), (4, 0), (1, -1), (2**70, 0), (1, 2**70):
        assert tokens.at(*place) is None


@given(st.text("a (\n'#\t$é", max_size=30))
def test_at_offset_finds_the_holder(source):
    tokens = toklex.lex(source)
    for offset in range(-1, len(source) + 2):
        holders = [token for token in tokens if token.offset <= offset < token.end_offset]
        assert tokens.at_offset(offset) == (holders[0] if holders else None)


def test_a_slice_looks_only_in_itself():
    part = toklex.lex("a b c")[1:2]
    assert (part.at_offset(0), part.at_offset(2).string) == (None, "b")
    assert strings(part.select(toklex.NAME)) == ["b"]


def test_select():
    tokens = toklex.lex("f(a) + 1")
    assert strings(tokens.select(toklex.OP)) == ["(", ")", "+"]
    assert strings(tokens.select(toklex.NUMBER, toklex.LPAR)) == ["(", "1"]
    assert tokens.select() == tokens.select(toklex.ENCODING) == []
    with pytest.raises(TypeError, match=r"toklex\.NAME"):
        tokens.select("NAME")


def test_partner():
    tokens = toklex.lex("if a:\n  [f'{b}', (c)]\n")
    pairs = {token.index: other.index for token in tokens if (other := tokens.partner(token))}
    forward = {4: 17, 5: 15, 6: 10, 7: 9, 12: 14}
    assert pairs == forward | {closer: opener for opener, closer in forward.items()}
    with pytest.raises(ValueError, match="another source"):
        tokens.partner(toklex.lex("()")[0])


def test_partner_with_whole_fstrings():
    tokens = toklex.lex("(f'{(a)}')", split_fstrings=False)
    assert tokens.partner(tokens[0]) == tokens[2]


def test_logical_lines():
    source = "# a\nif b:  # c\n\n  d = (1,\n    2); e\nf"
    lines = toklex.lex(source).logical_lines()
    assert [line.text for line in lines] == ["if b:  # c\n", "d = (1,\n    2); e\n", "f"]


@pytest.mark.parametrize("path", REAL_FILES[::2], ids=lambda path: path.name)
def test_covering_matches_get_source_segment(path):
    source = "é = ['😀', é]\n" + path.read_text(encoding="utf-8")
    tokens = toklex.lex(source, version=sys.version_info)
    tree = ast.parse(source)
    in_fstrings = {
        id(n) for f in ast.walk(tree) if isinstance(f, ast.JoinedStr) for n in ast.walk(f)
    }
    nodes = [node for node in ast.walk(tree) if hasattr(node, "end_col_offset")]
    assert len(nodes) > 500
    for node in nodes[:40] + nodes[::7]:
        segment, text = ast.get_source_segment(source, node), tokens.covering(node).text
        assert segment == text or (id(node) in in_fstrings and segment in text)


def test_covering_after_a_bom_and_without_a_position():
    tree = ast.parse("é + b")
    assert toklex.lex("\ufeffé + b").covering(tree.body[0].value.right).text == "b"
    with pytest.raises(ValueError, match="Add has no position"):
        toklex.lex("é + b").covering(tree.body[0].value.op)


@pytest.mark.parametrize(
    ("unit", "codec", "size"), [("utf-8", "utf-8", 1), ("utf-16", "utf-16-le", 2)]
)
@pytest.mark.parametrize("length", [3, 255, 256, 700])
def test_units(unit, codec, size, length):
    line = ("aé€😀\ud800" * 200)[:length]
    tokens = toklex.lex("é\r\n" + line)
    for column in range(len(line) + 1):
        units = len(line[:column].encode(codec, "surrogatepass")) // size
        assert tokens.position(3 + column, unit) == (2, units)
        assert tokens.offset(2, units, unit=unit) == 3 + column


@pytest.mark.parametrize(
    ("method", "arguments", "words"),
    [
        ("offset", (0, 0), "no row 0"),
        ("offset", (3, 0), "no row 3"),
        ("offset", (1, 3), "no column 3"),
        ("offset", (1, -1), "no column -1"),
        ("offset", (1, 1, "utf-16"), "inside a character"),
        ("offset", (1, 0, "bytes"), "unit must be"),
        ("position", (3,), "no offset 3"),
        ("position", (-1,), "no offset -1"),
    ],
)
def test_out_of_range(method, arguments, words):
    with pytest.raises(ValueError, match=words):
        getattr(toklex.lex("😀\n"), method)(*arguments)


@pytest.mark.parametrize(
    "source",
    [
        "f(a,", "[\n# a\n", "'''a", "'a\\", "'a\\\n", "a + \\", "a + \\\n", "if a:",
        "if a:  # b\n\n",
        "def f():\n  for a in b[1:]:", "while lambda: 1:", "match a:", "@a", "f'{a", "f'''{a}",
        "f'{a +\n", b"(\xc3\xa9",
    ],
)  # fmt: skip
def test_incomplete(source):
    assert toklex.is_incomplete(source) is True


@pytest.mark.parametrize(
    "source",
    [
        "", "# a:", "a", "a +", "if a: b", "if a:\n  b", "a:", "lambda:", "if a: b:", "match:",
        "'a", "a \\\nb",
        "('a\n", "(]", "a)", "($", "(0777,", "f'a", "f'{a'", "f'''}", "(\ndef f():", "'''\\x",
        "b'''é", "if a:\nif b:", "  (", "if a:\n    b\n  (", "a \\ ", "('\0',", b"(\xff",
    ],
)  # fmt: skip
def test_not_incomplete(source):
    assert toklex.is_incomplete(source) is False


def test_incomplete_follows_the_target():
    assert not toklex.is_incomplete("f'{a", version="3.11")
