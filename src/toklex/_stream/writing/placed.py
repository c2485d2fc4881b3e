"""Spacing five-tuples by their positions."""

from __future__ import annotations

from toklex._language import kinds
from toklex._language.dialects import Dialect
from toklex._native import objects, primitives
from toklex._stream.writing.writer import Writer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_SPACES: tuple[str, ...] = tuple(map(" ".__mul__, range(80)))


class PlacedWriter(Writer):
    row: int = 1
    column: int = 0
    last_token: tuple[Any, ...] = (None, "", None, None, "")
    skipped_rows: bool = False
    # A lone CR ends a line inside a row. Columns then count from `margin`, just after it.
    margin_row: int = 0
    margin: int = 0

    def __init__(self, dialect: Dialect) -> None:
        super().__init__(dialect)

    def write(self, kind: int, token: tuple[Any, ...]) -> None:
        if kind == kinds.DEDENT:
            self.indents.pop()
            self.skipped_rows |= objects.int_at(token, 3, 0) > self.row
            self._pass(token)
            return
        text = objects.as_str(token[1])
        if kind == kinds.ENCODING:
            self.encoding = text
            return
        if kind == kinds.INDENT:
            self.indents.push(text)
            return
        row, column = objects.int_at(token, 2, 0), objects.int_at(token, 2, 1)
        margin = 0
        if row == self.margin_row or (self.starts_statement and not self._is_usual(kind, column)):
            margin = self._margin(token, row, column)
            column -= margin
        if kind == kinds.NEWLINE and row < self.row and self.last_kind == kinds.NL and not text:
            return  # 3.8 gives `# a` both, on one row

        ends_line: bool = kind in kinds.LINE_ENDS
        if self.last_kind == kinds.ERRORTOKEN and self.starts_statement and not self.skipped_rows:
            # After a broken string, a join would make a blank line a statement.
            if row == self.row + 1 and (kind == kinds.NL or kind == kinds.COMMENT):
                self.row += 1
                self.column = 0
        if self.starts_statement and self._opens_statement(kind, row):
            line = objects.as_str(token[4] or "")
            line = line[margin : margin + column] if margin else line
            self._lead_statement(ends_line, row, column, line)
        elif row != self.row or column != self.column or self.owes_indent:
            self._move_to(ends_line, row, column)

        self._pass(token)
        if self.is_regex:
            self.follow_regex_quirks(kind, text)
        if ends_line:
            self.end_line(kind)
            if len(text) == 1 and text[0] == "\r" and self.column != column + 2:  # not a cut CRLF
                self.margin_row, self.margin = self.row, objects.int_at(token, 3, 1)
                line = objects.as_str(token[4] or "")
                self.row -= self.margin < len(line) and line.endswith(("\r", "\n"))
            self.row += 1
            self.column = 0
        elif kind in kinds.STRING_PARTS:
            doubled = self.fstring_part(kind, text)
            if doubled is not text:  # the second of each pair of braces has no column
                last_row = doubled.splitlines()[-1]
                self.column += last_row.count("{{") + last_row.count("}}")
                text = doubled
        self.parts.append(text)
        self.last_kind = kind
        self.last_token = token

    def _is_usual(self, kind: int, column: int) -> bool:
        """Is this code at its block's own indentation?"""
        if not column or not self.indents.texts or kind in kinds.NOT_CODE:
            return not column
        indent: str = self.indents.texts[-1]
        return column == len(indent)

    def _margin(self, token: tuple[Any, ...], row: int, column: int) -> int:
        """Return where the token's line starts in its row, which is past any lone CR."""
        margin = 0
        if row == self.margin_row:
            margin = self.margin
            if self.last_token[1] == "\r":
                self.row = row
        if not self.starts_statement:
            return margin
        line = objects.as_str(token[4] or "")
        if primitives.count_above(line, margin, min(column, len(line)), ord(" ")):
            cr = line.rfind("\r", margin, column)
            if cr > 0 and line[cr - 1] == "\\" and not line.startswith("\n", cr + 1):
                self.margin_row, self.margin = row, cr + 1  # a join in the indentation
                self.row -= 1
                return self.margin
        return margin

    def _pass(self, token: tuple[Any, ...]) -> None:
        self.row, self.column = objects.int_at(token, 3, 0), objects.int_at(token, 3, 1)
        if self.row == self.margin_row:
            self.column -= self.margin

    def _opens_statement(self, kind: int, row: int) -> bool:
        if kind == kinds.NEWLINE or kind == kinds.COMMENT:
            return row > self.row and self.is_regex  # up to 3.11, a backslash opens one
        return kind != kinds.NL

    def _lead_statement(self, ends_line: bool, row: int, column: int, line: str) -> None:
        """Move to a statement's first token, and see to it that the statement keeps its level."""
        parts = self.parts
        mark = len(parts)
        is_joined: bool = row > self.row or self.skipped_rows
        self._move_to(ends_line, row, column)
        self.starts_statement = self.skipped_rows = False
        lead: str = parts[mark] if len(parts) == mark + 1 else "".join(parts[mark:])

        # Spaces alone always come out right, unless the caller moved tokens on purpose.
        texts = self.indents.texts
        is_suspect: bool = is_joined and bool(texts)
        if line and (len(lead) != column or not line.startswith(lead)):
            blanks = line[:column] + texts[-1] if texts else line[:column]
            is_suspect |= ("\t" in blanks or "\f" in blanks) if texts else blanks.endswith("\f")
        settled = self.indents.settle(lead, is_suspect)
        if settled is not lead:
            parts[mark:] = [settled]
            if "\\" in lead and self.is_regex:
                parts.append(lead[lead.index("\\") :])

    def _move_to(self, ends_line: bool, row: int, column: int) -> None:
        if self.owes_indent and not ends_line and self.indents.texts:
            indent: str = self.indents.texts[-1]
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
