"""Whether to colour what is printed."""

import os
import sys

RESET, BOLD, GREY, RED, GREEN, YELLOW = (f"\x1b[{code}m" for code in (0, 1, 90, 31, 32, 33))
_VIRTUAL_TERMINAL = 4


def wants_colour() -> bool:
    """Follow the same variables as Python itself, in the same order."""
    setting = os.environ.get
    if setting("PYTHON_COLORS") in ("0", "1"):
        return setting("PYTHON_COLORS") == "1"
    if setting("NO_COLOR"):
        return False
    if setting("FORCE_COLOR"):
        return True
    return setting("TERM") != "dumb" and sys.stdout.isatty() and _shows_escapes()


def _shows_escapes() -> bool:
    """A Windows console must be asked to. An old one refuses, and so does NUL."""
    if sys.platform == "win32":
        import ctypes
        import msvcrt

        kernel, mode = ctypes.windll.kernel32, ctypes.c_ulong()
        console = ctypes.c_void_p(msvcrt.get_osfhandle(sys.stdout.fileno()))
        has_mode = kernel.GetConsoleMode(console, ctypes.byref(mode))
        return bool(has_mode and kernel.SetConsoleMode(console, mode.value | _VIRTUAL_TERMINAL))
    return True
