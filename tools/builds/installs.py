"""Installs toklex in each way that users do, and runs its main job outside the checkout."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from tools.builds import environments

HOST = "3.12"
USER_CODE = """\
import io
import sys

import toklex
import toklex as tokenize


def names(text: str) -> list[str]:
    tokens = tokenize.generate_tokens(io.StringIO(text).readline, version="3.14")
    return [token.string for token in tokens if token.type == tokenize.NAME]


def kind() -> int:
    return tokenize.NAME + tokenize.TSTRING_START


def rename(text: str) -> str:
    tokens: toklex.Tokens = toklex.lex(text)
    edit = tokens.edit()
    edit.replace(tokens[0], tokens[1:][0].string)
    return edit.text()


def first_row(text: str) -> int:
    return toklex.lex(text).diagnostics[0].start[0]


assert names("a + t'{b}'") == ["a", "b"]
assert (rename("a b"), first_row("\\n$")) == ("b b", 2)
assert str(toklex.COMPILED) == sys.argv[1], toklex.COMPILED
"""


def main():
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        checkout = environments.copy_checkout(scratch / "checkout")
        git = "git", "-C", checkout, "-c", "user.name=toklex", "-c", "user.email=toklex@localhost"
        for command in ["init", "-q"], ["add", "."], ["commit", "-qm", "All"]:
            environments.run(*git, *command)
        builder = environments.environment(HOST, scratch / "builder", "build", "mypy")
        quiet = {"stdout": subprocess.DEVNULL, "cwd": scratch}
        environments.run(builder, "-m", "build", "--outdir", scratch / "dist", checkout, **quiet)
        (wheel,), (sdist,) = (list(scratch.glob(f"dist/*.{end}")) for end in ("whl", "gz"))
        (scratch / "user.py").write_text(USER_CODE)

        no_compiler = {**os.environ, "CC": str(scratch / "no-such-compiler")}
        no_compiler.pop("TOKLEX_REQUIRE_COMPILED", None)
        fallback = "wheel", "--quiet", "--no-cache-dir", "--wheel-dir", scratch / "fallback", sdist
        environments.run(sys.executable, "-m", "pip", *fallback, env=no_compiler)
        (portable,) = scratch.glob("fallback/*-py3-none-any.whl")
        for way, source, env in (
            ("wheel", wheel, None),
            ("sdist", sdist, None),
            ("git URL", f"git+{checkout.as_uri()}", None),
            ("sdist with no C compiler", portable, no_compiler),
        ):
            interpreter = environments.environment(HOST, scratch / "env")
            environments.install(interpreter, "--no-cache-dir", source, env=env)
            environments.run(interpreter, "-I", "user.py", str(env is None), **quiet)
            for arguments in ["user.py"], ["check", "user.py"], ["export", "user.py"]:
                environments.run(interpreter.with_name("toklex"), *arguments, **quiet)
            mypy = "-m", "mypy", "--strict", "--disallow-any-expr", "--python-executable"
            environments.run(builder, *mypy, interpreter, "user.py", cwd=scratch)
            print(f"installed from the {way}", file=sys.stderr)


if __name__ == "__main__":
    main()
