"""Makes random edits of statements and items, and compares each result's tree with the host's."""

import argparse
import ast
import collections
import random
import re
import sys
import sysconfig
import warnings
from itertools import pairwise
from pathlib import Path

import toklex
from tools.checks.comparison import has_failed
from tools.checks.compiler import statements
from tools.inputs import sources

HOST = sys.version_info[:2]
NEW_LINES = ["new()", "if new:\n    a = '''b\n  c'''\n", "  # new\n  new; (1,\n2)"]
CRAMPED = [
    "if a: b; c  # d\nelse: e\n", "a; b; c;\n", "class A: 'b'; c = 1\n",
    "def f(a, /, *b, c, **d): e\n",
    "def f(a, *, b=(1)):\n  a; b\n  while (c): d\n", "a[b, c], (d, (e)), {f, g}, {h: (i), **j}\n",
    "f(a,  # b\n  (c),\n  d=e)\n", "from a import (b,\n  c as d)\n", "f(a for a in b)\n",
    "@a\n@(b)\nclass C(D, e=f):\n  @g\n  def h(i): j\n", "x = (\n  a\n  , b\n  , (c\n  )\n)\n",
    "try: a\nexcept (B, C): d\nfinally:\n  e\n  f\n", "if a:\n  b\nelif c:\n  d\nelse:\n  e; f\n",
    "match a:\n  case b: c\n  case d:\n    e\n    f\n", "f(lambda a, b: c, *d, **e)\n",
]  # fmt: skip
BLOCKS = ("body", "orelse", "finalbody")
LISTS = {
    ast.Call: ("args", "keywords"), ast.ClassDef: ("bases", "keywords"), ast.List: ("elts",),
    ast.Set: ("elts",), ast.Tuple: ("elts",), ast.Dict: ("values",), ast.ImportFrom: ("names",),
    ast.FunctionDef: ("args",),
}  # fmt: skip


