"""A notebook's cell, in which whatever IPython would rewrite is a MAGIC, and no fault."""

import re

from toklex._language import characters, kinds
from toklex._language.dialects import Dialect
from toklex._language.faults import Fault
from toklex._native import primitives
from toklex._native.marks import acyclic
from toklex._scanner import lines
from toklex._scanner.recovery.recovering_scan import RecoveringScan
from toklex._scanner.recovery.stepping_scan import SteppingScan
from toklex._scanner.scan import AS_USUAL

_HAVE_PYTHON_BODIES = ("capture", "debug", "prun", "pypy", "python", "python3", "time", "timeit")
_PROMPT = r"(?:\[(?:ins|nav)\] )?In \[\d+\]:(?!\S)|\.{3,}:"
_ESCAPE = r"[?,;]|[!%](?!=)|/(?![/=])"  # the last three call a function without brackets
_ASSIGNED = r"(?:[ \t\f]|\\(?:\r\n?|\n))*(?=!(?!=)|%[ \t]*[^\W\d])"
_BORDERS = (kinds.NEWLINE, kinds.INDENT, kinds.DEDENT)
_HELP = r"(?<=[\w*\]])\?\??(?=[ \t]*(?![^\r\n]))"


@acyclic
class NotebookScan(SteppingScan):
    is_in_cell_magic: bool = False  # the rest of the cell is not Python
    _is_at_top: bool = True  # only blank lines and cell magics have come
    _has_equals: bool = False

    def __init__(
        self, source: str, dialect: Dialect, more_may_follow: bool, guesses: list[Fault]
    ) -> None:
        super().__init__(source, dialect, more_may_follow, guesses)

    def prompt_pattern(self) -> str:
        """In `a[⏎ ...: b]` there is no prompt, unless one came before."""
        usual = SteppingScan.prompt_pattern(self)
        return f"{usual}|{_PROMPT}" if self.prompts or not self.brackets.depth else usual

    def add_prompt(self, start: int, end: int) -> None:
        primitives.append(self.spans, kinds.MAGIC, start, end)

    def meet_pause(self, pos: int) -> int:
        end = SteppingScan.meet_pause(self, pos)
        if end != AS_USUAL or self.brackets.depth:
            return end
        if self.is_at_line_start():
            return self._meet_statement(pos)
        last = self.spans.count - 1
        if self.spans.kinds[last] == kinds.EQUAL and not self._has_equals:
            self._has_equals = True
            if found := re.compile(_ASSIGNED).match(self.window.source, self.spans.ends[last]):
                return self._scan_line_magic(found.end())
        return AS_USUAL

    def meet_stray(self, pos: int) -> int:
        """`df.head?` asks for help, and is a MAGIC from the start of its statement."""
        found = re.compile(_HELP).match(self.window.source, pos)
        if not found or self.brackets.depth or self.is_at_line_start():
            return RecoveringScan.meet_stray(self, pos)
        first = self.spans.count - 1
        while first > self.last_prompt + 1 and self.spans.kinds[first - 1] not in _BORDERS:
            first -= 1
        while self.spans.kinds[first] in (kinds.NL, kinds.COMMENT):
            first += 1
        start = self.spans.starts[first]
        primitives.truncate(self.spans, first)
        while self.faults and self.faults[-1].start >= start:
            self.faults.pop()
        return self._add_magic(start, found.end())

    def _meet_statement(self, pos: int) -> int:
        self._has_equals = False
        source = self.window.source
        if self._is_at_top:
            cell_magic = re.compile(r"%%(\w*)(?![\w?])").match(source, pos)
            self._is_at_top = bool(cell_magic) and not self._follows_comment()
            if cell_magic and self._is_at_top and cell_magic[1] not in _HAVE_PYTHON_BODIES:
                self.is_in_cell_magic = True
                return self._add_magic(pos, len(source.rstrip(characters.LINE_ENDS)))
        if self.window.chars[pos] in "?,;!%/" and re.compile(_ESCAPE).match(source, pos):
            return self._scan_line_magic(pos)
        return AS_USUAL

    def _follows_comment(self) -> bool:
        last = self.spans.count - 1
        while last >= 0 and self.spans.kinds[last] in kinds.LAYOUT:
            last -= 1
        return last >= 0 and self.spans.kinds[last] == kinds.COMMENT

    def _scan_line_magic(self, start: int) -> int:
        end = lines.end_of_line(self, start)
        while self.window.chars[end - 1] == "\\" and end < self.window.size:
            if self.window.after_line_end(end) == self.window.size:
                if self.window.more_may_follow:
                    return self.window.carry(start)
                break
            end = lines.end_of_line(self, self.window.after_line_end(end))
        return self._add_magic(start, end)

    def _add_magic(self, start: int, end: int) -> int:
        primitives.append(self.spans, kinds.MAGIC, start, end)
        return end
