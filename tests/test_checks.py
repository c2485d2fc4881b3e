"""Each long check passes on toklex, and fails on each of several broken copies of it."""

import pytest
from support import REAL_FILES

import toklex
from tools.checks import comparison, compiler, differential, recovery
from tools.oracles import record
from tools.oracles.references import CrashError

CASES = list(record.small_cases().values())
REFERENCE = record.recorded()
LEX, GENERATE = toklex.lex, toklex.generate_tokens


def differential_fails(version="3.13", cases=CASES, ask=None):
    recorded = REFERENCE(version)

    def lenient(operation, argument):
        try:
            return recorded(operation, argument)
        except LookupError:  # broken tokens lead to questions that were never asked
            return [("unasked", ())] * 2

    return comparison.has_failed(differential.compare_all(cases, version, ask or lenient)[0])


def compiler_fails():
    counts, _ = compiler.compare_all(map(record.whole, CASES), "3.13", REFERENCE("3.13"))
    return comparison.has_failed(counts)


def recovery_fails():
    texts = [path.read_text(encoding="utf-8") for path in (REAL_FILES[0], REAL_FILES[2])]
    counts = recovery.measure(recovery.trials(texts, 10, "test"), recovery.toklex_result)
    return recovery.has_failed({"all": counts["all"]})


@pytest.fixture
def with_diagnostics(monkeypatch):
    """Make `lex` pass its diagnostics through a function."""

    class Changed:
        def __init__(self, tokens, change):
            self.tokens, self.diagnostics = tokens, tuple(change(tokens.diagnostics))

        def __getattr__(self, name):
            return getattr(self.tokens, name)

        def __getitem__(self, key):
            return self.tokens[key]

        def __len__(self):
            return len(self.tokens)

    return lambda change: monkeypatch.setattr(
        toklex, "lex", lambda source, **options: Changed(LEX(source, **options), change)
    )


@pytest.mark.parametrize("check", [differential_fails, compiler_fails, recovery_fails])
def test_toklex_passes(check, with_diagnostics):
    with_diagnostics(tuple)
    assert not check()


def test_a_reference_that_always_dies():
    def die(*_):
        raise CrashError

    assert differential_fails(ask=die)


def test_no_input():
    assert differential_fails(cases=[])
    assert recovery.has_failed({})


@pytest.mark.parametrize(
    "code",
    [
        "stray-character", "invalid-number", "leading-zero", "unclosed-string", "unclosed-bracket",
        "unmatched-bracket", "bad-dedent", "bad-continuation", "single-brace",
    ],
)  # fmt: skip
def test_one_wrong_code(with_diagnostics, code):
    with_diagnostics(
        lambda ds: [d._replace(code="mixed-tabs") if d.code == code else d for d in ds]
    )
    assert compiler_fails()


def test_every_fault_five_times(with_diagnostics):
    with_diagnostics(lambda found: [fault for fault in found for _ in range(5)])
    assert compiler_fails()
    assert recovery_fails()


@pytest.mark.parametrize("fields", [{"code": "mixed-tabs"}, {"offset": 0, "start": (1, 0)}])
def test_a_wrong_place_or_code_in_recovery(with_diagnostics, fields):
    with_diagnostics(lambda found: [fault._replace(**fields) for fault in found])
    assert recovery_fails()


def test_a_stream_that_always_raises(monkeypatch):
    def refuse(*_, **__):
        raise toklex.TokenError("no", (1, 0))

    monkeypatch.setattr(toklex, "generate_tokens", refuse)
    assert differential_fails()
    counts, _ = compiler.compare_all(
        ["a\n"], "3.13", lambda how, _: ([], None) if how == "text" else None
    )
    assert comparison.has_failed(counts)


@pytest.mark.filterwarnings("ignore::SyntaxWarning")
def test_untokenize_gives_garbage_for_any_one_input(version, monkeypatch):
    counted = [chunks for chunks in CASES if untokenizes(chunks, version)]
    assert len(counted) > 200
    monkeypatch.setattr(toklex, "untokenize", lambda *_, **__: "garbage")
    assert [chunks for chunks in counted if not differential_fails(version, [chunks])] == []


def untokenizes(chunks, version):
    try:
        return bool(list(GENERATE(iter(chunks).__next__, version=version)))
    except (toklex.TokenError, SyntaxError, TypeError):
        return False


@pytest.mark.parametrize("field", ["string", "line"])
def test_a_lone_cr_becomes_lf(version, monkeypatch, field):
    def rewriting(readline, **options):
        for token in GENERATE(readline, **options):
            text = getattr(token, field)
            yield token._replace(**{field: text if "\r\n" in text else text.replace("\r", "\n")})

    monkeypatch.setattr(toklex, "generate_tokens", rewriting)
    assert differential_fails(version)