class Trial:
    """Makes each change twice: with an `Edit`, and in the tree."""

    def __init__(self, rng, source):
        self.rng, self.source = rng, source
        self.tokens = toklex.lex(source, version=HOST)
        self.edit = self.tokens.edit()
        self.tree = ast.parse(source)
        self.parents = {id(c): n for n in ast.walk(self.tree) for c in ast.iter_child_nodes(n)}
        self.inside = {
            id(n): [c for c in ast.walk(n) if c._fields or c._attributes]
            for n in ast.walk(self.tree)
        }
        self.blocks = [
            (node, block)
            for node in ast.walk(self.tree)
            for block in (getattr(node, name, None) for name in BLOCKS)
            if block and isinstance(block, list) and not self.is_elif(block[0])
        ]
        self.places = {id(n): place for _, b in self.blocks for place, n in enumerate(b)}
        self.used, self.gone, self.rows = set(), set(), set()
        self.empties = False  # a removal would leave a set or an `import` with nothing

    def is_elif(self, node):
        return self.tokens.covering(node)[0].string == "elif"

    def claim(self, nodes, goes):
        """Say whether these nodes are free of the changes so far, and if so take them."""
        inside = {id(each) for node in nodes for each in self.inside.get(id(node), ())}
        if any(id(n) in self.gone | self.used or not hasattr(n, "lineno") for n in nodes):
            return False
        if goes and inside & self.used:
            return False
        self.used |= set(map(id, nodes))
        self.gone |= inside if goes else set()
        return True

    def span(self, first, last):
        one, other = (self.tokens.covering(n, decorators=True) for n in (first, last))
        where = self.tokens[one[0].index : other[-1].index + 1]
        self.rows.update(range(where.start[0], where.end[0] + 1))
        return where

    def statements(self, goes):
        _, block = self.rng.choice(self.blocks)
        first = self.rng.randrange(max(len(block), 1))
        nodes = block[first : first + self.rng.choice((1, 1, 2, 9))]
        places = [self.places.get(id(node), -2) for node in nodes]
        has_gap = goes and any(b != a + 1 for a, b in pairwise(places))  # that would be an overlap
        is_free = nodes and not has_gap and self.claim(nodes, goes)
        return (block, first, nodes) if is_free else (None, 0, [])

    def remove_statements(self):
        block, first, nodes = self.statements(True)
        if nodes:
            self.edit.remove(self.span(nodes[0], nodes[-1]))
            del block[first : first + len(nodes)]
        return nodes

    def insert(self):
        block, first, nodes = self.statements(False)
        if nodes:
            text, is_after = self.rng.choice(NEW_LINES), self.rng.random() < 0.5
            insert = self.edit.insert_lines_after if is_after else self.edit.insert_lines_before
            insert(self.span(nodes[0], nodes[-1]), text)
            place = first + len(nodes) * is_after
            block[place:place] = fresh(text)
        return nodes

    def wrap(self):
        block, first, nodes = self.statements(False)
        if nodes:
            steps = [lambda w: self.edit.insert_lines_before(w, "with new:"), self.edit.indent]
            for step in self.rng.sample(steps, 2):
                step(self.span(nodes[0], nodes[-1]))
            (wrapper,) = block[first : first + len(nodes)] = fresh("with new: a")
            wrapper.body = nodes
        return nodes

    def move_out(self):
        """Take the end of a statement's last block out of it. This one is never combined."""
        owner, block = self.rng.choice(self.blocks)
        outer = next((b for _, b in self.blocks if any(n is owner for n in b)), None)
        if self.used or self.gone or outer is None or block[-1].end_lineno != owner.end_lineno:
            return None
        first = self.rng.randrange(len(block))
        self.edit.indent(self.span(block[first], block[-1]), -1)
        place = outer.index(owner) + 1
        outer[place:place], block[first:] = block[first:], []
        self.gone |= set(map(id, ast.walk(self.tree)))
        return True

    def remove_item(self):
        owners = [n for n in ast.walk(self.tree) if type(n) in LISTS and hasattr(n, "lineno")]
        owner = owners and self.rng.choice(owners)
        if not owner or id(owner) in self.gone or not self.is_bracketed(owner):
            return None
        name = self.rng.choice(LISTS[type(owner)])
        if isinstance(owner, ast.FunctionDef):
            return self.remove_parameter(owner)
        items = getattr(owner, name)
        number = self.rng.randrange(max(len(items), 1))
        if not items or not self.claim([items[number]], True):
            return None
        self.used.add(id(owner))
        where = self.tokens.covering(items[number])
        if isinstance(owner, ast.Dict):
            if not self.claim([key] if (key := owner.keys.pop(number)) else [], True):
                owner.keys.insert(number, key)
                return None
            where = self.item_around(self.tokens.covering(owner)[0], where[0])
        self.empties = len(items) == 1 and isinstance(owner, (ast.Set, ast.ImportFrom))
        self.edit.remove(where)
        self.note_rows(self.tokens.covering(items.pop(number), parentheses=True), where)
        if isinstance(owner, ast.Tuple) and len(items) == 1:  # it gains a comma
            self.rows.add(self.tokens.covering(items[0], parentheses=True).end[0])
        return True

    def remove_parameter(self, function):
        args = function.args
        positional = [*args.posonlyargs, *args.args]
        every = [*positional, *args.kwonlyargs, *filter(None, (args.vararg, args.kwarg))]
        arg = every and self.rng.choice(every)
        default = -1
        if arg in positional:
            default = positional.index(arg) - len(positional) + len(args.defaults)
        defaults = args.defaults[default : default + 1] if default >= 0 else []
        if arg in args.kwonlyargs:
            defaults = [args.kw_defaults[args.kwonlyargs.index(arg)]]
        if not arg or not self.claim([arg, *filter(None, defaults)], True):
            return None
        self.used.add(id(function))
        name = self.tokens.covering(function).select(toklex.Role.FUNCTION)[0]
        opener = self.tokens[name.index + 1]
        if opener.string == "[":
            opener = self.tokens[self.tokens.partner(opener).index + 1]
        self.edit.remove(self.item_around(opener, self.tokens.covering(arg)[0]))
        self.rows.update(range(opener.start[0], self.tokens.partner(opener).start[0] + 1))
        if arg in args.kwonlyargs:
            del args.kw_defaults[args.kwonlyargs.index(arg)]
        elif default >= 0:
            del args.defaults[default]
        for name in "posonlyargs", "args", "kwonlyargs":
            setattr(args, name, [each for each in getattr(args, name) if each is not arg])
        args.vararg = None if args.vararg is arg else args.vararg
        args.kwarg = None if args.kwarg is arg else args.kwarg
        return True

    def item_around(self, opener, token):
        return next(item for item in self.tokens.items(opener) if token in item)

    def note_rows(self, whole, where):
        """An item's comma may be on the row of the code before it, or after it."""
        before = self.tokens.previous_code(min(whole[0], where[0], key=lambda t: t.index))
        after = self.tokens.next_code(whole[-1]) or whole[-1]
        self.rows.update(range(before.start[0], after.start[0] + 1))

    def is_bracketed(self, node):
        above = node
        while above := self.parents.get(id(above)):
            if isinstance(above, (ast.JoinedStr, ast.pattern)):
                return False  # the text of a field can be part of the tree
        part = self.tokens.covering(node)
        if isinstance(node, ast.Tuple) and not isinstance(self.parents[id(node)], ast.Subscript):
            return part[0].string == "(" and self.tokens.partner(part[0]) == part[-1]
        if isinstance(node, ast.Tuple):
            is_starred = node.elts and isinstance(node.elts[0], ast.Starred)
            return self.parents[id(node)].slice is node and not is_starred
        return part[-1].string == ")" or not isinstance(node, ast.ImportFrom)

    def outcome(self):
        for owner, block in self.blocks:
            block += [ast.Pass()] * (not block and not isinstance(owner, ast.Module))
        text = self.edit.text()
        try:
            if ast.dump(ast.parse(text)) != ast.dump(self.tree):
                return "WRONG TREE"
        except SyntaxError:
            return "SYNTAX ERROR"
        if set(re.findall(r"\r\n?|\n", text)) - {self.tokens.newline}:
            return "MIXED LINE ENDS"
        lines = iter(re.split(r"\r\n?|\n", text))
        old = enumerate(re.split(r"\r\n?|\n", self.source.removesuffix(self.tokens.newline)), 1)
        is_kept = all(line in lines for row, line in old if row not in self.rows)
        return "right" if is_kept else "ANOTHER LINE CHANGED"


