"""Classes of characters. Those named `_RUN` are ranges, for `primitives.skip`."""

BLANKS = " \t\f"
BLANK_RUN = " - \t-\t\f-\f"
LINE_ENDS = "\r\n"
QUOTES = "'\""
OPENERS = "([{"
CLOSERS = ")]}"
NAME_STARTS = "abcdefghijklmnopqrstuvwxyz_ABCDEFGHIJKLMNOPQRSTUVWXYZ"
NAME_RUN = "a-zA-Z0-9_-_"
UNUSED = "$?`!"  # they print, but no token is one of them outside an f-string
INVISIBLE = "\xad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff"  # besides blanks and controls
CURLY_DOUBLE = "“”„«»″"
CURLY_SINGLE = "‘’‚´′"
WIDE_OPENERS = "（［｛"
WIDE_CLOSERS = "）］｝"
NON_ASCII = "\x80"  # the first character that is
