import pytest
from support import faults, named, names, strings

import toklex
from tools.oracles.invariants import checked


@pytest.mark.parametrize(
    ("source", "code", "span", "words"),
    [
        ("a $ b", "stray-character", "$", "'$'"),
        ("a = −7", "stray-character", "−", "MINUS SIGN) is not allowed"),
        ("a（b", "stray-character", "（", "did you mean '('"),
        ("a =\xa0\xa01", "stray-character", "\xa0\xa0", "U+00A0 (NO-BREAK SPACE)"),
        ("a\x1b", "stray-character", "\x1b", "ESCAPE"),
        ("if !a: b", "stray-character", "!", "'not'"),
        ("'a\0'", "null-character", "\0", "NULL"),
        ("# \ud800", "lone-surrogate", "\ud800", "U+D800"),
        ("0777", "leading-zero", "0777", "0o"),
        ("1st", "invalid-number", "1st", "cannot start with a digit"),
        ("1__0", "invalid-number", "1__0", "underscore"),
        ("0x", "invalid-number", "0x", "hexadecimal"),
        ("1e+", "invalid-number", "1e+", "digits are missing"),
        ("0b102", "invalid-digit", "0b102", "'2' is not a digit in binary"),
        ("ur'a'", "invalid-prefix", "ur", "'u' and the 'r'"),
        (r"'C:\Users'", "invalid-escape", r"\U", "raw string"),
        (r"'\U00110000'", "invalid-escape", r"\U00110000", "0010FFFF"),
        (r"f'\N{}'", "invalid-escape", r"\N{}", "name"),
        ("b'éé'", "non-ascii-bytes", "é", "ASCII"),
        ("a = 'b\nc", "unclosed-string", "'b", "add '"),
        ("'a\\'\n", "unclosed-string", "'a\\'", "after a backslash"),
        ('"""a\nb', "unclosed-string", '"""a\nb', 'add """'),
        ("f'{a} b\nc", "unclosed-string", "f'{a} b", "f-string"),
        ("f'{a' + 'b'", "unclosed-field", "{", "add '}'"),
        ("t'{a:>3'", "unclosed-field", "{", "t-string"),
        ("f'a}'", "single-brace", "}", "'}}'"),
        ("f'{a:b\nc", "newline-in-format-spec", "\n", "triple quotes"),
        ("f(a,\n", "unclosed-bracket", "(", "add ')'"),
        ("a]", "unmatched-bracket", "]", "no bracket is open"),
        ("(\n]", "mismatched-bracket", "]", "'(' on line 1"),
        ("if a:\n    b\n  c\n  d\n", "bad-dedent", "  ", "no enclosing block"),
        ("if a:\n\tb\n        c\n\td\n", "mixed-tabs", " " * 8, "tabs and spaces"),
        ("a \\ \nb", "bad-continuation", "\\", "delete what follows"),
        ("a \\\n", "unfinished-continuation", "\\", "ends after a backslash"),
        ("a \\", "unfinished-continuation", "\\", "ends after a backslash"),
        ("(" * 500 + "()" * 9 + ")" * 500, "too-many-brackets", "(", "200"),
        ("(" * 200 + "()" * 9 + ")" * 200, "too-many-brackets", "(", "200"),
        ("".join(" " * i + "if a:\n" for i in range(150)), "too-many-indents", " " * 100, "99"),
        ("f'{" * 300 + "a" + "}'" * 300, "too-many-fstrings", "f'", "149"),
        ("f'{a:{b:{c:{d:{e}}}}}'", "too-many-fields", "{", "too deeply"),
        (b"'\xe9' '\xe8'", "undecodable-bytes", "\udce9", "0xE9 is not valid utf-8"),
        (b"# coding: nope\n\xe9", "unknown-encoding", "nope", "'nope'"),
        (b"# coding: hex\n", "unknown-encoding", "hex", "text encoding"),
        (b"\xef\xbb\xbf# coding: latin-1\n", "encoding-conflict", "latin-1", "byte order mark"),
        ("a = (1\n".encode("utf-16"), "utf-16", "\udcff\udcfe", "looks like UTF-16"),
        ("a = 1\n".encode("utf-16-be"), "utf-16", "\0a", "looks like UTF-16"),
        ("a = 1\n".encode("utf-32"), "utf-16", "\udcff\udcfe", "looks like UTF-32"),
    ],
    ids=lambda value: ascii(value)[:20],
)
def test_one_mistake_gives_one_diagnostic(source, code, span, words):
    assert faults(source) == [(code, span)]
    assert words in checked(source).diagnostics[0].message


