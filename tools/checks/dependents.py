"""Runs real tools' own tests, and linters on real code, with and without toklex behind them."""

import argparse
import os
import re
import shutil
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

from tools.builds import environments
from tools.inputs import sources
from tools.oracles.references import CACHE

SWAP = Path(__file__).with_name("swap.py")
FROM_SDIST = {
    "asttokens==3.0.2": "tests",
    "autopep8==2.3.2": "test/test_autopep8.py",
    "ipython==9.19.1": "**/test_inputtransformer2*.py **/test_tokenutil.py **/test_pycolorize.py"
    " **/test_openpy.py",
    "coverage==7.18.1": "tests/test_phystokens.py tests/test_parser.py",
    "pylint==4.2.1": "**/unittest_format.py **/unittest_misc.py **/unittest_strings.py",
    "babel==2.19.0": "**/test_extract_python.py",
}
FROM_WHEEL = {
    "sympy==1.14.0": "sympy.parsing.tests.test_sympy_parser",
    "pint==0.25.2": "pint.testsuite.test_pint_eval",
}
LINTERS = {
    "pycodestyle==2.14.0": ["."],
    "flake8==7.3.0": ["--jobs=1", "--isolated", "."],
    "pyupgrade==3.21.2": ["--py310-plus"],
}
# These tests depend on a bug from which toklex departs. No other verdict may change.
DEPARTURES = {
    "test_util.py::test_combine_tokens": "asserts that 3.11 splits the identifier ℘·2",
    "test_not_python[leading_newline_eof]": "asserts that 3.11 fails on valid code after a CR",
}
HELPERS = (
    "pytest pytest-xdist pytest-asyncio hypothesis flaky testpath freezegun setuptools".split()
)


def unpacked(requirement):
    folder = CACHE / "sdists" / requirement.replace("==", "-")
    if not folder.exists():
        with tempfile.TemporaryDirectory() as scratch:
            name = requirement.partition("==")[0]
            download = "download", "--quiet", "--no-deps", "--no-binary", name, "--dest", scratch
            environments.run(sys.executable, "-m", "pip", *download, requirement)
            with tarfile.open(next(Path(scratch).iterdir())) as archive:
                archive.extractall(folder.parent, filter="data")
    return folder


def run(interpreter, arguments, folder, is_swapped):
    """Return the output, and how often toklex was called."""
    with tempfile.NamedTemporaryFile("r") as calls:
        settings = {"TOKLEX_SWAP": str(int(is_swapped)), "TOKLEX_CALLS": calls.name}
        output = subprocess.run(
            [interpreter, "-P", SWAP, *arguments],
            cwd=folder,
            env={**os.environ, **settings, "PATH": f"{interpreter.parent}:{os.environ['PATH']}"},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            check=False,
        ).stdout
        return output, int(calls.read() or 0)


def tests_outcome(interpreter, arguments, folder, is_swapped):
    options = "-n0 -o asyncio_default_fixture_loop_scope=function --color=no -rA --tb=no".split()
    output, calls = run(interpreter, ["pytest", *options, *arguments], folder, is_swapped)
    verdicts = sorted(re.findall(r"(?m)^(PASSED|FAILED|ERROR|XFAIL|XPASS) (\S+)", output))
    counts = re.findall(r"\d+ (?:passed|failed|skipped|xfailed|errors?)", output.splitlines()[-1])
    if not any("passed" in count for count in counts):
        raise SystemExit(f"no test passed in {folder}:\n{output}")
    return ", ".join(counts), verdicts, calls


def linter_outcome(interpreter, name, arguments, is_swapped):
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(sources.fetch(*sources.PACKAGES) / "django" / "contrib", folder + "/sample")
        files = sources.python_files(Path(folder))
        named = [path.relative_to(folder) for path in files if "." not in arguments]
        output, calls = run(interpreter, [name, *arguments, *named], folder, is_swapped)
        if "Traceback" in output:
            raise SystemExit(f"{name} crashed:\n{output}")
        summary = f"{len(files)} files, {output.count(chr(10))} lines of output"
        return summary, (sorted(output.splitlines()), [path.read_bytes() for path in files]), calls


def outcomes(interpreter, requirement, scratch):
    name = requirement.partition("==")[0]
    for is_swapped in False, True:
        if requirement in LINTERS:
            yield linter_outcome(interpreter, name, LINTERS[requirement], is_swapped)
        elif requirement in FROM_WHEEL:
            yield tests_outcome(
                interpreter, ["--pyargs", FROM_WHEEL[requirement]], scratch, is_swapped
            )
        else:
            folder = unpacked(requirement)
            patterns = FROM_SDIST[requirement].split()
            files = [
                str(p.relative_to(folder)) for each in patterns for p in sorted(folder.glob(each))
            ]
            yield tests_outcome(interpreter, files, folder, is_swapped)


def compare(without, with_toklex):
    if not without[2] == 0 < with_toklex[2]:
        return False, "TOKLEX WAS NOT CALLED"
    if without[:2] == with_toklex[:2]:
        return True, "the same"
    if isinstance(without[1], list):
        changed = {test for _, test in set(without[1]) ^ set(with_toklex[1])}
        reasons = {
            next((why for name, why in DEPARTURES.items() if name in t), None) for t in changed
        }
        if changed and None not in reasons:
            return True, f"{len(changed)} changed by a departure: the test {' and '.join(reasons)}"
    return False, f"DIFFERENT from {without[0]}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("hosts", nargs="*", default=["3.11", "3.14"])
    parser.add_argument("--only", default="", help="a pattern for the tools' names")
    options = parser.parse_args()
    chosen = [each for each in FROM_SDIST | FROM_WHEEL | LINTERS if re.match(options.only, each)]
    failed = False
    for host in options.hosts:
        with tempfile.TemporaryDirectory() as name:
            scratch = Path(name)
            needs = environments.copy_checkout(scratch / "checkout"), "astroid", *HELPERS, *chosen
            interpreter = environments.environment(host, scratch / "env", *needs)
            for requirement in chosen:
                without, with_toklex = outcomes(interpreter, requirement, scratch)
                is_sound, verdict = compare(without, with_toklex)
                failed |= not is_sound
                calls = f"{with_toklex[2]:,} calls"
                print(f"{host} {requirement}: {with_toklex[0]}; {calls}; {verdict}", flush=True)
    raise SystemExit(failed)


if __name__ == "__main__":
    main()
