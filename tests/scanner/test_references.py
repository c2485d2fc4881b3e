"""Small cases against the recorded answers of the real interpreters."""

import pytest

from tools.checks import compiler
from tools.oracles import record
from tools.oracles.judge import DifferenceError, judge

CASES = record.small_cases()
REFERENCE = record.recorded()


def test_the_stream_gives_what_tokenize_gives(version):
    assert len(CASES) > 450
    differences = {}
    for name, chunks in CASES.items():
        try:
            judge(chunks, version, REFERENCE(version))
        except DifferenceError as error:
            differences[name] = str(error)
    assert differences == {}


def test_diagnostics_agree_with_the_compiler(version):
    ask = REFERENCE(version)
    outcomes = {name: compiler.compare(record.whole(c), version, ask) for name, c in CASES.items()}
    assert {name: outcome for name, outcome in outcomes.items() if outcome.isupper()} == {}


@pytest.mark.parametrize("case", ["op-bang", "number-exp-plus", "fstring-nested-quote"])
def test_the_judge_tells_versions_apart(case):
    with pytest.raises(DifferenceError):
        judge(CASES[case], "3.11", REFERENCE("3.12"))
