"""From the pickles of earlier releases to today's format.

Format 1 has no checksum, so its columns are checked one by one. It has no partners either: they
came from a second scan. They are worked out here from its own tokens, by the rules of recovery
that it had, which must not follow the scanner's as those change.
"""

import re
from array import array
from dataclasses import dataclass
from typing import Any

from toklex._language import kinds, types
from toklex._language.dialects import DIALECTS

_Span = tuple[int, int, int]  # a kind, a start and an end

_PREFIX = re.compile(r"(?:[ \t\f]|\\(?:\r\n?|\n))*")
_BLANKS = (" ", "\t", "\f")
_SHAPES = {
    kinds.NAME: r"[^ \t\f\r\n\\]+",
    kinds.NUMBER: r"[^ \t\f\r\n\\]+",
    kinds.STRING: r"(?s)\w*['\"].*",
    kinds.COMMENT: r"#[^\r\n]*",
    kinds.NEWLINE: r"\r?\n?",
    kinds.NL: r"\r?\n?",
    kinds.ERRORTOKEN: r"[^ \t\f\r\n]",
    **dict.fromkeys(kinds.STARTS, r"\w+['\"]+"),
    **dict.fromkeys(kinds.ENDS, r"['\"]*"),
    kinds.INDENT: r"[ \t\f]*",
    kinds.DEDENT: "",
    kinds.ENDMARKER: "",
    **{kind: re.escape(text) for text, kind in types.OPERATORS.items()},
}
_CLOSED_STRING = re.compile(r"""(?s)\w*(\'\'\'|\"\"\"|'|")(?:\\.|(?!\1)[^\\])*\1""")
_REACH = 200  # how many brackets back a wrong closer looked for its match


def from_format_1(stored: dict[str, Any]) -> dict[str, Any]:
    source, (kind_column, starts, ends) = stored["source"], stored["columns"]
    spans = list(zip(kind_column, array("i", starts), array("i", ends), strict=True))
    _check(source, spans)
    partners = _Pairing(source, spans, stored["version"]).partners
    return {**stored, "partners": partners.tobytes()}


def _check(source: str, spans: list[_Span]) -> None:
    shapes = {kind: re.compile(shape) for kind, shape in _SHAPES.items()}
    done = int(source.startswith("\ufeff") and spans[0][1] > 0)
    for index, (kind, start, end) in enumerate(spans):
        is_sound = kind < len(types.NAMES) and done <= start <= end <= len(source)
        is_sound = is_sound and bool(_PREFIX.fullmatch(source, done, start))
        if is_sound and kind == kinds.INDENT:  # it is all the blanks that start its row
            is_sound = source[start - 1 : start] not in _BLANKS and source[end] not in _BLANKS
        if not is_sound or (kind in shapes and not shapes[kind].fullmatch(source, start, end)):
            raise ValueError(f"token {index} does not fit the source")
        done = end
    if spans[-1] != (kinds.ENDMARKER, len(source), len(source)):
        raise ValueError("the tokens stop before the source does")


@dataclass
class _FString:
    index: int
    base: int  # how many brackets are open outside it
    fields: int = 0
    in_text: bool = True


class _Pairing:
    def __init__(self, source: str, spans: list[_Span], version: str) -> None:
        self.source, self.spans = source, spans
        self.splits = DIALECTS[version].splits_fstrings
        self.partners = array("i", [-1]) * len(spans)
        self.brackets: list[int] = []
        self.blocks: list[int] = []
        self.fstrings: list[_FString] = []
        for index, span in enumerate(spans):
            self._meet(index, *span)

    def _meet(self, index: int, kind: int, start: int, end: int) -> None:
        fstring = self.fstrings[-1] if self.fstrings else None
        if kind == kinds.INDENT:
            self.blocks.append(index)
        elif kind == kinds.DEDENT:
            self._pair(self.blocks.pop(), index)
        elif kind == kinds.NEWLINE:
            self.brackets.clear()
        elif kind in kinds.STARTS:
            self.fstrings.append(_FString(index, len(self.brackets)))
        elif kind in kinds.ENDS:
            self._leave_fstring(index, start == end)
        elif kind == kinds.STRING:
            self._meet_string(start, end)
        elif kind in kinds.OPENERS:
            self.brackets.append(index)
        elif kind in kinds.CLOSERS:
            self._close(index)
        if fstring is not None and kind not in kinds.ENDS:
            self._follow_fields(fstring, kind)

    def _follow_fields(self, fstring: _FString, kind: int) -> None:
        inside = len(self.brackets) - fstring.base
        if kind == kinds.LBRACE and fstring.in_text:
            fstring.fields += 1
            fstring.in_text = False
        elif kind == kinds.RBRACE and inside == fstring.fields - 1:
            fstring.fields -= 1
            fstring.in_text = True
        elif kind == kinds.COLON and inside == fstring.fields:
            fstring.in_text = True
        elif kind == kinds.NL:
            fstring.in_text = False
        elif kind in kinds.MIDDLES and not fstring.in_text:  # its fields were given up
            del self.brackets[fstring.base :]
            fstring.fields, fstring.in_text = 0, True

    def _leave_fstring(self, index: int, is_unclosed: bool) -> None:
        fstring = self.fstrings.pop()
        self._pair(fstring.index, index)
        del self.brackets[fstring.base :]
        kind, start, end = self.spans[index - 1]
        if is_unclosed and kind in kinds.MIDDLES:
            if not self.source.endswith(("{{", "}"), start, end):
                self._close_from_text(start, end)

    def _meet_string(self, start: int, end: int) -> None:
        if self.brackets and not _CLOSED_STRING.fullmatch(self.source, start, end):
            if re.match(r"(?i)r?[ft]r?['\"]", self.source[start : start + 3]) and self.splits:
                # A whole f-string. Only its last literal text counted, if no field was open.
                text = re.split(r"}|{{", self.source[start:end])[-1]
                start = end if "{" in text else end - len(text)
            self._close_from_text(start, end)

    def _close_from_text(self, start: int, end: int) -> None:
        """The closers in an unclosed string closed the brackets outside it."""
        inner = 0
        for bracket in re.findall(r"[][(){}]", self.source[start:end]):
            if bracket in "([{":
                inner += 1
            elif inner:
                inner -= 1
            elif len(self.brackets) > self._floor() + bool(self.fstrings):
                if self._fits(self.brackets[-1], bracket):
                    self.brackets.pop()

    def _close(self, index: int) -> None:
        closer = self.source[self.spans[index][1]]
        innermost = len(self.brackets) - 1
        for depth in range(innermost, max(self._floor(), innermost - _REACH) - 1, -1):
            if self._fits(self.brackets[depth], closer):
                self._pair(self.brackets[depth], index)
                del self.brackets[depth:]
                return

    def _floor(self) -> int:
        return self.fstrings[-1].base + self.fstrings[-1].fields - 1 if self.fstrings else 0

    def _fits(self, opener: int, closer: str) -> bool:
        return self.source[self.spans[opener][1]] + closer in ("()", "[]", "{}")

    def _pair(self, opener: int, closer: int) -> None:
        self.partners[opener], self.partners[closer] = closer, opener
