"""Puts the compiled module, if there is one, in the place of those that it was linked from."""

import sys


def load() -> bool:
    try:
        from toklex._compiled import MODULES
    except ImportError:  # there is none, or this is a subinterpreter
        return False
    for name, members in MODULES.items():
        module = sys.modules[name] = type(sys)(name)
        vars(module).update(members)
    return True


COMPILED = load()