WEIGHTS = {
    Trial.remove_statements: 3,
    Trial.remove_item: 4,
    Trial.insert: 2,
    Trial.wrap: 2,
    Trial.move_out: 1,
}


def fresh(text):
    """Return new statements, with no positions, so that no later change picks them."""
    body = ast.parse("if 1:\n" + text).body[0].body if text[0] == " " else ast.parse(text).body
    for node in (each for statement in body for each in ast.walk(statement)):
        vars(node).pop("lineno", None)
    return body


def run_all(pieces, count, seed, show=0):
    rng = random.Random(seed)
    counts = collections.Counter()
    while counts["edits"] < count:
        source = "".join(rng.choice(rng.choice([pieces, pieces, CRAMPED])) for _ in range(2))
        source = rng.choice([str, str, *sources.CONVERSIONS, str.rstrip])(source)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            try:
                trial = Trial(rng, source)
            except SyntaxError:
                continue
            try:
                changes = rng.choices(list(WEIGHTS), WEIGHTS.values(), k=rng.randint(1, 5))
                made = sum(bool(change(trial)) for change in changes)
                outcome, refusal = trial.outcome(), ""
            except ValueError as error:
                made, refusal = 1, str(error)
                outcome = "refused, as it would be empty" if trial.empties else "REFUSED"
        counts.update({outcome: bool(made), "inputs": bool(made), "edits": made})
        if outcome.isupper() and len(source) < 600 and counts["shown"] < show:
            counts["shown"] += 1
            print(outcome, ascii(source), ascii(refusal or trial.edit.text()))
    return counts


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=200_000, help="how many edits")
    parser.add_argument("--seed", default="0")
    options = parser.parse_args()
    folders = Path(sysconfig.get_path("stdlib")), sources.fetch(*sources.PACKAGES)
    files = [path for folder in folders for path in sources.python_files(folder)]
    chosen = random.Random(options.seed).sample(files, min(len(files), options.count // 50))
    counts = run_all(statements(sources.read_texts(chosen)), options.count, options.seed, 12)
    print(dict(counts))
    raise SystemExit(has_failed(counts))


if __name__ == "__main__":
    main()
