"""The backslash escapes that take more than one character."""

DIGIT_COUNTS = {"x": 2, "u": 4, "U": 8}
LAST_CODE_POINT = 0x10FFFF
NAMED = "N"  # as in \N{DEGREE SIGN}, whose braces open no field of an f-string
NAME_RUN = "A-Za-z0-9 - ---"


def character_named(name: str) -> str:
    """Return what the host's Unicode data has for a name, or nothing."""
    try:
        return f"\\{NAMED}{{{name}}}".encode().decode("unicode_escape")
    except UnicodeDecodeError:
        return ""
