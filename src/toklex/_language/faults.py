"""What can be wrong with source text. The stream and the table each word these in their own way.

The values are the stable codes of diagnostics. Comments say what `Fault.detail` holds.
"""

STRAY_CHARACTER = "stray-character"
NULL_CHARACTER = "null-character"
SURROGATE = "lone-surrogate"

INVALID_NUMBER = "invalid-number"  # the base's name
INVALID_DIGIT = "invalid-digit"  # the base's name and the digit
LEADING_ZERO = "leading-zero"

INVALID_PREFIX = "invalid-prefix"  # the two letters that clash
INVALID_ESCAPE = "invalid-escape"
NON_ASCII_BYTES = "non-ascii-bytes"
UNCLOSED_STRING = "unclosed-string"  # the quotes; "f", "t" or ""; whether a quote was escaped

UNCLOSED_FIELD = "unclosed-field"  # "f" or "t"; for `tokenize`, the row where the field opens
SINGLE_BRACE = "single-brace"  # "f" or "t"
NEWLINE_IN_SPEC = "newline-in-format-spec"  # "f" or "t"
FIELD_NEEDS_NEWER_PYTHON = "unsupported-in-field"
ESCAPED_BRACE = "escaped-brace"  # only a warning, and only from `tokenize`

UNCLOSED_BRACKET = "unclosed-bracket"
UNMATCHED_BRACKET = "unmatched-bracket"  # for `tokenize`, "f" or "t"
MISMATCHED_BRACKET = "mismatched-bracket"  # the offset of the open bracket

BAD_DEDENT = "bad-dedent"
MIXED_TABS = "mixed-tabs"
BAD_CONTINUATION = "bad-continuation"
UNFINISHED_CONTINUATION = "unfinished-continuation"

DEEP_BRACKETS = "too-many-brackets"
DEEP_INDENTATION = "too-many-indents"
DEEP_FSTRINGS = "too-many-fstrings"
DEEP_FIELDS = "too-many-fields"  # "f" or "t"
TOO_MANY = "too-many-faults"
MOST = 50_000  # of one source

UNDECODABLE = "undecodable-bytes"  # the encoding
UNKNOWN_ENCODING = "unknown-encoding"  # its name
ENCODING_CONFLICT = "encoding-conflict"  # the declared name
WIDE_ENCODING = "utf-16"  # "UTF-16" or "UTF-32"
OF_DECODING = (UNDECODABLE, UNKNOWN_ENCODING, ENCODING_CONFLICT, WIDE_ENCODING, SURROGATE)


class Fault:
    """A code and a span of the scanner's window, with the facts that a message needs."""

    __slots__ = ("code", "detail", "end", "index", "row", "start")

    def __init__(self, code: str, start: int, end: int, detail: tuple[object, ...] = ()) -> None:
        self.code = code
        self.start = start
        self.end = end
        self.detail = detail
        self.row = 0  # which window `start` counts in
        self.index = 0  # how many of the current window's tokens come before the fault

    def shifted(self, distance: int) -> "Fault":
        """Return this fault of a slice as a fault of the whole text."""
        detail = self.detail
        if self.code == MISMATCHED_BRACKET and isinstance(detail[0], int):
            detail = (detail[0] + distance,)
        return Fault(self.code, self.start + distance, self.end + distance, detail)


def position(fault: Fault) -> int:
    return fault.start
