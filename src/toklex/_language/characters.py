"""Classes of ASCII characters. Those named `_RUN` are ranges, for `primitives.skip`."""

BLANKS = " \t\f"
BLANK_RUN = " - \t-\t\f-\f"
LINE_ENDS = "\r\n"
QUOTES = "'\""
OPENERS = "([{"
CLOSERS = ")]}"
NAME_STARTS = "abcdefghijklmnopqrstuvwxyz_ABCDEFGHIJKLMNOPQRSTUVWXYZ"
NAME_RUN = "a-zA-Z0-9_-_"
UNUSED = "$?`!"  # they print, but no token is one of them outside an f-string
NON_ASCII = "\x80"  # the first character that is
