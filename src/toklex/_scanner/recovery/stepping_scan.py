"""A slower scan, which pauses to look at what the rules alone would misread.

It is for a second look at a faulty source, so clean code never pays for it.
"""

import re

from toklex._language import characters, faults, kinds
from toklex._language.dialects import Dialect
from toklex._language.faults import Fault
from toklex._native import primitives
from toklex._native.marks import acyclic
from toklex._scanner import dispatch, lines, strings
from toklex._scanner.recovery.recovering_scan import RecoveringScan
from toklex._scanner.scan import AS_USUAL

_FIRST_PROMPT = r">>>(?!>)"
_LATER_PROMPT = r">>>(?!>)|\.\.\.(?!\S)"
_OUTPUT = r"[^\r\n]*(?:\r\n?|\n)((?:(?![ \t]*(?:>>>|\.\.\.\s))[^\r\n]+\r?\n?)*)"


@acyclic
class SteppingScan(RecoveringScan):
    """It steps over pasted prompts, and takes each of `guesses` for a string with a lost quote."""

    prompts: list[int]  # where each starts
    last_prompt: int = -1  # its index among the tokens
    _guesses: list[Fault]  # the next one last

    def __init__(
        self, source: str, dialect: Dialect, more_may_follow: bool, guesses: list[Fault]
    ) -> None:
        super().__init__(source, dialect, more_may_follow)
        self.prompts = []
        self._guesses = guesses[::-1]
        self.blocks()  # so that every statement's indentation is handed over

    def scan_code(self, pos: int) -> None:
        while pos < self.window.size:
            end = self.meet_pause(pos)
            if end == AS_USUAL:
                pause = primitives.find(self.window.text, pos, "=\r\n") + 1
                if self._guesses:
                    pause = min(pause, self._guesses[-1].start)
                self.window.pause_at(pause)
                end = dispatch.scan_code(self, pos)
            pos = end

    def meet_pause(self, pos: int) -> int:
        """The scan is at a line's first token, after an `=`, or at one of the guesses."""
        while self._guesses and self._guesses[-1].start <= pos:
            fault = self._guesses.pop()
            if fault.start == pos and not self.fstrings.depth:
                self.report(fault)
                self._check_prefix(fault)
                primitives.append(self.spans, kinds.STRING, pos, fault.end)
                self.allow_for_unclosed(pos, fault.end)
                return self.spans.ends[self.spans.count - 1]
        if self.is_at_line_start() and (end := self.prompt_end(pos)) != AS_USUAL:
            self.last_prompt = self.spans.count
            self.add_prompt(pos, end)
            self.prompts.append(pos)
            return lines.begin_line(self, end + (self.window.chars[end] == " "))
        return AS_USUAL

    def _check_prefix(self, fault: Fault) -> None:
        quote_pos = primitives.find(self.window.text, fault.start, characters.QUOTES)
        if quote_pos > fault.start and not fault.lacks_opener:
            strings.read_prefix(self, fault.start, quote_pos)

    def is_at_line_start(self) -> bool:
        if self.fstrings.depth:
            return False
        return lines.has_no_token_yet(self) or self.spans.count - 1 == self.last_prompt

    def prompt_end(self, pos: int) -> int:
        if self.window.chars[pos] not in ">.I[" or self._follows_prompt():
            return AS_USUAL
        prompt = re.compile(self.prompt_pattern()).match(self.window.source, pos)
        return prompt.end() if prompt else AS_USUAL

    def prompt_pattern(self) -> str:
        return _LATER_PROMPT if self.prompts else _FIRST_PROMPT

    def add_prompt(self, start: int, end: int) -> None:
        if not self.prompts:
            self.report(Fault(faults.PASTED_PROMPT, start, end))
        primitives.append(self.spans, kinds.ERRORTOKEN, start, end)

    def _follows_prompt(self) -> bool:
        """In `... ...`, the second is code."""
        last = self.spans.count - 1
        while last >= 0 and self.spans.kinds[last] in (kinds.INDENT, kinds.DEDENT):
            last -= 1
        return last >= 0 and last == self.last_prompt

    def meet_odd_indentation(self, code: str | None, depth: int, pos: int) -> None:
        """What counts is the indentation after a prompt."""
        if self.prompt_end(pos) == AS_USUAL:
            RecoveringScan.meet_odd_indentation(self, code, depth, pos)

    def drop_faults_in_output(self) -> None:
        """What follows a prompt, up to a blank line, is what Python printed and not code."""
        source, output = self.window.source, re.compile(_OUTPUT)
        spans = [found.span(1) for pos in self.prompts if (found := output.match(source, pos))]
        self.drop_faults_in(spans)
