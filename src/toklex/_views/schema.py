"""What the exported forms of a token have in common. See docs/command-line.md."""

import re

FORMAT_VERSION = 1
POSITIONS = ("start_row", "start_column", "end_row", "end_column")


def without_surrogates(data: bytes) -> bytes:
    """Put U+FFFD for each surrogate in UTF-8. Both take three bytes, so nothing moves."""
    return re.sub(rb"\xed[\xa0-\xbf][\x80-\xbf]", "\ufffd".encode(), data)
