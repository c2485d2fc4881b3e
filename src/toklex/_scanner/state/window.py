"""The text in view: a whole source, or the row that a reader last gave."""

from toklex._language import limits
from toklex._native import primitives
from toklex._native.marks import acyclic
from toklex._native.primitives import Chars, Text


@acyclic
class Window:
    source: str
    text: Text  # `source`, for searching
    chars: Chars  # ... and for indexing
    size: int = 0
    limit: int = 0  # where the scan stops: `size`, a pause, or 0 once it is halted
    row: int = 0  # counts windows
    more_may_follow: bool = False
    is_carrying: bool = False  # a token began at `carry_start` and outlasts the window
    carry_start: int = 0

    def __init__(self, more_may_follow: bool) -> None:
        self.more_may_follow = more_may_follow
        self.text = primitives.no_text()

    def __dealloc__(self) -> None:
        primitives.release_text(self.text)

    def load(self, source: str) -> None:
        size = len(source)
        if size > limits.LARGEST:
            limits.check_size(size)
        self.text = primitives.load_text(self.text, source)
        self.chars = primitives.chars_of(self.text)
        self.source = source
        self.size = self.limit = size
        self.row += 1

    def halt(self) -> None:
        self.limit = 0

    def pause_at(self, pos: int) -> None:
        self.limit = min(pos, self.size)

    def after_line_end(self, pos: int) -> int:
        """Return where the CR, LF or CRLF at `pos` stops."""
        return pos + 2 if self.chars[pos] == "\r" and self.chars[pos + 1] == "\n" else pos + 1

    def after_escape(self, backslash: int) -> int:
        """Return where the character or the line end after a backslash stops."""
        return min(self.after_line_end(backslash + 1), self.size)

    def carry(self, start: int) -> int:
        """Leave the token that began at `start` for the next window to finish."""
        if not self.is_carrying:
            self.is_carrying = True
            self.carry_start = start
        return self.size

    def finish_token(self, start: int) -> int:
        """Return a token's start, which is -1 if it began in an earlier window."""
        if not self.is_carrying:
            return start
        self.is_carrying = False
        return -1
