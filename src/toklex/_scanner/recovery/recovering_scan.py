"""The scan of a whole source by the compiler's rules, which survives every fault."""

from toklex._language import characters, faults, kinds, limits
from toklex._language.dialects import Dialect
from toklex._language.faults import Fault
from toklex._native import primitives
from toklex._native.marks import acyclic
from toklex._scanner import contents, dispatch, lines, names, numbers
from toklex._scanner.recovery import brackets, conflicts, fields, strays, strings
from toklex._scanner.recovery.indentation import Blocks
from toklex._scanner.recovery.memory import Recovery
from toklex._scanner.scan import AS_USUAL, Scan
from toklex._scanner.state.brackets import Brackets
from toklex._scanner.state.literals import BYTES, FORMAT, FString, Literal
from toklex._scanner.state.window import Window

_FIRST_ROOM = 2**14  # tokens; more is found as it is needed, so that memory follows their number


@acyclic
class RecoveringScan(Scan):
    whole_fstrings: list[tuple[int, int, bool]] | None = None  # each span, and if it is closed
    first_prompt: int = -1  # where a line first starts with `>>>`
    _wrapped_start: int = -1  # of the last string that went on past a line end
    _recovery: Recovery | None = None
    _blocks: Blocks | None = None

    def __init__(self, source: str, dialect: Dialect, more_may_follow: bool) -> None:
        room = min(len(source) // 6, _FIRST_ROOM) + 8
        super().__init__(dialect, Window(more_may_follow), Brackets(limits.LARGEST), room)
        self.window.load(source)

    def scan_from(self, start: int) -> None:
        self.scan_code(lines.begin_line(self, start))
        if not self.window.more_may_follow:
            self._close_what_is_open()
            dispatch.end_source(self)
        strays.report_nulls(self)

    def scan_code(self, pos: int) -> None:
        dispatch.scan_code(self, pos)

    def drop_faults_in(self, spans: list[tuple[int, int]]) -> None:
        """The spans are in order, and are used up. A NUL is a fault wherever it is."""
        if spans:
            kept = []
            for fault in sorted(self.faults, key=faults.position, reverse=True):
                while spans and spans[-1][0] > fault.start:
                    spans.pop()
                if not spans or fault.start >= spans[-1][1] or fault.code == faults.NULL_CHARACTER:
                    kept.append(fault)
            self.faults = kept[::-1]

    def unpaired(self) -> list[int] | None:
        return None if self._recovery is None else self._recovery.unpaired

    def _close_what_is_open(self) -> None:
        while self.fstrings.depth:
            self.scan_code(fields.give_up(self, self.recovery(), self.window.size))
        if self.brackets.depth:
            brackets.end_statement(self, self.recovery())
        if self.line.is_joined:
            backslash = self.window.source.rindex("\\")
            self.report(Fault(faults.UNFINISHED_CONTINUATION, backslash, backslash + 1))

    def recovery(self) -> Recovery:
        if self._recovery is None:
            self._recovery = Recovery(self.window.size)
        return self._recovery

    def blocks(self) -> Blocks:
        if self._blocks is None:
            self._blocks = Blocks(self.levels)
        return self._blocks

    def meet_line_in_brackets(self, pos: int) -> int:
        if not brackets.starts_statement(self, pos):
            return AS_USUAL
        if self.fstrings.depth:
            return fields.give_up(self, self.recovery(), pos)
        brackets.end_statement(self, self.recovery())
        self.blocks().lose_track()
        self.blocks().enter_statement(self, pos, False)  # the lines in between went unmeasured
        return AS_USUAL

    def meet_stray_backslash(self, backslash: int) -> int:
        r"""In `f(a \` at the very end, the open bracket is the fault."""
        if backslash + 1 < self.window.size or not self.brackets.depth:
            self.report(lines.stray_backslash(self, backslash))
        self.blocks().lose_track()
        primitives.append(self.spans, kinds.ERRORTOKEN, backslash, backslash + 1)
        return backslash + 1

    def meet_backslash_in_indentation(self, start: int, backslash: int) -> None:
        if self.dialect.tokenize_is_regex and not self.brackets.depth:
            self.blocks().check_joined_line(self, start)

    def excuses_dedent(self, pos: int) -> bool:
        return strays.is_in_indentation(self, pos) or conflicts.is_marker(self, pos)

    def meet_odd_indentation(self, code: str | None, depth: int, pos: int) -> None:
        if self._recovery is not None and self.window.chars[pos] not in characters.CLOSERS:
            self._recovery.enter_statement(self.line.column)
        self.blocks().enter_statement(self, pos, True)

    def meet_stray(self, pos: int) -> int:
        if self.window.source[pos] in characters.WIDE_OPENERS + characters.WIDE_CLOSERS:
            brackets.allow_for_look_alike(self, self.recovery(), pos)
            self.blocks()  # so that the next statement is handed over
        return strays.scan_stray(self, pos)

    def meet_tripled_sign(self, pos: int) -> int:
        if self.fstrings.depth:
            return AS_USUAL
        if conflicts.is_marker(self, pos):
            return conflicts.scan_marker(self, self.recovery(), pos)
        is_prompt: bool = self.window.chars[pos] == ">" and self.window.chars[pos + 3] != ">"
        if is_prompt and self.first_prompt < 0 and lines.has_no_token_yet(self):
            self.first_prompt = pos
        return AS_USUAL

    def meet_bad_number(self, fault: Fault, valid_end: int) -> int:
        """`0b12x` is one NUMBER."""
        end = fault.end = names.word_end(self, fault.end)
        self.report(fault)
        return end

    def meet_leading_zero(self, start: int, zeros_end: int, end: int) -> int:
        """The compiler takes the `e` of `012else` for an exponent, and lets the zero pass."""
        if self.window.chars[end] not in "eE":
            return self.meet_bad_number(Fault(faults.LEADING_ZERO, start, end), zeros_end)
        checked_end = self.meet_word_after_number(start, end, "decimal")
        return zeros_end if checked_end == end and self.dialect.tokenize_is_regex else checked_end

    def meet_word_after_number(self, start: int, end: int, base: str) -> int:
        if numbers.may_touch_number(self, end):
            return end
        return self.meet_bad_number(Fault(faults.INVALID_NUMBER, start, end, base=base), end)

    def meet_deep_bracket(self, pos: int) -> None:
        recovery = self.recovery()
        if pos >= recovery.explained_before:
            if recovery.is_first_deep_bracket(self.brackets.offset_of(0)):
                self.report(Fault(faults.DEEP_BRACKETS, pos, pos + 1))

    def meet_wrong_closer(self, kind: int, pos: int) -> None:
        brackets.close_what_fits(self, self.recovery(), kind, pos)

    def meet_escape(self, literal: Literal, backslash: int) -> int:
        primitives.check_signals()
        if not (literal is self.string and literal.prefix & FORMAT):  # that one is scanned again
            contents.check_escape(self, literal, backslash)
        return AS_USUAL

    def carries_string(self, literal: Literal) -> bool:
        if self.window.more_may_follow and literal.prefix & BYTES:
            contents.check_bytes(self, literal.body, self.window.size)
        return self.window.more_may_follow

    def meet_contents(self, literal: Literal, end: int) -> None:
        if literal.prefix & BYTES:
            contents.check_bytes(self, literal.body, end)
        elif not self._is_wrapped(literal):
            self._add_whole_fstring(literal.start, end, True)

    def _add_whole_fstring(self, start: int, end: int, is_closed: bool) -> None:
        if self.whole_fstrings is None:
            self.whole_fstrings = []
        self.whole_fstrings.append((start, end, is_closed))

    def ends_string(self, literal: Literal, line_end: int) -> bool:
        """`'a⏎b'` is one string with one fault, and so is `f'{a:>⏎6}'`."""
        if self._is_wrapped(literal) and self.window.after_line_end(line_end - 1) > line_end:
            return False  # the rest of a CRLF
        fstring = self.fstrings.innermost
        is_spec: bool = fstring is not None and fstring.in_spec
        if self.fstrings.depth > (literal is fstring) or self._is_wrapped(literal):
            return True
        if is_spec and self._ends_spec(line_end):
            return True
        if not strings.is_wrapped(self, literal, line_end):
            return True
        fault = literal.unclosed(line_end)
        if is_spec:
            fault = Fault(faults.NEWLINE_IN_SPEC, line_end, self.window.after_line_end(line_end))
        elif literal.prefix & FORMAT and fstring is None:
            self._add_whole_fstring(literal.start, line_end, False)
        fault.is_wrapped = True
        self.report(fault)
        self._wrapped_start = literal.start
        if fstring is not None:
            fstring.note_fault()
        return False

    def _is_wrapped(self, literal: Literal) -> bool:
        return self._wrapped_start == literal.start

    def meet_unclosed_string(self, literal: Literal, end: int) -> int:
        """In `f"{a"`, the last quote opens no string: it is the f-string's own."""
        recovery, fstring = self.recovery(), self.fstrings.innermost
        if fstring is not None and (checkpoint := recovery.checkpoint_of(fstring)) is not None:
            if fstring.is_closed_at(self.window.chars, literal.body - literal.quote_size):
                return fields.rewind(self, recovery, checkpoint, end)
        if literal.prefix & FORMAT and fstring is None:
            self._add_whole_fstring(literal.start, end, False)
        strings.end_string(self, literal, end)
        self.allow_for_unclosed(literal.body, end)
        return end

    def allow_for_unclosed(self, start: int, end: int) -> None:
        brackets.allow_for_unclosed_string(self, self.recovery(), start, end)
        self.blocks().lose_track()

    def meet_deep_fstring(self, fault: Fault) -> None:
        self.report(fault)
        self.recovery().explain_before(self.window.size)  # the brackets are then too deep as well

    def meet_possible_end_of_field(self, fstring: FString, word_start: int, pos: int) -> int:
        return fields.mark(self, self.recovery(), fstring, word_start, pos)

    def meet_end_of_fields(self, fstring: FString) -> None:
        if self._recovery is not None:
            self._recovery.drop_checkpoint(fstring)

    def meet_quote_in_spec(self, fstring: FString) -> None:
        fields.close_fields(self, self.recovery(), fstring)

    def meet_line_end_in_spec(self, fstring: FString, pos: int) -> None:
        """`f'{a:b⏎}'` compiles, but `f'{a:b⏎c}'` does not."""
        if not self._ends_spec(pos):
            end = self.window.after_line_end(pos)
            self.report(Fault(faults.NEWLINE_IN_SPEC, pos, end, letter=fstring.letter()))

    def _ends_spec(self, line_end: int) -> bool:
        after = primitives.skip(self.window.text, line_end, " - \t-\r")
        return self.window.chars[after] in "{}#\\'\"\0" and self.dialect.newline_ends_spec

    def meet_single_brace(self, brace: int) -> int:
        """It stays in the text, as no character may be lost."""
        return brace + 1

    def meet_end_of_fstring(self, fstring: FString, text_start: int, is_closed: bool) -> None:
        if not is_closed:
            self.recovery().drop_checkpoint(fstring)
            self.brackets.cut_to(fstring.base)
            self.allow_for_unclosed(text_start, self.spans.ends[self.spans.count - 1])
