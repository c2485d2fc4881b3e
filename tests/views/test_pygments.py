import pytest
from hypothesis import given
from hypothesis import strategies as st
from pygments.token import Comment, Keyword, Name, String
from support import REAL_FILES

from toklex.pygments import ToklexLexer
from tools.checks import colours
from tools.inputs import sources


@given(
    st.lists(st.sampled_from([*sources.PIECES, "%s", "a", "“", "rb'", "%a"])).map("".join),
    st.booleans(),
)
def test_no_character_is_lost(text, ipython):
    parts = list(ToklexLexer(ipython=ipython).get_tokens_unprocessed(text))
    assert "".join(part for _, _, part in parts) == text
    assert all(text.startswith(part, start) for start, _, part in parts)


def test_real_code_has_the_usual_colours():
    assert colours.compare(path.read_text(encoding="utf-8") for path in REAL_FILES)[0] > 0.98


@pytest.mark.parametrize(
    ("source", "pair"),
    [
        ('f"{a["b"]}"', (String.Double, '"b"')),
        ("f'{a # b\n}'", (Comment.Single, "# b")),
        ("match(a)", (Name, "match")),
        ("type A = B", (Keyword, "type")),
        ("a.len(len)", (Name.Builtin, "len")),
        ("rb'a'", (String.Affix, "rb")),
        ('def f():\n    Return it as is.\n    """\n', (String.Doc, 'Return it as is.\n    """')),
        ("b = 'a\\n%s'", (String.Escape, "\\n")),
    ],
)
def test_types(source, pair):
    assert pair in ToklexLexer().get_tokens(source)


def test_options_and_filters():
    assert (Name, "match") in ToklexLexer(version="3.9").get_tokens("match a:\n case b: c")
    lexer = ToklexLexer()
    lexer.add_filter("keywordcase", case="upper")
    assert (Keyword, "PASS") in lexer.get_tokens("pass")
