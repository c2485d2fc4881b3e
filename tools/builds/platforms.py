"""Runs the tests on Windows (Wine), ARM64 (QEMU) and WebAssembly (Pyodide), from Debian.

It needs micromamba, npm, and these packages: wine wine64 gcc-mingw-w64-x86-64-win32 qemu-user
gcc-aarch64-linux-gnu libc6-dev-arm64-cross.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from tools.builds import environments
from tools.builds.environments import ROOT, run
from tools.oracles.references import CACHE

PYTHON = "3.12"
HERE = Path(__file__).parent
PYTEST = "-m", "pytest", "-p", "no:cacheprovider", "-rs"
QEMU = "qemu-aarch64", "-L", "/usr/aarch64-linux-gnu"


def interpreter(platform):
    prefix = CACHE / "platforms" / platform
    if not prefix.exists():
        create = "micromamba", "create", "--quiet", "--yes", "--channel", "conda-forge"
        run(*create, "--platform", platform, "--prefix", prefix, f"python={PYTHON}")
    return prefix


def packages_for(platform, python=PYTHON, *pins):
    folder = CACHE / "platforms" / f"packages-{platform}"
    if not folder.exists():
        target = "--target", folder, "--python-platform", platform, "--python-version", python
        group = "--group", f"{ROOT / 'pyproject.toml'}:test"
        install = sys.executable, "-m", "uv", "pip", "install", "--quiet", "--system-certs"
        run(*install, *target, *group, *pins)
    return folder


def compiled(scratch, suffix, compiler, *arguments):
    """Return a copy of the source with its extension. Cython's C is the same on every platform."""
    checkout = environments.copy_checkout(scratch / "checkout")
    run(sys.executable, "setup.py", "--quiet", "--version", cwd=checkout, stdout=subprocess.DEVNULL)
    source, linked = checkout / "src", checkout / "build" / "linked" / "_compiled.c"
    output = source / "toklex" / f"_compiled{suffix}"
    run(compiler, "-shared", "-O2", "-fwrapv", f"-I{source}", linked, *arguments, "-o", output)
    return source


def windows(scratch, arguments):
    prefix = interpreter("win-64")
    (prefix / "DLLs" / "_wmi.pyd").unlink(missing_ok=True)  # under Wine, it aborts `platform`
    library = prefix / f"python{PYTHON.replace('.', '')}.dll"
    flags = "-DMS_WIN64=", f"-I{prefix / 'include'}", library
    source = compiled(scratch, ".pyd", "x86_64-w64-mingw32-gcc", *flags)
    env = {
        **os.environ,
        "WINEPREFIX": str(CACHE / "platforms" / "wine"),
        "WINEDEBUG": "-all",
        "WINEDLLOVERRIDES": "mscoree=;mshtml=",
        "WINEPATH": f"Z:{prefix / 'Library' / 'bin'}",
        "PYTHONPATH": f"Z:{source};Z:{packages_for('windows')}",
        "TOKLEX_BUILD": "compiled",
    }
    # Wine needs pipes for its standard streams.
    pipes = {"input": b"", "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    command = "wine", prefix / "python.exe", *PYTEST, *arguments
    result = subprocess.run(command, cwd=ROOT, env=env, check=False, **pipes)
    print(result.stdout.decode(errors="replace"))
    return result.returncode


def arm(scratch, arguments):
    prefix = interpreter("linux-aarch64")
    include = f"-I{prefix / 'include' / f'python{PYTHON}'}"
    source = compiled(scratch, ".so", "aarch64-linux-gnu-gcc", "-fPIC", include)
    # The tests start `sys.executable`, which the kernel cannot run by itself.
    launcher = scratch / "python"
    launcher.write_text(f'#!/bin/sh\nexec {" ".join(QEMU)} -0 "$0" {prefix}/bin/python "$@"\n')
    launcher.chmod(0o755)
    paths = f"{source}:{packages_for('aarch64-manylinux_2_28')}"
    env = {**os.environ, "PYTHONHOME": str(prefix), "PYTHONPATH": paths, "TOKLEX_BUILD": "compiled"}
    return subprocess.call([launcher, *PYTEST, *arguments], cwd=ROOT, env=env)


def pyodide(scratch, arguments):
    folder = CACHE / "platforms" / "pyodide"
    if not folder.exists():
        run("npm", "install", "--silent", "--prefix", folder, "pyodide")
    shutil.copy(HERE / "pyodide.mjs", folder)
    source = environments.uncompiled_environment(scratch / "source")["PYTHONPATH"]
    # Later releases of Hypothesis need Rust.
    packages = packages_for("wasm32-pyodide2024", "3.14", "hypothesis<6.141")
    command = "node", folder / "pyodide.mjs", ROOT, source, packages, *PYTEST[2:], *arguments
    return subprocess.call(command)


def neon(scratch, arguments):
    """Count the ARM instructions of the searches over real code, with NEON and without."""
    include = f"-I{interpreter('linux-aarch64') / 'include' / f'python{PYTHON}'}"
    counts = []
    for flags in [], ["-DTOKLEX_PORTABLE"]:
        program = scratch / "searches"
        build = "aarch64-linux-gnu-gcc", "-O3", "-static", include, f"-I{ROOT / 'src'}", *flags
        run(*build, HERE / "searches.c", "-o", program)
        trace = *QEMU, "-singlestep", "-d", "exec,nochain", program
        text = Path(argparse.__file__).read_bytes()[:30_000]
        runs = [run(*trace, input=given, capture_output=True) for given in (text, b"")]
        counts.append((runs[0].stderr.count(b"\n") - runs[1].stderr.count(b"\n"), runs[0].stdout))
    (fast, answer), (portable, other_answer) = counts
    print(f"NEON {fast:,} instructions, portable {portable:,}: {portable / fast:.1f}x")
    return answer != other_answer


def main():
    checks = {check.__name__: check for check in (windows, arm, pyodide, neon)}
    parser = argparse.ArgumentParser(description=__doc__, epilog="Other options go to pytest.")
    parser.add_argument("platforms", nargs="*", help=f"of {', '.join(checks)} (default: all)")
    options, arguments = parser.parse_known_args()
    failed = []
    for name in options.platforms or checks:
        print(f"== {name}", flush=True)
        with tempfile.TemporaryDirectory() as scratch:
            failed += [name] * bool(checks[name](Path(scratch), arguments))
    raise SystemExit(f"failed on {', '.join(failed)}" if failed else 0)


if __name__ == "__main__":
    main()
