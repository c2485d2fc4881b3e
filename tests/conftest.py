import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

import toklex
from tools.oracles.references import TARGETS

settings.register_profile(
    "quick", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("quick")

BUILD = "compiled" if toklex.COMPILED else "uncompiled"


def heeds_read_only():
    """Root may write to any file, and under Wine it cannot step down."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "file")
        path.touch(0o444)
        try:
            path.write_bytes(b"")
        except PermissionError:
            return True
    return hasattr(os, "seteuid")


IS_WEB = sys.platform == "emscripten"
FEATURES = {
    "processes": not IS_WEB,
    "threads": not IS_WEB,
    # sh, FIFOs, signals, modes, /dev, and any byte in a file's name.
    "unix": os.name == "posix" and not IS_WEB,
    "read-only": heeds_read_only(),
    "symlinks": os.name == "posix",  # Windows keeps them for administrators
    "xattrs": sys.platform == "linux",
    "dev-full": os.path.exists("/dev/full"),
    "git": bool(shutil.which("git")),
    "64-bits": sys.maxsize > 2**32,
}


def pytest_runtest_setup(item):
    needed = [name for mark in item.iter_markers("needs") for name in mark.args]
    for name in needed + ["processes"] * ("run" in item.fixturenames):
        if not FEATURES[name]:
            pytest.skip(f"needs {name}")


def pytest_configure():
    wanted = os.environ.get("TOKLEX_BUILD", BUILD)
    if wanted != BUILD:
        raise pytest.UsageError(f"the {wanted} build was asked for, but toklex is {BUILD}")


@pytest.fixture(params=TARGETS)
def version(request):
    return request.param


@pytest.fixture
def run(tmp_path):
    """Run `python -m toklex`, or another module, in the test's folder."""

    def run(*arguments, stdin=b"", module="toklex", env=None):
        plain = {k: v for k, v in os.environ.items() if "COLOR" not in k}
        return subprocess.run(
            [sys.executable, "-m", module, *arguments],
            input=stdin,
            capture_output=True,
            cwd=tmp_path,
            env={**plain, "PYTHONIOENCODING": "utf-8", **(env or {})},
            check=False,
        )

    return run


@pytest.fixture
def tree(tmp_path):
    """Write files, given as names and their text or bytes, into the test's folder."""

    def write(files):
        for name, content in files.items():
            path = tmp_path / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path

    return write
