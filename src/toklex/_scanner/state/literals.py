"""Strings whose closing quote is still to come."""

from toklex._language import faults, kinds
from toklex._language.faults import Fault
from toklex._native.marks import acyclic
from toklex._native.primitives import Char, Chars
from toklex._scanner.state.window import Window

RAW, BYTES, FORMAT, TEMPLATE, UNICODE = 1, 2, 4, 8, 16  # the letters of a prefix


@acyclic
class Literal:
    start: int = 0
    body: int = 0  # where its prefix and quotes end
    row: int = 0
    prefix: int = 0
    quote: Char
    quote_size: int = 0
    has_escaped_quote: bool = False

    def open(self, window: Window, start: int, quote_pos: int, prefix: int) -> None:
        chars = window.chars
        self.start = start
        self.row = window.row
        self.prefix = prefix
        self.quote = quote = chars[quote_pos]
        is_triple: bool = chars[quote_pos + 1] == quote and chars[quote_pos + 2] == quote
        self.quote_size = 3 if is_triple else 1
        self.body = quote_pos + self.quote_size
        self.has_escaped_quote = False

    def note_escaped_quote(self) -> None:
        self.has_escaped_quote = True

    def is_closed_at(self, chars: Chars, pos: int) -> bool:
        quote = self.quote
        if chars[pos] != quote:
            return False
        return self.quote_size == 1 or (chars[pos + 1] == quote and chars[pos + 2] == quote)

    def quotes(self) -> str:
        return chr(ord(self.quote)) * self.quote_size

    def letter(self) -> str:
        return ""

    def unclosed(self, end: int) -> Fault:
        fault = Fault(faults.UNCLOSED_STRING, self.start, end, row=self.row, quotes=self.quotes())
        fault.letter, fault.has_escaped_quote = self.letter(), self.has_escaped_quote
        return fault


@acyclic
class FString(Literal):
    """An f- or t-string. The scan is in its text, in a format spec, or in a field's code."""

    start_kind: int = 0
    middle_kind: int = 0
    end_kind: int = 0
    base: int = 0  # how many brackets are open outside it
    held_brackets: int = 0  # how many were open inside it when a nested string began
    fields: int = 0  # how many replacement fields are open
    in_text: bool = False  # a format spec is text too
    in_spec: bool = False
    in_named_escape: bool = False
    is_reported: bool = False  # a fault already explains whatever else is wrong with it

    def __init__(self, is_template: bool, base: int) -> None:
        self.start_kind = kinds.TSTRING_START if is_template else kinds.FSTRING_START
        self.middle_kind = kinds.TSTRING_MIDDLE if is_template else kinds.FSTRING_MIDDLE
        self.end_kind = kinds.TSTRING_END if is_template else kinds.FSTRING_END
        self.base = base
        self.in_text = True

    def letter(self) -> str:
        return "t" if self.prefix & TEMPLATE else "f"

    def innermost_field(self) -> int:
        """Return the number of the bracket that opened it."""
        return self.base + self.fields - 1

    def is_at_field_top(self, depth: int) -> bool:
        return self.fields > 0 and depth == self.base + self.fields

    def open_field(self) -> None:
        self.fields += 1
        self.enter_code()

    def enter_code(self) -> None:
        self.in_text = self.in_spec = self.in_named_escape = False

    def enter_spec(self) -> None:
        self.in_text = self.in_spec = True

    def close_field(self, spec_goes_on: bool) -> None:
        self.fields -= 1
        self.in_text = True
        self.in_spec = spec_goes_on

    def give_up_fields(self) -> None:
        self.fields = 0
        self.in_spec = False
        self.in_text = self.is_reported = True

    def note_fault(self) -> None:
        self.is_reported = True

    def set_in_named_escape(self, is_inside: bool) -> None:
        self.in_named_escape = is_inside

    def hold_brackets(self, depth: int) -> None:
        self.held_brackets = depth - self.base

    def rebase(self, depth: int) -> None:
        """Take the brackets that a nested string left open for ones outside this string."""
        self.base = depth - self.held_brackets


@acyclic
class FStrings:
    """The stack of open f- and t-strings."""

    innermost: FString | None = None
    depth: int = 0
    _outer: list[FString] | None = None

    def push(self, fstring: FString) -> None:
        if self.innermost is not None:
            if self._outer is None:
                self._outer = []
            self._outer.append(self.innermost)
        self.innermost = fstring
        self.depth += 1

    def pop(self) -> None:
        self.innermost = self._outer.pop() if self._outer else None
        self.depth -= 1
