"""The indentation that `untokenize` must write for blocks to come out as they went in."""

from toklex._language.dialects import Dialect
from toklex._native import objects
from toklex._scanner.state.line import Line
from toklex._scanner.state.window import Window


class Indents:
    """The open blocks: each one's INDENT text, and the lead that its statements are given.

    The two differ only where a backslash set the level, as in `if a:⏎  \\⏎b`.
    """

    dialect: Dialect
    texts: list[str]
    leads: list[str]  # a new block has none until its first statement
    is_odd: bool = False  # some block was opened by other than its INDENT text

    def __init__(self, dialect: Dialect) -> None:
        self.dialect = dialect
        self.texts, self.leads = [], []

    def push(self, text: str) -> None:
        self.texts.append(objects.slice_of(text, 0, len(text)))  # a plain str, whatever came

    def pop(self) -> None:
        self.texts.pop()
        if len(self.leads) > len(self.texts):
            self.leads.pop()

    def settle(self, lead: str, is_suspect: bool) -> str:
        """Return what to write before a statement: `lead`, unless that would change its level."""
        depth = len(self.texts)
        leads = self.leads
        if len(leads) == depth:
            right: str = leads[-1] if depth else ""
            if lead == right or not (is_suspect or self.is_odd):
                return lead
            return lead if self._measure(lead)[:2] == self._measure(right)[:2] else right

        while len(leads) < depth - 1:
            leads.append(self.texts[len(leads)])
        text: str = self.texts[-1]
        outer: str = leads[-1] if leads else ""
        is_plain: bool = lead == text and len(text) > len(outer) and text.startswith(outer)
        if (is_plain and "\f" not in text) or not (is_suspect or self.is_odd):
            leads.append(text)
            return lead
        self.is_odd = True
        if not self._opens_block(lead, text, outer):
            lead = text
        if not self._opens_block(lead, text, outer) and not self.dialect.tokenize_is_regex:
            lead = " " * (self._measure(outer)[0] + 1) + "\\\n" + text
        leads.append(text if self.dialect.tokenize_is_regex else lead)
        return lead

    def _opens_block(self, lead: str, text: str, outer: str) -> bool:
        column, width, measured = self._measure(lead)
        outer_column, outer_width, _ = self._measure(outer)
        deeper = column > outer_column and (width > outer_width or self.dialect.tokenize_is_regex)
        return deeper and measured == text

    def _measure(self, lead: str) -> tuple[int, int, str]:
        """Return the column, the width and the INDENT text of a statement after `lead`."""
        window, line, is_regex = Window(False), Line(), self.dialect.tokenize_is_regex
        window.load(lead + "_")
        end = line.measure(window, 0, not is_regex)
        return line.column, 0 if is_regex else line.width, lead[line.start : end]
