"""Runs the tests on the compiled and the uncompiled build, here or on other hosts."""

import argparse
import os
import sys
import tempfile
from pathlib import Path

from tools.builds import environments


def test_both_builds(interpreter, scratch):
    pytest = interpreter, "-m", "pytest", "-p", "no:cacheprovider"
    environments.run(*pytest, cwd=environments.ROOT, env={**os.environ, "TOKLEX_BUILD": "compiled"})
    uncompiled = environments.uncompiled_environment(scratch / "uncompiled")
    environments.run(
        *pytest, cwd=environments.ROOT, env={**uncompiled, "TOKLEX_BUILD": "uncompiled"}
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("hosts", nargs="*", help="such as 3.10 or 3.14t (default: this Python)")
    for host in parser.parse_args().hosts or [None]:
        with tempfile.TemporaryDirectory() as name:
            scratch = Path(name)
            interpreter = sys.executable
            if host:
                print(f"host {host}", flush=True)
                tests = "--group", f"{environments.ROOT / 'pyproject.toml'}:test"
                checkout = environments.copy_checkout(scratch / "checkout")
                interpreter = environments.environment(host, scratch / "env", checkout, *tests)
            test_both_builds(interpreter, scratch)


if __name__ == "__main__":
    main()
