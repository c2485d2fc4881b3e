"""From tokens back to source text."""

from collections.abc import Iterable, Sequence
from typing import Any

from toklex._language import kinds, types
from toklex._language.dialects import HOST, Dialect, Version, resolve
from toklex._scanner import primitives
from toklex._stream import objects
from toklex._stream.indents import Indents

_KIND_OF_TYPE = dict(zip(types.TYPES, range(kinds.OP), strict=False))
_KINDS = bytes(_KIND_OF_TYPE.get(number, kinds.OP) for number in range(256))
_SPACES = tuple(" " * count for count in range(80))
_MOST_PARTS = 500  # they are joined while the processor still has them cached
_NOTHING = -1  # the kind before the first token


def untokenize(iterable: Iterable[Sequence[Any]], *, version: Version = None) -> Any:
    """Return source text for the tokens, or bytes if one of them is ENCODING.

    Five-tuples are spaced by their positions. From the first two-tuple on, spacing is loose.
    """
    writer = Writer(resolve(version, HOST))
    is_loose = False
    for item in iterable:
        token = objects.as_tuple(item)
        if len(token) == 2 and not is_loose:
            is_loose = True
            writer.forget_positions()
        if len(token) < 2 or (len(token) != 5 and not is_loose):
            raise ValueError(f"a token has 2 or 5 fields, not {len(token)}")
        kind = _kind_of(token[0])
        if len(writer.parts) > _MOST_PARTS:
            writer.join_parts()
        if kind == kinds.ENDMARKER and not is_loose:
            break
        if is_loose:
            writer.write_loose(kind, objects.as_str("" if kind == kinds.DEDENT else token[1]))
        else:
            writer.write_placed(kind, token)
    return writer.result()


def _kind_of(number: object) -> int:
    """Callers make up types of their own, which are written as operators are."""
    index = number if isinstance(number, int) else -1
    return _KINDS[index] if 0 <= index < 256 else kinds.OP


