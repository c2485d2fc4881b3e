"""Compares roles, values, `covering` and `is_incomplete` with the host's `ast` and `codeop`."""

import argparse
import ast
import codeop
import collections
import keyword
import random
import re
import sys
import sysconfig
import textwrap
import warnings
from pathlib import Path

import toklex
from toklex import Role
from tools.checks.comparison import has_failed
from tools.inputs import sources

HOST = sys.version_info[:2]
DOCUMENTED = (ast.Module, ast.ClassDef, ast.FunctionDef, ast.AsyncFunctionDef)
FIELDS = (ast.FormattedValue, getattr(ast, "Interpolation", ast.FormattedValue))
PLAIN = {"STRING": Role.STRING, "NUMBER": Role.NUMBER, "COMMENT": Role.COMMENT, "NAME": Role.NAME}
SOFT_USES = [
    "{0}(a)", "{0}[a]: int = 1", "{0} = {1}", "{0}: {1}", "{0} - {1}", "{0}.{1}()", "{0} [a] = {1}",
    "{0} not in {1}", "{0} if a else {1}", "def {0}({1}): {0}", "import {0}.{1} as {1}", "{0} * a",
    "match {0}:\n case {1}: {0}({1})\n case [{0}]:\n  {1}[a]: b", "match ({0}):\n case -1: {1} = 1",
    "type {0} = {1}", "if a: type {0}[{1}] = b; {0}", "{0}, {1} = a", "@{0}.{1}\nclass {0}: ('a')",
    "{0}(lambda: a)", "{0}[a:]", "match -{0}, {1}:\n case {{}}: pass", "f'{{{0}!r:{{{1}=}}}}'",
]  # fmt: skip


def soft_keyword_uses():
    words = "match", "case", "type", "lazy"
    return [use.format(one, other) + "\n" for use in SOFT_USES for one in words for other in words]


def expected_roles(tokens, tree):
    roles = [plain_role(token) for token in tokens]

    def give(role, *some):
        for token in some:
            if token.type not in (toklex.NL, toklex.COMMENT):
                roles[token.index] = role

    nodes = list(ast.walk(tree))
    for node in nodes:
        if isinstance(node, ast.Attribute):
            give(Role.ATTRIBUTE, tokens.covering(node)[-1])
    for node in nodes:
        first = tokens.covering(node)[0] if isinstance(node, ast.stmt) else None
        if isinstance(node, DOCUMENTED) and ast.get_docstring(node) is not None:
            give(Role.DOCSTRING, *tokens.covering(node.body[0]).select(toklex.STRING))
        if isinstance(node, DOCUMENTED[1:]):
            name = tokens[first.index + 1 + isinstance(node, ast.AsyncFunctionDef)]
            give(Role.CLASS if isinstance(node, ast.ClassDef) else Role.FUNCTION, name)
            for decorator in node.decorator_list:
                at = tokens.logical_line(tokens.covering(decorator)[0])[0]
                give(Role.DECORATOR, at, *dotted(tokens, at.index + 1))
        elif isinstance(node, ast.Import):
            for alias in node.names:
                give(Role.MODULE, *dotted(tokens, tokens.covering(alias)[0].index))
        elif isinstance(node, ast.ImportFrom):
            give(Role.MODULE, *dotted(tokens, first.index + 1 + (first.string == "lazy")))
        elif isinstance(node, ast.match_case):
            give(Role.KEYWORD, tokens.logical_line(tokens.covering(node.pattern)[0])[0])
        elif isinstance(node, FIELDS):
            give(Role.FIELD, *field_tokens(tokens, node))
        if type(node).__name__ in ("Match", "TypeAlias") or getattr(node, "is_lazy", False):
            give(Role.KEYWORD, first)
    return roles


def plain_role(token):
    name = toklex.tok_name[token.type]
    if name == "NAME" and keyword.iskeyword(token.string):
        return Role.CONSTANT if token.string[0].isupper() else Role.KEYWORD
    if name == "OP":
        return Role.PUNCTUATION if token.string in "()[]{},:;" else Role.OPERATOR
    return Role.STRING if "STRING" in name else PLAIN.get(name, Role.LAYOUT)


