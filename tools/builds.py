"""Other builds of toklex than the one that is loaded."""

import os
import shutil
from pathlib import Path

ROOT = Path(__file__).parents[1]
BUILT = shutil.ignore_patterns("*.so", "*.pyd", "__pycache__", "*.egg-info")


def uncompiled_environment(folder):
    """Copy the Python source alone into `folder`, and return variables that make it the one used."""
    shutil.copytree(ROOT / "src", folder, ignore=BUILT, dirs_exist_ok=True)
    return {**os.environ, "PYTHONPATH": str(folder)}


def copy_checkout(folder):
    """Copy what a build needs, and nothing that an earlier build left."""
    shutil.copytree(ROOT / "src", folder / "src", ignore=BUILT)
    for name in "pyproject.toml", "setup.py", "MANIFEST.in", "README.md", "LICENSE":
        shutil.copy(ROOT / name, folder)
    return folder
