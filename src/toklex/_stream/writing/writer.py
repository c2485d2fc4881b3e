"""What both ways of spacing share: the text so far, and where in the source's structure it is."""

from toklex._language import escapes, kinds
from toklex._language.dialects import Dialect
from toklex._native import primitives
from toklex._stream.writing.indents import Indents


class Writer:
    dialect: Dialect
    is_regex: bool
    done: list[str]
    parts: list[str]
    encoding: str | None = None
    indents: Indents
    fstrings: list[str]  # the START of each open f- or t-string
    last_kind: int = kinds.ENCODING  # stands for no token, as it writes nothing
    owes_indent: bool = False
    starts_statement: bool = True
    depth: int = 0

    def __init__(self, dialect: Dialect) -> None:
        self.dialect = dialect
        self.is_regex = dialect.tokenize_is_regex
        self.done, self.parts, self.fstrings = [], [], []
        self.indents = Indents(dialect)

    def result(self) -> str | bytes:
        text = "".join(self.done + self.parts)
        if self.encoding is None:
            return text
        looks_like_bom = self.encoding == "utf-8" and text.startswith("\ufeff")
        return text.encode("utf-8-sig" if looks_like_bom else self.encoding)

    def join_parts(self) -> None:
        last = self.parts.pop()  # loose mode may yet take it back
        self.done.append("".join(self.parts))
        self.parts = [last]
        primitives.check_signals()

    def end_line(self, kind: int) -> None:
        self.owes_indent = True
        if kind == kinds.NEWLINE and not self.depth:
            self.starts_statement = True

    def follow_regex_quirks(self, kind: int, text: str) -> None:
        """Up to 3.11, a broken string ends a statement, and none starts after a surplus closer."""
        if kind == kinds.ERRORTOKEN and text.endswith(("\r", "\n")):
            self.starts_statement |= not self.depth
        elif kind == kinds.OP and len(text) == 1:
            character = text[0]
            self.depth += (character in "([{") - (character in ")]}")

    def fstring_part(self, kind: int, text: str) -> str:
        """Keep track of open f-strings, and return a part of one as the source had it."""
        if kind in kinds.MIDDLES:
            if "{" in text or "}" in text:
                is_raw = bool(self.fstrings) and "r" in self.fstrings[-1].lower()
                return _double_braces(text, is_raw)
        elif kind not in kinds.ENDS:
            self.fstrings.append(text)
        elif self.fstrings:
            self.fstrings.pop()
        return text


def _double_braces(text: str, is_raw: bool) -> str:
    """Double each brace but those of a named escape."""
    parts = []
    backslashes = 0
    opens_name = in_name = False
    for character in text:
        parts.append(character)
        if character == "{" and opens_name:
            in_name = True
        elif character == "}" and in_name:
            in_name = False
        elif character in "{}":
            parts.append(character)
        opens_name = character == escapes.NAMED and backslashes % 2 == 1 and not is_raw
        backslashes = backslashes + 1 if character == "\\" else 0
    return "".join(parts)
