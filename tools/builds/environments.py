"""Other builds of toklex than the one that is loaded."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from tools.oracles.references import python

ROOT = Path(__file__).parents[2]
TOP_FILES = "pyproject.toml setup.py MANIFEST.in Makefile README.md CHANGELOG.md LICENSE".split()
BUILT = shutil.ignore_patterns("*.so", "*.pyd", "__pycache__", "*.egg-info")


def uncompiled_environment(folder):
    """Copy the Python source alone into `folder`, and return variables that select it."""
    shutil.copytree(ROOT / "src", folder, ignore=BUILT, dirs_exist_ok=True)
    return {**os.environ, "PYTHONPATH": str(folder)}


def copy_checkout(folder):
    """Copy what a build needs, and nothing that an earlier build left."""
    for name in "src", "tests", "tools", "docs":
        shutil.copytree(ROOT / name, folder / name, ignore=BUILT)
    for name in TOP_FILES:
        shutil.copy(ROOT / name, folder)
    return folder


def run(*command, **options):
    return subprocess.run(command, check=True, **options)


def environment(version, folder, *requirements):
    """Make a fresh virtual environment of a reference interpreter, and return its Python."""
    run(python(version), "-m", "venv", "--clear", "--without-pip", folder)
    interpreter = Path(folder, "bin", "python")
    if requirements:
        install(interpreter, *requirements)
    return interpreter


def install(interpreter, *arguments, env=None):
    pip = sys.executable, "-m", "pip", "--python", interpreter, "install", "--quiet"
    run(*pip, *arguments, env=env or {**os.environ, "TOKLEX_REQUIRE_COMPILED": "1"})
