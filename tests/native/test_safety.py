"""Ways to misuse compiled code. None may crash, leak or hang."""

import contextlib
import gc
import signal
import subprocess
import sys
import sysconfig
import threading
import tokenize
import weakref
from concurrent.futures import ThreadPoolExecutor

import pytest
from support import stream, strings

import toklex
from tools.checks import leaks


def test_a_reader_that_re_enters():
    tokens = toklex.generate_tokens(lambda: next(tokens))
    with pytest.raises(ValueError, match="already executing"):
        next(tokens)
    assert list(tokens) == []


def test_a_reader_that_tokenizes():
    lines = iter(["a b\n", "c\n"])

    def readline():
        assert strings(stream("x y"))[:2] == ["x", "y"]
        return next(lines)

    assert [t.string for t in toklex.generate_tokens(readline)] == ["a", "b", "\n", "c", "\n", ""]


def test_a_reader_that_raises(version):
    with pytest.raises(ZeroDivisionError):
        next(toklex.generate_tokens(lambda: 1 / 0, version=version))


def test_a_str_subclass_that_lies(version):
    class Liar(str):
        __len__ = lambda self: 10**6  # noqa: E731
        __getitem__ = __str__ = __add__ = None

    tokens = toklex.generate_tokens(iter([Liar("é b")]).__next__, version=version)
    assert strings(tokens)[:2] == ["é", "b"]


@pytest.mark.parametrize("line", [None, 1, ["a"], object()])
def test_a_reader_of_any_other_type(version, line):
    for function in toklex.generate_tokens, toklex.tokenize:
        with pytest.raises(TypeError, match="readline"):
            next(function(lambda: line, version=version))


@pytest.mark.parametrize("name", ["Token", "Tokens", "Edit"])
def test_objects_that_lex_did_not_make(name):
    cls = getattr(toklex, name)
    with pytest.raises(TypeError):
        cls()
    hollow = cls.__new__(cls)
    refusals = TypeError, AttributeError, IndexError, ValueError, ImportError
    good = toklex.lex("a")
    for attribute in dir(hollow):
        for arguments in (), (0,), (1, 0), (good[0],), (good[0], "b"), (None,):
            with contextlib.suppress(*refusals):
                getattr(hollow, attribute)(*arguments)
    with pytest.raises((TypeError, AttributeError, ValueError)):
        good.edit().delete(hollow)


def test_no_leak():
    assert leaks.blocks_kept(300) < 300


def test_a_finalizer_that_tokenizes():
    class Busy:
        def __del__(self):
            assert strings(stream("x y z"))[:3] == ["x", "y", "z"]

    seen = []
    for token in stream("a b c d e f"):
        token.busy = Busy()
        seen.append(token.string)
        gc.collect(0)
    assert seen[:6] == [*"abcdef"]


def in_threads(work):
    barrier = threading.Barrier(4)
    with ThreadPoolExecutor(4) as pool:
        return list(pool.map(lambda _: (barrier.wait(), work())[1], range(4)))


@pytest.mark.needs("threads")
def test_threads_share_tokens():
    def look(tokens):
        rows = [(t.start, t.line, tokens.partner(t), tokens.at(*t.start)) for t in tokens]
        return rows, tokens.position(9, "utf-8"), tokens.diagnostics, bytes(tokens.types)

    source = "é = [f'{a}', (b)] $\n" * 30
    races = 300 if toklex.COMPILED and sysconfig.get_config_var("Py_GIL_DISABLED") else 10
    for _ in range(races):
        shared = toklex.lex(source)
        assert in_threads(lambda: look(shared)) == [look(toklex.lex(source))] * 4  # noqa: B023


@pytest.mark.parametrize("make", [stream, lambda source: iter(toklex.lex(source))])
@pytest.mark.needs("threads")
def test_threads_share_an_iterator(make):
    def take():
        taken = []
        while True:
            try:
                token = next(shared)
            except ValueError:
                continue
            except StopIteration:
                return taken
            taken.append((token.start, token.string))

    source = "a = b + 1\n" * 2000
    shared = make(source)
    taken = [token for part in in_threads(take) for token in part]
    assert sorted(taken) == [(token.start, token.string) for token in make(source)]


