"""The real interpreters. `python -m tools.oracles.references` installs them with micromamba."""

import os
import pickle
import subprocess
import sys
from pathlib import Path

from toklex._language.dialects import DIALECTS

TARGETS = tuple(DIALECTS)
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "toklex"


def python(version):
    """Return the newest patch release of a version such as 3.12 or 3.14t, installing it once."""
    prefix = CACHE / "pythons" / version
    if not (prefix / "bin" / "python").exists():
        package = f"python-freethreading={version[:-1]}" if "t" in version else f"python={version}"
        create = ["micromamba", "create", "--quiet", "--yes", "--channel", "conda-forge"]
        subprocess.run([*create, "--prefix", prefix, package, "pip"], check=True, stdout=sys.stderr)
    return prefix / "bin" / "python"


def standard_library(version):
    return python(version).parents[1] / "lib" / f"python{version}"


class CrashError(Exception):
    """The reference died on an input."""


class Reference:
    """Call it with the name of a function of `observe`, and that function's argument."""

    def __init__(self, version):
        self.command = [python(version), "-I", Path(__file__).with_name("observe.py")]
        self.process = None

    def __call__(self, operation, argument):
        if self.process is None:
            pipe = subprocess.PIPE
            self.process = subprocess.Popen(
                self.command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL
            )
        self.process.stdin.write(pickle.dumps((operation, argument), 4))
        self.process.stdin.flush()
        try:
            return pickle.load(self.process.stdout)
        except EOFError:
            self.close()
            raise CrashError(argument) from None

    def close(self):
        if self.process is not None:
            self.process.communicate()
            self.process = None


if __name__ == "__main__":
    for name in sys.argv[1:] or (*TARGETS, "3.14t"):
        print(python(name))
