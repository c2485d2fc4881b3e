import ast

import pytest
from hypothesis import given
from hypothesis import strategies as st

import toklex
from toklex import Role

SOURCES = st.lists(st.sampled_from([*"a (,)\n#'é😀\r", "\n" * 40, "if a:\n "])).map("".join)


@given(SOURCES, st.integers(0, 5), st.integers(0, 90))
def test_neighbours_and_lines_in_any_slice(source, first, stop):
    part = toklex.lex(source)[first:stop]
    code = [token for token in part if token.role not in (Role.LAYOUT, Role.COMMENT)]
    lines = part.logical_lines()
    for token in part:
        assert part.next_code(token) == next((t for t in code if t.index > token.index), None)
        assert part.previous_code(token) == next(
            (t for t in code[::-1] if t.index < token.index), None
        )
        assert part.logical_line(token) == next((line for line in lines if token in line), None)


@given(
    SOURCES,
    st.sampled_from([("char", "utf-32-le", 4), ("utf-8", "utf-8", 1), ("utf-16", "utf-16-le", 2)]),
)
def test_positions(source, unit):
    name, codec, size = unit

    def position(row_and_column, offset):
        row, column = row_and_column
        return row, len(source[offset - column : offset].encode(codec)) // size

    part = toklex.lex(source)[1:]
    expected = [(*position(t.start, t.offset), *position(t.end, t.end_offset)) for t in part]
    assert list(zip(*part.positions(name), strict=True)) == expected


@pytest.mark.parametrize(
    ("source", "items"),
    [
        ("(a, (b, c),  # d\n e=1,)", ["a", "(b, c)", "e=1"]),
        ("(lambda a, b: c, f'{d, e}')", ["lambda a, b: c", "f'{d, e}'"]),
        ("[a for a, b in c]", ["a for a, b in c"]),
        ("(\n)", []),
        ("(a, b\ndef f(): c, d", ["a", "b"]),
    ],
)
def test_items(source, items):
    tokens = toklex.lex(source)
    assert [item.text for item in tokens.items(tokens[0])] == items
    with pytest.raises(ValueError, match="opening bracket"):
        tokens.items(tokens[-1])


def test_a_slices_ends_and_the_line_end():
    tokens = toklex.lex("a = '''\r\nb'''\n")
    assert (tokens[1:3].start, tokens[1:3].end, tokens[1:1].end) == ((1, 2), (2, 4), (1, 2))
    assert [toklex.lex(s).newline for s in (tokens.source, "a\rb\n", "a")] == ["\r\n", "\r", "\n"]


def test_a_cursor():
    tokens = toklex.lex("é😀 b\r\nc")
    assert [tokens.at(1, column, "utf-16", "left").string for column in (1, 2, 3, 5)] == [*"é😀😀b"]
    assert tokens.at(1, 0, side="left") is tokens.at(2, 2, side="left") is tokens.at(2, 1) is None
    places = (1, 99), (1, 2), (1, -1), (0, 5), (9, 0), (2, 2**70)
    assert [tokens.offset(*place, "utf-16", clamp=True) for place in places] == [4, 1, 0, 0, 7, 7]


def test_covering_with_parentheses_and_decorators():
    source = "@(a)\ndef f(*, b): g((b)), h(i)\n"
    tokens, (function,) = toklex.lex(source), ast.parse(source).body
    arguments = [call.args[0] for call in function.body[0].value.elts]
    assert [tokens.covering(node, parentheses=True).text for node in arguments] == ["(b)", "i"]
    assert tokens.covering(function, decorators=True).text == source.strip()
    assert tokens.covering(function.args).text == "*, b"


def test_covering_a_node_whose_position_was_set_in_another_order():
    tokens = toklex.lex("a\nb + é + c\n")
    node = ast.Name(end_col_offset=6, lineno=2, end_lineno=2, col_offset=0, id="b")
    assert tokens.covering(node).text == "b + é"
    node.parent, node.end_col_offset = None, 1
    assert tokens.covering(node).text == "b"
    node.end_col_offset = 5
    with pytest.raises(ValueError, match="inside a character"):
        tokens.covering(node)


def test_covering_a_node_of_another_source():
    (function,) = ast.parse("@a\ndef f(): b").body
    with pytest.raises(ValueError, match="not from this source"):
        toklex.lex("aa\ndef f(): b").covering(function, decorators=True)
