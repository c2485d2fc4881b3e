import ast
import collections
import pickle
import random
import sys
import warnings

import pytest
from support import REAL_FILES, strings

import toklex
from toklex import Role
from tools.checks import compiler, reading
from tools.checks.comparison import has_failed
from tools.inputs import sources

TEXTS = [path.read_text(encoding="utf-8") for path in REAL_FILES]


@pytest.mark.skipif(sys.version_info < (3, 12), reason="`ast` misplaces the nodes in f-strings")
def test_roles_values_and_covering_agree_with_ast():
    counts = collections.Counter()
    for source in *reading.soft_keyword_uses(), sources.with_crlf(TEXTS[0]), TEXTS[2]:
        reading.compare(source, counts)
    assert not has_failed(counts), counts


def test_the_prompt_agrees_with_codeop():
    counts = collections.Counter(inputs=1)
    one_liners = [
        "try: a\nexcept: b\n",
        "if a: b\nelse: c\n",
        "a = '''\n\n'''\n",
        "@a\nclass B: c\n",
    ]
    for statement in compiler.statements(TEXTS[:1]) + one_liners:
        reading.compare_prompt(statement, counts)
    assert counts["prefixes"] > 100
    assert not has_failed(counts), counts


@pytest.mark.parametrize(
    ("source", "role", "expected"),
    [
        ("match(a)\nmatch[a]: int = 1\ntype = case", Role.KEYWORD, ""),
        ("match a:\n  case b: case\ntype A = B\nlazy import c", Role.KEYWORD,
         "match case type lazy import"),
        ("match a", Role.KEYWORD, "match"),
        ("@a.b(c).d\nasync def e(f=g @ h", Role.DECORATOR, "@ a . b"),
        ("from ..a.b import c\nimport d.e as f, g", Role.MODULE, ". . a . b d . e g"),
        ("a.b.if", Role.ATTRIBUTE, "b"),
        ("def a(: $\nclass match", Role.CLASS, "match"),
        ("('a'\n'b')\n'c'\ndef f(): 'd'; 'e'\nclass A: b'f'\nif a: 'g'", Role.DOCSTRING,
         "'a' 'b' 'd'"),
        ("f'{a=!r:>{b[c:]}}{ {d:e} }'", Role.FIELD, "{ = ! r : { } } { }"),
        ("f'{a' + {b}", Role.FIELD, "{"),
        ("a $ None", Role.ERROR, "$"),
    ],
)  # fmt: skip
def test_roles(source, role, expected):
    assert strings(toklex.lex(source).select(role)) == expected.split()


def test_soft_keywords_follow_the_target(version):
    tokens = toklex.lex("match a:\n case b: c\ntype A = B\nlazy import c", version=version)
    since = {"match": 10, "case": 10, "type": 12, "lazy": 15, "import": 8}
    assert strings(tokens.select(Role.KEYWORD)) == [
        w for w in since if since[w] <= int(version[2:])
    ]


def test_the_column_and_the_enum():
    part = toklex.lex("a.b + 1")[2:]
    assert [Role(value) for value in part.roles[:3]] == [Role.ATTRIBUTE, Role.OPERATOR, Role.NUMBER]
    assert strings(part.select(Role.NAME, Role.ATTRIBUTE, toklex.NUMBER)) == ["b", "1"]
    assert (part.roles.readonly, isinstance(Role.NAME, int)) == (True, False)
    assert pickle.loads(pickle.dumps(Role.NAME)) is Role.NAME


def test_values_of_generated_literals():
    rng = random.Random(0)
    escaped = ["\\", "\n", "\r\n", *"q € n 777 08 x4 x41 u00e9 N{DASH} N{BULLET}".split()]
    parts = [*"a'\"{é€\n", "\r\n", *("\\" + each for each in escaped)]
    for _ in range(2000):
        quote, body = rng.choice(sources.QUOTES), "".join(rng.choices(parts, k=rng.randint(0, 4)))
        literal = rng.choice(
            [sources.number(rng), rng.choice(["", "r", "b", "Rb"]) + quote + body + quote]
        )
        token = toklex.lex(literal, version=sys.version_info)[0]
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            try:
                expected = ast.literal_eval(token.string)
            except SyntaxError:
                expected = None
        with warnings.catch_warnings():
            warnings.simplefilter("error")
            assert repr(token.value) == repr(expected), literal


def test_other_values():
    values = [token.value for token in toklex.lex("µ + f'{{\\n{a}' rf'\\n' 'b")]
    assert [value for value in values if value is not None] == ["μ", "{", "\n", "a", "\\n"]
    assert [token.value for token in toklex.lex(r"f'\é\534\{a}'")[1:2]] == ["\\é\u015c\\"]
    assert toklex.lex(r"b'\534n\u00e9'")[0].value == b"\\n\\u00e9"
    assert toklex.lex("f'a'", version="3.11")[0].value is toklex.lex("1" * 4301)[0].value is None
