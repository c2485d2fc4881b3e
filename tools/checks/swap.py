"""Runs a module with toklex behind the standard names. Its arguments are those of `python -m`.

With TOKLEX_SWAP=0 it runs the module the same way, untouched. With TOKLEX_CALLS=FILE it writes
down how often toklex was called.
"""

import atexit
import os
import runpy
import sys
import tokenize

NAMES = ("tokenize", "generate_tokens", "untokenize", "detect_encoding", "open")
calls = 0


def counted(function):
    def call(*arguments, **options):
        global calls
        calls += 1
        return function(*arguments, **options)

    return call


def swap():
    import toklex

    for name in NAMES:
        setattr(tokenize, name, counted(getattr(toklex, name)))


def write_calls():
    with open(os.environ["TOKLEX_CALLS"], "w") as file:
        file.write(str(calls))


if __name__ == "__main__":
    if os.environ.get("TOKLEX_SWAP") != "0":
        swap()
    if "TOKLEX_CALLS" in os.environ:
        atexit.register(write_calls)
    del sys.argv[0]
    sys.path[0] = os.getcwd()
    runpy.run_module(sys.argv[0], run_name="__main__", alter_sys=True)