def dotted(tokens, index):
    while not keyword.iskeyword(text := tokens[index].string) and re.match(r"[^\W\d]|\.", text):
        yield tokens[index]
        index += 1


def field_tokens(tokens, node):
    """Return the braces, and what lies between the expression and the text of any format spec."""
    whole = tokens.covering(node)
    stop = tokens.covering(node.format_spec)[0].index + 1 if node.format_spec else whole[-1].index
    inside = tokens[tokens.covering(node.value)[-1].index + 1 : stop]
    return whole[0], whole[-1], *(t for t in inside if t.string not in (")", ","))


def compare_values(tokens, tree, counts):
    def count(is_same):
        counts["values" if is_same else "WRONG VALUE"] += 1

    for token in tokens.select(toklex.STRING, toklex.NUMBER):
        count(repr(token.value) == repr(ast.literal_eval(token.string)))
    for node in ast.walk(tree):
        if isinstance(node, ast.Name):
            count(tokens.covering(node)[0].value == node.id)
    for start in tokens.select(toklex.FSTRING_START):
        whole = tokens[start.index : tokens.partner(start).index + 1]
        if not whole.select(toklex.EQUAL) and len(whole.select(toklex.FSTRING_START)) == 1:
            joined = [n for n in ast.walk(ast.parse(f"({whole.text})")) if type(n) is ast.JoinedStr]
            texts = [n for each in joined for n in each.values if isinstance(n, ast.Constant)]
            texts.sort(key=lambda text: (text.lineno, text.col_offset))
            values = (token.value for token in whole.select(toklex.FSTRING_MIDDLE))
            count("".join(values) == "".join(text.value for text in texts))


# How each sort of node is parsed alone: the code around it, and the way to it in that tree.
FRAMES = {
    ast.Module: ("{}", lambda tree: tree),
    ast.stmt: ("{}", lambda tree: tree.body[-1]),
    ast.Starred: ("f({})", lambda tree: tree.body[0].value.args[0]),
    ast.Slice: ("a[{}]", lambda tree: tree.body[0].value.slice),
    ast.expr: ("({}\n)", lambda tree: tree.body[0].value),
    ast.arguments: ("def f({}): a", lambda tree: tree.body[0].args),
    ast.arg: ("def f(*{}): a", lambda tree: tree.body[0].args.vararg),
    ast.keyword: ("f({})", lambda tree: tree.body[0].value.keywords[0]),
    ast.alias: ("import {}", lambda tree: tree.body[0].names[0]),
    ast.comprehension: ("[a {}]", lambda tree: tree.body[0].value.generators[0]),
    ast.withitem: ("with ({},): a", lambda tree: tree.body[0].items[0]),
    ast.ExceptHandler: ("try: a\n{}", lambda tree: tree.body[0].handlers[0]),
    ast.match_case: ("match a:\n{}", lambda tree: tree.body[0].cases[0]),
    ast.MatchStar: (
        "match a:\n case [{}]: a",
        lambda tree: tree.body[0].cases[0].pattern.patterns[0],
    ),
    ast.pattern: ("match a:\n case ({}): a", lambda tree: tree.body[0].cases[0].pattern),
    getattr(ast, "type_param", ()): ("type a[{}] = a", lambda tree: tree.body[0].type_params[0]),
}


