"""Spacing two-tuples, which have no positions."""

from toklex._language import kinds, types, unicode
from toklex._native import objects
from toklex._stream.writing.placed import PlacedWriter
from toklex._stream.writing.writer import Writer


class LooseWriter(Writer):
    last_text: str
    follows_string: bool = False
    follows_empty_string: bool = False
    follows_empty_text: bool = False  # only f"{a:{{b}}}" has that before its last `{`
    dots: int = 0  # how many touch

    def __init__(self, placed: PlacedWriter) -> None:
        """Go on from what was written. As in `tokenize`, the open blocks are forgotten."""
        super().__init__(placed.dialect)
        self.done, self.parts, self.encoding = placed.done, placed.parts, placed.encoding
        self.fstrings = placed.fstrings
        self.owes_indent = self.starts_statement = placed.last_kind == kinds.ENCODING
        is_word = placed.last_kind == kinds.NAME or placed.last_kind == kinds.NUMBER
        self.last_kind = kinds.OP if is_word else placed.last_kind  # it has no space after it
        self.last_text = objects.as_str(placed.last_token[1])

    def write(self, kind: int, text: str) -> None:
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
            if kind not in kinds.LINE_ENDS:
                self._indent(kind, text)
            elif kind == kinds.NL and self._would_vanish(text):
                self.parts.append(" ")
        if kind in kinds.LINE_ENDS:
            self.end_line(kind)
        elif self.is_regex:
            self.follow_regex_quirks(kind, text)
        self._separate(kind, text, follows_string)

        is_part: bool = kind in kinds.STRING_PARTS
        self.parts.append(self.fstring_part(kind, text) if is_part else text)
        if (kind == kinds.NAME or kind == kinds.NUMBER) and not self.fstrings:
            self.parts.append(" ")
        if kind == kinds.STRING:
            self.follows_empty_string = len(text) > 1 and len(text.lstrip("bBrRuUfF")) == 2
        else:
            is_empty: bool = kind in kinds.ENDS and self.last_kind in kinds.STARTS
            self.follows_empty_string = is_empty and len(text) == 1
        self.follows_empty_text = not self.last_text and self.last_kind in kinds.MIDDLES
        self.last_kind = kind
        self.last_text = text

    def _would_vanish(self, line_end: str) -> bool:
        """Is this the end of a line of blanks, which without one would be no line?"""
        if not line_end:
            return self.last_kind != kinds.COMMENT
        return line_end == "\n" and self.last_text.endswith("\r")

    def _indent(self, kind: int, text: str) -> None:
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
        """Write the space that goes before a token, if any."""
        last = self.last_kind
        follows_word: bool = last == kinds.NAME or last == kinds.NUMBER
        spaces: int = 0
        if follows_word and not self.fstrings:
            if kind == kinds.ERRORTOKEN and len(text) == 1:
                self.parts.pop()  # the space would be one more error token
        elif self._would_fuse(kind, text, follows_word):
            spaces = 1
        if (kind == kinds.STRING or kind == kinds.FSTRING_START) and not self.fstrings:
            if (last == kinds.STRING or last == kinds.FSTRING_END) and not self.is_regex:
                spaces = 1 + (follows_string and kind == kinds.STRING)
            elif follows_string and kind == kinds.STRING:
                spaces = 1
        if spaces:
            self.parts.append(" " if spaces == 1 else "  ")
        self.dots = (0 if spaces else self.dots) + 1 if len(text) == 1 and text[0] == "." else 0

    def _would_fuse(self, kind: int, text: str, follows_word: bool) -> bool:
        """Would this token and the last one, if they touched, be read as something else?"""
        if not text or (self.fstrings and (kind in kinds.MIDDLES or kind in kinds.ENDS)):
            return False
        first = text[0]
        last = self.last_text
        if follows_word:
            if kind == kinds.OP:
                is_dot: bool = first == "." and self.last_kind == kinds.NUMBER
                return is_dot or self._is_alphanumeric(ord(first))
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
            return last == "{" and len(self.fstrings) > 0 and not self.follows_empty_text
        if last and last[0] >= "\x80" and self.last_kind == kinds.OP:  # up to 3.11, `²a`
            return first == "_" or self._is_alphanumeric(ord(first))
        return first in "\r\n" and last == "\\"

    def _is_alphanumeric(self, code: int) -> bool:
        if code < 128:
            return chr(code).isalnum()
        flags: int = unicode.classes(self.dialect.unicode)[code]
        return flags & unicode.ALPHANUMERIC != 0
