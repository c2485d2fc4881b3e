"""Users' code, right and wrong, through both type checkers."""

import json
import re
import subprocess
import sys

import pytest

from tools.builds.environments import ROOT

CODE = """\
import io
from collections.abc import Sequence

import toklex

tokens = toklex.lex(bytearray(b"a"))
sequence: Sequence[toklex.Token] = tokens[1:]
numbers: list[int] = [toklex.NAME, toklex.MAGIC, toklex.TSTRING_END, toklex.tabsize, *tokens.roles]
role: toklex.Role = tokens.select(toklex.Role.NAME, toklex.OP)[0].role
pattern: str = toklex.Name
info: toklex.TokenInfo = next(toklex.generate_tokens(io.StringIO("").readline, version=(3, 12)))
tokens.edit().remove(tokens[0])
print(toklex.arrow.lex_column, toklex.pygments.ToklexLexer, toklex.__version__.split("."))

print(toklex.NAEM)  # wrong
print(toklex.lexx)  # wrong
print(toklex.arrow.lex_colum)  # wrong
print(toklex.Role.NAEM)  # wrong
toklex.lex(1)  # wrong
text: str = tokens[0]  # wrong
tokens.edit().remove(1)  # wrong
print(tokens.next_code(tokens[0]).string)  # wrong
"""


@pytest.mark.needs("processes")
@pytest.mark.parametrize("checker", ["mypy", "pyright"])
def test_just_the_wrong_lines_are_refused(checker, tree):
    pytest.importorskip(checker)
    settings = {
        "mypy.ini": f"[mypy]\nstrict = true\nfollow_imports = silent\nmypy_path = {ROOT / 'src'}\n",
        "pyrightconfig.json": json.dumps({"extraPaths": [str(ROOT / "src")]}),
    }
    command = [sys.executable, "-m", checker, "user.py"]
    result = subprocess.run(
        command,
        cwd=tree({"user.py": CODE, **settings}),
        capture_output=True,
        text=True,
        check=False,
    )
    refused = {int(row) for row in re.findall(r"user\.py:(\d+)\S* (?:- )?error", result.stdout)}
    assert refused == {n for n, line in enumerate(CODE.split("\n"), 1) if "wrong" in line}, (
        result.stdout
    )
