"""Python's limits, and toklex's own. docs/limits.md says what happens past each."""

MOST_BRACKETS = 200
MOST_INDENTS = 99
MOST_FSTRINGS = 149

MOST_FAULTS = 50_000  # of one source
LARGEST = 2**31 - 1  # offsets are 32-bit


def check_size(size: int) -> None:
    if size > LARGEST:
        raise ValueError("the source is too large: toklex takes less than 2 GiB at a time")
