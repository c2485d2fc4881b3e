"""Runs the tests and a fuzzer on a build with AddressSanitizer and UBSan. Needs clang."""

import argparse
import os
import subprocess
import tempfile
from pathlib import Path

from tools.builds import environments
from tools.oracles import record

HOST = "3.13"  # the newest that atheris supports
# Without -fno-wrapv, Python's own flags would hide signed overflow.
FLAGS = (
    "-g -O1 -fno-wrapv -fsanitize=address,undefined,fuzzer-no-link -fno-sanitize-recover=all"
    " -DCYTHON_USE_FREELISTS=0"
    " -DCYTHON_VECTORCALL_TPNEW=0"  # Cython's own code for `__new__` adds 0 to a null pointer
)


def main():
    parser = argparse.ArgumentParser(description=__doc__, epilog="Other options go to pytest.")
    parser.add_argument("--seconds", type=int, default=1200, help="how long to fuzz")
    options, for_pytest = parser.parse_known_args()
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        tests = "--group", f"{environments.ROOT / 'pyproject.toml'}:test"
        interpreter = environments.environment(HOST, scratch / "env", "atheris", "pyarrow", *tests)
        clang = {"CC": "clang", "LDSHARED": "clang -shared", "CFLAGS": FLAGS}
        env = {**os.environ, **clang, "TOKLEX_REQUIRE_COMPILED": "1"}
        environments.install(interpreter, environments.copy_checkout(scratch / "checkout"), env=env)

        where = [interpreter, "-c", "import atheris; print(atheris.path())"]
        runtime = Path(subprocess.check_output(where, text=True).strip(), "asan_with_fuzzer.so")
        env = {
            **os.environ,
            "LD_PRELOAD": f"{runtime} libstdc++.so.6",
            # Python frees little as it exits, so `tools.checks.leaks` looks for leaks instead.
            "ASAN_OPTIONS": "detect_leaks=0:malloc_context_size=0",
            "PYTHONMALLOC": "malloc",
            "TOKLEX_BUILD": "compiled",
        }
        # Capturing the descriptors would swallow a sanitizer's report.
        pytest = "-m", "pytest", "-p", "no:cacheprovider", "--capture=sys", *for_pytest
        environments.run(interpreter, *pytest, cwd=environments.ROOT, env=env)

        corpus = scratch / "corpus"
        corpus.mkdir()
        for number, chunks in enumerate(record.small_cases().values()):
            source = record.whole(chunks)
            data = source if isinstance(source, bytes) else source.encode("latin-1", "replace")
            (corpus / str(number)).write_bytes(bytes([number % 8, number // 8 % 4]) + data)
        limits = f"-max_total_time={options.seconds}", "-max_len=400", "-seed=1", "-timeout=20"
        reports = "-verbosity=0", "-print_final_stats=1", "-print_funcs=0"
        fuzz = interpreter, "-m", "tools.checks.fuzz", corpus
        environments.run(*fuzz, *limits, *reports, cwd=environments.ROOT, env=env)


if __name__ == "__main__":
    main()
