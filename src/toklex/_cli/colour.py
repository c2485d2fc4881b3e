"""Whether to colour what is printed."""

import os
import sys

RESET, BOLD, GREY, RED, GREEN, YELLOW = (f"\x1b[{code}m" for code in (0, 1, 90, 31, 32, 33))


def wants_colour() -> bool:
    """Follow the same variables as Python itself, in the same order."""
    setting = os.environ.get
    if setting("PYTHON_COLORS") in ("0", "1"):
        return setting("PYTHON_COLORS") == "1"
    if setting("NO_COLOR"):
        return False
    return bool(setting("FORCE_COLOR")) or (setting("TERM") != "dumb" and sys.stdout.isatty())