@pytest.mark.needs("processes")
def test_the_gil_is_left_as_it_was():
    code = (
        "import sys, toklex, toklex._cli.jsonl; toklex.lex('').edit(), toklex.untokenize([]);"
        " print(getattr(sys, '_is_gil_enabled', lambda: True)())"
    )
    expected = not sysconfig.get_config_var("Py_GIL_DISABLED")
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == f"{expected}\n"


@pytest.mark.parametrize(
    "call",
    [
        "collections.deque(toklex.generate_tokens(itertools.repeat('a + b\\n').__next__), 0)",
        "toklex.untokenize(itertools.repeat((toklex.OP, '')))",
        "collections.deque(map(toklex.lex, itertools.repeat('a + b\\n' * 10**6)), 0)",
    ],
)
@pytest.mark.needs("unix")
def test_ctrl_c_interrupts_an_endless_call(call):
    code = (
        "import collections, itertools, signal, toklex; toklex.lex, toklex.untokenize;"
        " signal.signal(signal.SIGALRM, signal.default_int_handler);"
        f" signal.setitimer(signal.ITIMER_REAL, 0.1); {call}"
    )
    result = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, timeout=30, check=False
    )
    assert result.returncode == -signal.SIGINT
    assert b"KeyboardInterrupt" in result.stderr


@pytest.mark.parametrize("cls", [toklex.TokenInfo, type("Mine", (toklex.TokenInfo,), {})])
def test_a_short_token_info(cls):
    short = tuple.__new__(cls, (1, "a"))
    assert (len(short), short.string) == (2, "a")
    for field in "start", "end", "line":
        with contextlib.suppress(AttributeError, IndexError):
            assert getattr(short, field) is None
    other = tuple.__new__(tokenize.TokenInfo, ())
    with pytest.raises((TypeError, IndexError)):  # noqa: PT012
        other.__class__ = cls
        other.line  # noqa: B018


@pytest.mark.parametrize("keeps", [1, 3, 7, 100])
def test_a_token_of_a_loop_that_is_kept_never_changes(keeps):
    def fields(token):
        return token.type, token.string, token.start, token.end, token.index, token.line

    tokens = toklex.lex("if a:\n  b = '''c\n''' + " + "d + " * 100 + "e\n" * 300)
    expected = [fields(tokens[index]) for index in range(len(tokens))]
    assert [fields(token) for token in tokens] == expected
    kept = [token for token in tokens if token.index % keeps == 0]
    assert (list(map(fields, kept)), kept[-1]) == (expected[::keeps], tokens[kept[-1].index])
    with pytest.raises(AttributeError):
        kept[0].string = "x"


def test_a_cycle_through_vars_is_collected():
    class Node:
        pass

    node = Node()
    node.token = next(stream("a\n"))
    vars(node.token)["node"] = node
    watch = weakref.ref(node)
    del node
    gc.collect()
    assert watch() is None


IN_SUBINTERPRETER = """
import sys
{first}
code = "import toklex; assert [t.string for t in toklex.lex('a b')][:2] == ['a', 'b']"
if sys.version_info >= (3, 14):
    from concurrent import interpreters
    interpreters.create().exec(code)
if sys.version_info >= (3, 13):
    import _interpreters
    assert _interpreters.exec(_interpreters.create("legacy"), code) is None
else:
    import _xxsubinterpreters as interpreters
    interpreters.run_string(kept := interpreters.create(), code)
import toklex
print(toklex.COMPILED, end="")
"""


@pytest.mark.needs("processes")
@pytest.mark.parametrize("first", ["", "import toklex"])
def test_a_subinterpreter_leaves_the_main_one_as_fast(first):
    command = [sys.executable, "-c", IN_SUBINTERPRETER.format(first=first)]
    assert subprocess.check_output(command, text=True) == str(toklex.COMPILED)
