"""Checks what a release needs, as far as one Linux machine can. It publishes nothing."""

import platform
import subprocess
import sys
import tempfile
from pathlib import Path

from tools.builds import environments
from tools.builds.environments import ROOT, run
from tools.oracles.references import CACHE, TARGETS

SYSTEMS = {
    "linux": ("manylinux_x86_64", "manylinux_aarch64", "musllinux_x86_64", "musllinux_aarch64"),
    "macos": ("macosx_x86_64", "macosx_arm64"),
    "windows": ("win_amd64",),
}
HOSTS = [*TARGETS[2:], *(f"{version}t" for version in TARGETS[6:])]
PROGRAM = """\
import toklex

tokens = toklex.lex("é = f(a, b) $\\n")
edit = tokens.edit()
edit.remove(tokens[4])
assert (edit.to_bytes(), tokens[0].role.name) == ("é = f(b) $\\n".encode(), "NAME")
assert toklex.COMPILED and tokens.diagnostics and edit.diff()
"""


def check_workflow(scratch):
    prefix = CACHE / "actionlint"
    if not prefix.exists():
        create = "micromamba", "create", "--quiet", "--yes", "--channel", "conda-forge"
        run(*create, "--prefix", prefix, "actionlint")
    run(prefix / "bin" / "actionlint", cwd=ROOT)


def check_identifiers(scratch):
    for system, tags in SYSTEMS.items():
        command = sys.executable, "-m", "cibuildwheel", "--print-build-identifiers", "--archs=all"
        listed = subprocess.check_output([*command, f"--platform={system}"], cwd=ROOT, text=True)
        wanted = {f"cp{host.replace('.', '')}-{tag}" for host in HOSTS for tag in tags}
        if missing := wanted - set(listed.split()):
            raise SystemExit(f"no wheel would be built for {sorted(missing)}")


def check_manylinux(scratch):
    checkout = environments.copy_checkout(scratch / "checkout")
    run(sys.executable, "-m", "pip", "wheel", "--quiet", "--wheel-dir", scratch, checkout)
    repair = "repair", "--plat", f"manylinux_2_28_{platform.machine()}", "--wheel-dir", "repaired"
    run(sys.executable, "-m", "auditwheel", *repair, *scratch.glob("*.whl"), cwd=scratch)
    (wheel,) = scratch.glob("repaired/*manylinux*.whl")
    run(sys.executable, "-m", "venv", "--without-pip", scratch / "env")
    environments.install(scratch / "env/bin/python", wheel)
    run(scratch / "env/bin/python", "-I", "-c", PROGRAM, cwd=scratch)
    print(wheel.name)


def check_hook(scratch):
    names = "-a.py", "b.ipynb"
    (scratch / names[0]).write_text("$")
    (scratch / names[1]).write_text('{"cells": [{"cell_type": "code", "source": "!a\\n$"}]}')
    run("git", "init", "--quiet", cwd=scratch)
    run("git", "add", ".", cwd=scratch)
    command = sys.executable, "-m", "pre_commit", "try-repo", ROOT, "--all-files"
    output = subprocess.run(command, cwd=scratch, stdout=subprocess.PIPE, text=True).stdout
    has_both = "-a.py:1:1: stray" in output and "b.ipynb:cell 1:2:1: stray" in output
    if not has_both or "tqdm" in output:
        raise SystemExit(output)


def check_nuitka(scratch):
    (scratch / "program.py").write_text(PROGRAM)
    freeze = sys.executable, "-m", "nuitka", "--quiet", "--standalone", "--lto=no"
    extras = "--nofollow-import-to=pyarrow,pygments,dulwich,tqdm"  # they take many minutes
    run(*freeze, extras, "--static-libpython=no", "program.py", cwd=scratch)
    run(scratch / "program.dist" / "program.bin", cwd=scratch, env={})


if __name__ == "__main__":
    for check in check_workflow, check_identifiers, check_manylinux, check_hook, check_nuitka:
        if not sys.argv[1:] or check.__name__.removeprefix("check_") in sys.argv:
            with tempfile.TemporaryDirectory() as folder:
                check(Path(folder))
            print(f"{check.__name__}: passed", flush=True)
