"""What can be wrong with source text. The stream and the table each word these in their own way.

The values are the stable codes of diagnostics.
"""

STRAY_CHARACTER = "stray-character"
NULL_CHARACTER = "null-character"
SURROGATE = "lone-surrogate"
MERGE_CONFLICT = "merge-conflict"
PASTED_PROMPT = "pasted-prompt"

INVALID_NUMBER = "invalid-number"
INVALID_DIGIT = "invalid-digit"
LEADING_ZERO = "leading-zero"

INVALID_PREFIX = "invalid-prefix"
INVALID_ESCAPE = "invalid-escape"
NON_ASCII_BYTES = "non-ascii-bytes"
UNCLOSED_STRING = "unclosed-string"

UNCLOSED_FIELD = "unclosed-field"
SINGLE_BRACE = "single-brace"
NEWLINE_IN_SPEC = "newline-in-format-spec"
FIELD_NEEDS_NEWER_PYTHON = "unsupported-in-field"
ESCAPED_BRACE = "escaped-brace"  # only a warning, and only from `tokenize`

UNCLOSED_BRACKET = "unclosed-bracket"
UNMATCHED_BRACKET = "unmatched-bracket"
MISMATCHED_BRACKET = "mismatched-bracket"

BAD_DEDENT = "bad-dedent"
MIXED_TABS = "mixed-tabs"
BAD_CONTINUATION = "bad-continuation"
UNFINISHED_CONTINUATION = "unfinished-continuation"

DEEP_BRACKETS = "too-many-brackets"
DEEP_INDENTATION = "too-many-indents"
DEEP_FSTRINGS = "too-many-fstrings"
DEEP_FIELDS = "too-many-fields"
TOO_MANY = "too-many-faults"

UNDECODABLE = "undecodable-bytes"
UNKNOWN_ENCODING = "unknown-encoding"
ENCODING_CONFLICT = "encoding-conflict"
WIDE_ENCODING = "utf-16"
OF_DECODING = (UNDECODABLE, UNKNOWN_ENCODING, ENCODING_CONFLICT, WIDE_ENCODING, SURROGATE)


class Fault:
    """A code and a span of the scanner's window, with the facts that a message needs."""

    row = 0  # which window `start` counts in
    index = 0  # how many of the current window's tokens come before the fault

    base = ""  # of a number: "octal", say
    digit = ""  # the one that its base lacks
    prefixes = ""  # the two letters that clash
    quotes = ""  # those that opened the string
    letter = ""  # "f" or "t", in such a string
    has_escaped_quote = False
    lacks_opener = False  # it is the first quotes that were lost
    is_wrapped = False  # the closing quote is on the next line
    opener = 0  # the offset of the bracket that a closer does not match
    field_row = 0  # where an unclosed field opened
    encoding = ""

    def __init__(self, code: str, start: int, end: int, **facts: object) -> None:
        self.code = code
        self.start = start
        self.end = end
        for name, value in facts.items():
            getattr(Fault, name)  # refuses a misspelt fact
            setattr(self, name, value)

    def shift(self, distance: int) -> None:
        """Make this fault of a slice a fault of the whole text."""
        self.start += distance
        self.end += distance
        self.opener += distance


def position(fault: Fault) -> int:
    return fault.start