class Writer:
    def __init__(self, dialect: Dialect) -> None:
        self.dialect = dialect
        self.done: list[str] = []
        self.parts: list[str] = []
        self.encoding: str | None = None
        self.indents = Indents(dialect)
        self.fstrings: list[str] = []  # the START of each open f- or t-string
        self.last_kind = _NOTHING
        self.last_text = ""
        self.owes_indent = False
        self.starts_statement = True
        self.counts_brackets = dialect.forgiving
        self.depth = 0

        self.row = 1
        self.column = 0
        self.last_token: tuple[Any, ...] = (None, "", None, None, "")
        self.skipped_rows = False

        self.follows_string = False
        self.follows_empty_string = False
        self.follows_empty_text = False  # only f"{a:{{b}}}" has that before its last `{`
        self.dots = 0  # how many touch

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

    def write_placed(self, kind: int, token: tuple[Any, ...]) -> None:
        if kind == kinds.DEDENT:
            self.indents.pop()
            self.skipped_rows |= objects.int_at(token, 3, 0) > self.row
            self.row, self.column = objects.int_at(token, 3, 0), objects.int_at(token, 3, 1)
            return
        text = objects.as_str(token[1])
        if kind == kinds.ENCODING:
            self.encoding = text
            return
        if kind == kinds.INDENT:
            self.indents.push(text)
            return
        row, column = objects.int_at(token, 2, 0), objects.int_at(token, 2, 1)
        if kind == kinds.NEWLINE and row < self.row and self.last_kind == kinds.NL and not text:
            return  # 3.8 gives `# a` both, on one row

        ends_line = kind == kinds.NEWLINE or kind == kinds.NL
        if self.last_kind == kinds.ERRORTOKEN and self.starts_statement and row > self.row:
            # After a broken string, a join would make a blank line a statement.
            if kind == kinds.NL or kind == kinds.COMMENT:
                self.row += 1
                self.column = 0
        if self.starts_statement and self._opens_statement(kind, row):
            self._lead_statement(ends_line, row, column, objects.as_str(token[4] or ""))
        else:
            self._move_to(ends_line, row, column)

        self.row, self.column = objects.int_at(token, 3, 0), objects.int_at(token, 3, 1)
        self._follow_lines(kind, text)
        if ends_line:
            self.row += 1
            self.column = 0
        elif kinds.FSTRING_START <= kind <= kinds.TSTRING_END:
            doubled = self._fstring_part(kind, text)
            if doubled is not text:  # the second of each pair of braces has no column
                last_row = doubled.splitlines()[-1]
                self.column += last_row.count("{{") + last_row.count("}}")
                text = doubled
        self.parts.append(text)
        self.last_kind = kind
        self.last_token = token

    def _follow_lines(self, kind: int, text: str) -> None:
        """Keep track of where lines and statements start."""
        if kind == kinds.NL or kind == kinds.NEWLINE:
            self.owes_indent = True
        # Up to 3.11, a broken string ends its line, and no statement starts after a surplus closer.
        if kind == kinds.NEWLINE or (kind == kinds.ERRORTOKEN and text.endswith(("\r", "\n"))):
            self.starts_statement |= not self.depth
        elif self.counts_brackets and kind == kinds.OP and len(text) == 1:
            character = text[0]
            self.depth += (character in "([{") - (character in ")]}")

    def _opens_statement(self, kind: int, row: int) -> bool:
        if kind == kinds.NEWLINE or kind == kinds.COMMENT:
            return row > self.row and self.dialect.forgiving  # up to 3.11, a backslash opens one
        return kind != kinds.NL

    def _lead_statement(self, ends_line: bool, row: int, column: int, line: str) -> None:
        """Move to a statement's first token, and see to it that the statement keeps its level."""
        parts = self.parts
        mark = len(parts)
        is_joined = row > self.row or self.skipped_rows
        self._move_to(ends_line, row, column)
        self.starts_statement = self.skipped_rows = False
        lead = parts[mark] if len(parts) == mark + 1 else "".join(parts[mark:])

        # Spaces alone always come out right, unless the caller moved tokens on purpose.
        texts = self.indents.texts
        is_suspect = is_joined and bool(texts)
        if line and (len(lead) != column or not line.startswith(lead)):
            blanks = line[:column] + texts[-1] if texts else line[:column]
            is_suspect |= ("\t" in blanks or "\f" in blanks) if texts else blanks.endswith("\f")
        settled = self.indents.settle(lead, is_suspect)
        if settled is not lead:
            parts[mark:] = [settled]
            if "\\" in lead and self.dialect.forgiving:
                parts.append(lead[lead.index("\\") :])

    def _move_to(self, ends_line: bool, row: int, column: int) -> None:
        if self.owes_indent and not ends_line and self.indents.texts:
            indent = self.indents.texts[-1]
            if column >= len(indent):
                self.parts.append(indent)
                self.column = len(indent)
            self.owes_indent = False
        if row < self.row or (row == self.row and column < self.column):
            raise ValueError(
                f"start ({row},{column}) precedes previous end ({self.row},{self.column})"
            )
        if row > self.row:
            self._join_rows(row - self.row, ends_line)
        gap = column - self.column
        if gap > 0:
            self.parts.append(_SPACES[gap] if gap < len(_SPACES) else " " * gap)

    def _join_rows(self, count: int, ends_line: bool) -> None:
        join = "\\\n"
        line = self.last_token[4]
        if line and self.dialect.keeps_blanks_before_join:
            if line.endswith("\r\n"):
                join = "\\\r\n"
            elif line.endswith("\r") and not ends_line:  # an LF after it would make a CRLF
                join = "\\\r"
            if self.last_kind != kinds.NEWLINE and self.last_kind != kinds.NL:
                line = line.rstrip("\\\r\n")
                self.parts.append(line[len(line.rstrip(" \t\f")) :])
        self.parts.append(join * count)
        self.column = 0

    def forget_positions(self) -> None:
        self.indents = Indents(self.dialect)
        self.owes_indent = self.starts_statement = self.last_kind == _NOTHING
        self.last_text = objects.as_str(self.last_token[1])
        if self.last_kind == kinds.NAME or self.last_kind == kinds.NUMBER:
            self.last_kind = kinds.OP  # it was written with no space after it

    def write_loose(self, kind: int, text: str) -> None:
        if kind == kinds.ENCODING:
            self.encoding = text
            return
        follows_string = self.follows_string
        self.follows_string = kind == kinds.STRING
        if kind == kinds.INDENT:
            self.indents.push(text)
            return
        if kind == kinds.DEDENT:
            self.indents.pop()
            return

        if self.owes_indent or self.starts_statement:
            if kind != kinds.NEWLINE and kind != kinds.NL:
                self._indent_loosely(kind, text)
            elif kind == kinds.NL and self._would_vanish(text):
                self.parts.append(" ")
        self._follow_lines(kind, text)
        self._separate(kind, text, follows_string)

        is_part = kinds.FSTRING_START <= kind <= kinds.TSTRING_END
        self.parts.append(self._fstring_part(kind, text) if is_part else text)
        if (kind == kinds.NAME or kind == kinds.NUMBER) and not self.fstrings:
            self.parts.append(" ")
        if kind == kinds.STRING:
            self.follows_empty_string = len(text) > 1 and len(text.lstrip("bBrRuUfF")) == 2
        else:
            self.follows_empty_string = _is_end(kind) and self.last_kind == kind - 2
        self.follows_empty_text = _is_middle(self.last_kind) and not self.last_text
        self.last_kind = kind
        self.last_text = text

    def _would_vanish(self, line_end: str) -> bool:
        """Is this the end of a line of blanks, which without one would be no line?"""
        if not line_end:
            return self.last_kind != kinds.COMMENT
        return line_end == "\n" and self.last_text.endswith("\r")

    def _indent_loosely(self, kind: int, text: str) -> None:
        owes_indent = self.owes_indent
        self.owes_indent = False
        texts = self.indents.texts
        if self.starts_statement and kind != kinds.COMMENT:
            self.starts_statement = False
            if texts:
                self.parts.append(self.indents.settle(texts[-1], True))
            if kind == kinds.ERRORTOKEN and text in (" ", "\t", "\f"):
                self.parts.append("\\\n")  # or the blank would be indentation
        elif texts and owes_indent and not self.fstrings:
            if kind != kinds.ERRORTOKEN or len(text) > 1:  # blanks would be more error tokens
                self.parts.append(texts[-1])

    def _separate(self, kind: int, text: str, follows_string: bool) -> None:
        """Write the space that goes before a token in loose mode, if any."""
        last = self.last_kind
        follows_word = last == kinds.NAME or last == kinds.NUMBER
        spaces = 0
        if follows_word and not self.fstrings:
            if kind == kinds.ERRORTOKEN and len(text) == 1:
                self.parts.pop()  # the space would be one more error token
        elif self._would_fuse(kind, text, follows_word):
            spaces = 1
        if (kind == kinds.STRING or kind == kinds.FSTRING_START) and not self.fstrings:
            if (last == kinds.STRING or last == kinds.FSTRING_END) and self.dialect.splits_fstrings:
                spaces = 1 + (follows_string and kind == kinds.STRING)
            elif follows_string and kind == kinds.STRING:
                spaces = 1
        if spaces:
            self.parts.append(_SPACES[spaces])
        self.dots = (0 if spaces else self.dots) + 1 if text == "." else 0

    def _would_fuse(self, kind: int, text: str, follows_word: bool) -> bool:
        """Would this token and the last one, if they touched, be read as something else?"""
        if not text or _is_middle(kind) or _is_end(kind):
            return False
        first = text[0]
        last = self.last_text
        if follows_word:
            if kind == kinds.OP:
                return first == "." and self.last_kind == kinds.NUMBER
            return kind != kinds.NL and kind != kinds.NEWLINE and kind != kinds.COMMENT
        if self.follows_empty_string:
            return first == last[-1]
        if self.last_kind != kinds.OP and self.last_kind != kinds.ERRORTOKEN:
            return False
        if self.dots:
            if first == ".":
                return self.dots == 2 or text == "..."
            return "0" <= first <= "9"
        if first in "=*/<>":
            pair = last + first
            return pair in types.OPERATORS or (pair == "<>" and self.dialect.has_diamond)
        if first == "{":
            return last == "{" and bool(self.fstrings) and not self.follows_empty_text
        if last and last[0] >= "\x80" and self.last_kind == kinds.OP:  # up to 3.11, `²a`
            return first.isalnum() or first == "_"
        return first in "\r\n" and last == "\\"

    def _fstring_part(self, kind: int, text: str) -> str:
        """Keep track of open f-strings, and return a part of one as the source had it."""
        if _is_middle(kind):
            if "{" in text or "}" in text:
                is_raw = bool(self.fstrings) and "r" in self.fstrings[-1].lower()
                return _double_braces(text, is_raw)
        elif not _is_end(kind):
            self.fstrings.append(text)
        elif self.fstrings:
            self.fstrings.pop()
        return text


def _is_middle(kind: int) -> bool:
    return kind == kinds.FSTRING_MIDDLE or kind == kinds.TSTRING_MIDDLE


def _is_end(kind: int) -> bool:
    return kind == kinds.FSTRING_END or kind == kinds.TSTRING_END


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
        opens_name = character == "N" and backslashes % 2 == 1 and not is_raw
        backslashes = backslashes + 1 if character == "\\" else 0
    return "".join(parts)
