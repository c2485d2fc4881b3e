"""Records what the real interpreters answer for the small cases, so tests need only the host."""

import ast
import collections
import contextlib
import gzip
import hashlib
import json
import subprocess
import sys
import tempfile

from tools.builds import environments
from tools.checks import compiler
from tools.oracles.judge import judge, split
from tools.oracles.references import TARGETS, Reference, python

DATA = environments.ROOT / "tests" / "data"
ANSWERS = DATA / "answers.json.gz"


def read_cases(name):
    with open(DATA / name, encoding="utf-8") as file:
        cases = [json.loads(line) for line in file]
    for case in cases:
        if "source_hex" in case:
            case["source"] = bytes.fromhex(case["source_hex"])
    return cases


def small_cases():
    """Map each case's name to what its reader gives."""
    cases = read_cases("cases.jsonl") + read_cases("findings.jsonl")
    return {case["id"]: tuple(case.get("lines") or split(case["source"])) for case in cases}


def whole(chunks):
    return chunks[0][:0].join(chunks) if chunks else ""


def key(operation, argument):
    return hashlib.sha256(ascii((operation, argument)).encode()).hexdigest()[:12]


def recorded():
    """Return a function of a version that stands in for its `Reference`."""
    answers = json.loads(gzip.decompress(ANSWERS.read_bytes()))

    def reference(version):
        def ask(operation, argument):
            for answer, versions in answers.get(key(operation, argument), {}).items():
                if version in versions:
                    return ast.literal_eval(answer)
            raise LookupError(f"run `python -m tools.oracles.record` to ask about {argument!a}")

        return ask

    return reference


def print_questions():
    """The judge's questions depend a little on the host's Unicode data."""
    for version in TARGETS:
        reference = Reference(version)

        def ask(operation, argument, reference=reference, version=version):
            answer = reference(operation, argument)
            print(json.dumps([key(operation, argument), ascii(answer), version]))
            return answer

        for chunks in small_cases().values():
            with contextlib.suppress(AssertionError):  # the tests will show it
                judge(chunks, version, ask)
            with contextlib.suppress(AssertionError):
                compiler.compare(whole(chunks), version, ask)
        reference.close()


def main():
    answers = collections.defaultdict(lambda: collections.defaultdict(list))
    with tempfile.TemporaryDirectory() as folder:
        environment = environments.uncompiled_environment(folder)
        for host in TARGETS[2:]:
            command = [python(host), "-m", "tools.oracles.record", "--questions"]
            output = subprocess.check_output(command, env=environment, cwd=environments.ROOT)
            for question, answer, version in map(json.loads, output.splitlines()):
                # Where a reference reads stale memory its answer varies; the first is kept.
                if not any(version in versions for versions in answers[question].values()):
                    answers[question][answer].append(version)
    ANSWERS.write_bytes(gzip.compress(json.dumps(answers, indent=0).encode(), mtime=0))


if __name__ == "__main__":
    print_questions() if "--questions" in sys.argv else main()