def parses_back(tokens, node):
    part = tokens.covering(node, decorators=True, parentheses=isinstance(node, ast.expr))
    text = tokens.source if isinstance(node, ast.Module) and not part.text else part.text
    frame, find = next(FRAMES[sort] for sort in type(node).__mro__ if sort in FRAMES)
    if isinstance(node, ast.Tuple) and not text.startswith("("):
        frame, find = FRAMES[ast.Slice]  # it may hold slices
    elif isinstance(node, ast.Tuple) and any(isinstance(n, ast.Slice) for n in node.elts):
        frame, find = FRAMES[ast.Slice]
    elif text == "*":
        frame = "from a import {}"
    elif isinstance(node, ast.alias) and "." not in node.name:
        frame = "from a import ({})"  # it may span lines
    if isinstance(node, (ast.stmt, ast.ExceptHandler, ast.match_case)):
        lead = re.match(r"[ \t]*", tokens.logical_line(part[0])[0].line)[0]
        text = lead + re.sub(r"^elif\b", "if", text) + "\n"
        if lead and not isinstance(node, ast.match_case):
            indented = textwrap.indent(frame.removesuffix("{}"), lead)
            return same(node, find(ast.parse(f"if a:\n{indented}{text}").body[0]))
    return same(node, find(ast.parse(frame.replace("{}", text, 1))))


def same(one, other):
    context = r"(, )?ctx=(Load|Store|Del)\(\)"  # 3.15 leaves `Load` out of a dump
    return len({re.sub(context, "", ast.dump(node)) for node in (one, other)}) == 1


def compare_covering(tokens, tree, counts):
    joined = (n for n in ast.walk(tree) if type(n).__name__ in ("JoinedStr", "TemplateStr"))
    parts = {id(each) for n in joined for each in n.values}
    parts |= {id(n.format_spec) for n in ast.walk(tree) if isinstance(n, FIELDS)}
    for node in ast.walk(tree):
        is_bare = isinstance(node, ast.arguments) and not ast.unparse(node)
        if id(node) in parts:
            counts["parts of f-strings, which cannot stand alone"] += 1
        elif isinstance(node, tuple(FRAMES)) and not is_bare:
            try:
                is_right = parses_back(tokens, node)
            except SyntaxError:
                is_right = False
            counts["nodes" if is_right else f"WRONG {type(node).__name__.upper()}"] += 1


def compare(source, counts):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        try:
            tree = ast.parse(source)
        except (SyntaxError, ValueError):
            counts["sources that do not compile"] += 1
            return
        tokens = toklex.lex(source, version=HOST)
        counts["inputs"] += 1
        for token, role in zip(tokens, expected_roles(tokens, tree), strict=True):
            counts["roles" if token.role is role else f"WRONG ROLE FOR {role.name}"] += 1
        compare_values(tokens, tree, counts)
        compare_covering(tokens, tree, counts)


def compare_prompt(statement, counts):
    """Each prefix is tried as typed, and with a blank line after it."""
    lines = statement.splitlines()
    for typed in (
        "\n".join(lines[:n]) + end for n in range(1, len(lines) + 1) for end in ("", "\n")
    ):
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            try:
                waits = codeop.compile_command(typed) is None
            except SyntaxError as error:
                if not re.search("invalid syntax|multiple statements|indent", error.msg):
                    counts["prefixes that fail after parsing, as a bare `return` does"] += 1
                    continue
                waits = False
        ours = toklex.is_incomplete(typed, version=HOST, interactive=True)
        counts["prefixes" if ours == waits else "WRONG AT THE PROMPT"] += 1


def main():
    from tools.checks.compiler import statements

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, help="how many files (default: all)")
    count = parser.parse_args().count
    if HOST < (3, 12):
        raise SystemExit("before 3.12, `ast` misplaces the nodes inside f-strings")
    folders = Path(sysconfig.get_path("stdlib")), sources.fetch(*sources.PACKAGES)
    files = [path for folder in folders for path in sources.python_files(folder)]
    texts = sources.read_texts(random.Random(0).sample(files, count or len(files)))
    totals = collections.Counter()

    def run(check, source):
        counts = collections.Counter()
        check(source, counts)
        if wrong := [name for name in counts if name.isupper() and totals[name] < 3]:
            print(wrong, ascii(source[:300]))
        totals.update(counts)

    for number, text in enumerate([*soft_keyword_uses(), *texts]):
        run(compare, text)
        run(compare, sources.CONVERSIONS[number % 2](text))
    for statement in statements(texts[::10]):
        run(compare_prompt, statement)
    print(dict(totals))
    raise SystemExit(has_failed(totals))


if __name__ == "__main__":
    main()
