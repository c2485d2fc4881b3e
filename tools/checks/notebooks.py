"""Compares `lex(..., ipython=True)` with IPython's own rewriting, on generated and real cells."""

import argparse
import collections
import random
import re
import sys
import warnings

import toklex
from toklex._cli.notebooks import code_cells
from tools.checks.comparison import has_failed
from tools.checks.dependents import unpacked
from tools.oracles import observe
from tools.oracles.invariants import checked

WITH_NOTEBOOKS = ("ipython==9.19.1", "nbconvert==7.16.6", "nbclient==0.10.2")
CODE = [
    "a = 1", "a % b", "a != b", "f(a,\n% b)", "'!a?'", "# !a?", "'''\n!a\nb?\n'''", "a = b %c",
    "a %= 1", "f(a=1)", "", "a = (1\n/ 2)", "a = 1 \\\n% 2", "f'{a!r}'", "a[b] = {c: d}", "é = 1",
]  # fmt: skip
MAGIC = [
    "!ls {}", "!!ls {}", "%time {}", "% cd {}", "a = !ls {}", "a, b[c] = %sx {}", "a=!{}", "a?",
    "a.b??", "?a", "??a.b", "?", "np.*a*?", "a[0].b?", "%time?", "%%time?", ",f a b", ";f a b",
    "/f a b", "a = %b {} \\\n c", "!a \\\n {}", "é?",
]  # fmt: skip
WORDS = ["a", "$b", "it's", "(", ")", "-l | c", "{a}", "# c", "0777", "`a`", "é €", "a=1", '"b"']
CELL_MAGICS = ["%%bash", "%%html", "%%writefile a.py", "%%time", "%%capture out", "\n%%timeit -n 1"]


def generated(rng):
    rows, lead = [], rng.choice(["", "", "", "  "])
    for _ in range(rng.randint(1, 4)):
        row = rng.choice(rng.choice([CODE, MAGIC])).replace("{}", rng.choice(WORDS))
        rows += [f"if a:\n{lead}    {row}" if rng.random() < 0.2 else row]
    cell = "".join(f"{lead}{row}\n" for row in rows)
    choice = rng.random()
    if choice < 0.1:
        return f"{rng.choice(CELL_MAGICS)}\n{cell}"
    if choice < 0.2:
        first, later = rng.choice([(">>> ", "... "), ("In [1]: ", "   ...: ")])
        return first + cell[:-1].replace("\n", "\n" + later)
    return cell.removesuffix(rng.choice(["", "\n"]))


def real():
    for requirement in WITH_NOTEBOOKS:
        for path in sorted(unpacked(requirement).rglob("*.ipynb")):
            if b'"nbformat": 4' in (data := path.read_bytes()):
                yield from (text for _, text in code_cells(data))


def rewritten(cell):
    """Return IPython's Python for a cell, and how many things it rewrote. Prompts count apart."""
    from IPython.core.inputtransformer2 import TransformerManager

    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        code = TransformerManager().transform_cell(cell)
    count = code.count("get_ipython()") - cell.count("get_ipython()")
    if re.match(r"get_ipython\(\).run_cell_magic\('(time|capture|timeit|prun|debug|py\w+)'", code):
        code, count = rewritten(cell.lstrip().partition("\n")[2])
        return code, count + 1
    return code, count


def compare(cell):
    tokens = checked(cell, ipython=True)
    try:
        code, count = rewritten(cell)
    except (SyntaxError, IndexError, RuntimeError):
        return "IPython refuses it"
    if observe.parse(None, code) is not None:
        return "IPython's result does not compile"
    if tokens.diagnostics:
        return "FALSE ALARM"
    magics = [t for t in tokens.select(toklex.MAGIC) if not t.string.startswith((">", ".", "In ["))]
    if sys.version_info < (3, 12) and _has_help_after_open_magic(magics):
        return "IPython drops the lines between an open bracket and a `?`"
    calls = [token for token in magics if token.string[0] in ",;/"]
    if len(magics) - len(calls) != count or any(token.string in code for token in calls):
        return "WRONG MAGIC"
    return "agrees, with magic" if magics else "agrees"


def _has_help_after_open_magic(magics):
    """IPython reads cells with the host's `tokenize`, which up to 3.11 gets as far as the `?`."""
    texts = (token.string for token in magics)
    return any(text.count("(") > text.count(")") for text in texts) and any(
        later.endswith("?") for later in texts
    )


def compare_all(cells, show=0):
    counts = collections.Counter()
    for cell in cells:
        outcome = compare(cell)
        counts.update((outcome, "inputs"))
        if outcome.isupper() and counts[outcome] <= show:
            print(outcome, ascii(cell[:200]))
    return counts


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=100_000)
    rng = random.Random(0)
    results = [
        compare_all((generated(rng) for _ in range(parser.parse_args().count)), 10),
        compare_all(real(), 10),
    ]
    print("generated: {}\nreal: {}".format(*map(dict, results)))
    raise SystemExit(any(map(has_failed, results)))


if __name__ == "__main__":
    main()