@pytest.mark.parametrize(
    ("source", "code"),
    [
        ("f'{a'", "unclosed-field"),
        ("f'a}'", "single-brace"),
        ("f'{a(]}'", "mismatched-bracket"),
        ("f'{\"\\n\"}'", "unsupported-in-field"),
        ("f'''{a # b\n}'''", "unsupported-in-field"),
        ("f'{a:{b:{c}}}'", "too-many-fields"),
    ],
)
def test_faults_inside_an_fstring_that_is_one_token(source, code):
    tokens = toklex.lex(source, version="3.11")
    assert (tokens[0].string, [fault.code for fault in tokens.diagnostics]) == (source, [code])


def test_every_fault_is_reported_in_order():
    source = "a = (1,\nb = 'c\ndef f():\n    $\n  return 0x]\n"
    assert [code for code, _ in faults(source)] == [
        "unclosed-bracket", "unclosed-string", "stray-character", "bad-dedent", "invalid-number",
        "unmatched-bracket",
    ]  # fmt: skip


def test_a_slice_has_its_own_diagnostics():
    first, second = toklex.lex("a $\nb\n").logical_lines()
    assert (len(first.diagnostics), second.diagnostics) == (1, ())


def test_a_stray_leaves_its_neighbours_alone():
    assert named(toklex.lex("a€b"))[:3] == [("NAME", "a"), ("ERRORTOKEN", "€"), ("NAME", "b")]


def test_a_malformed_number_is_one_token():
    assert strings(toklex.lex("0b12x+1"))[:3] == ["0b12x", "+", "1"]


def test_an_unclosed_string_closes_the_brackets_that_it_swallows():
    assert names(toklex.lex("f('a)\nb\n")) == "NAME OP STRING NEWLINE NAME NEWLINE ENDMARKER"


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("f'{b' + 1\n", ["f'", "{", "b", "'", "+", "1", "\n", ""]),
        ("f'{(a\nb\n", ["f'", "{", "(", "a", "", "\n", "b", "\n", ""]),
        ("[f'{a', 'b']\n", ["[", "f'", "{", "a", "'", ",", "'b'", "]", "\n", ""]),
        ("f'''{a\nit's'''\n", ["f'''", "{", "a", "\nit's", "'''", "\n", ""]),
    ],
)
def test_an_unclosed_field_ends_at_its_quote_or_line(source, expected):
    assert strings(toklex.lex(source)) == expected
    assert [code for code, _ in faults(source)] == ["unclosed-field"]


@pytest.mark.parametrize("start", ["def", "class", "return", "import", "try", "async def"])
def test_a_statement_keyword_ends_an_unclosed_bracket(start):
    tokens = toklex.lex(f"if a:\n  f(b  # c\n\n{start} d\n")
    assert names(tokens[8:13]) == "COMMENT NEWLINE NL DEDENT NAME"


@pytest.mark.parametrize("start", ["if", "else", "for", "from", "async for", "classes", "class="])
def test_other_words_do_not(start):
    assert faults(f"f(b\n{start} d)\n") == []


def test_a_wrong_closer():
    closes_outer = toklex.lex("[f(a]\nb\n")
    assert closes_outer.partner(closes_outer[4]) == closes_outer[0]
    assert closes_outer.partner(closes_outer[2]) is None
    unpaired = toklex.lex("f(a])\n")
    assert unpaired.partner(unpaired[3]) is None
    assert unpaired.partner(unpaired[4]) == unpaired[1]


@pytest.mark.parametrize(
    "shifted", ["  def f():\n    a\n", "def f():\n    a\n   b\n    c\n"], ids=["header", "body"]
)
def test_a_shifted_line_leaves_the_blocks_as_they_were(shifted):
    clean = shifted.lstrip().replace("\n   b", "\n    b")
    faulty, expected = (toklex.lex(f"if a:\n    b\n{text}d\n") for text in (shifted, clean))
    assert names(faulty) == names(expected)
    assert len(faulty.diagnostics) == 1
