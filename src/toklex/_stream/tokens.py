# cython: boundscheck=False, wraparound=False
"""From a reader's lines to `TokenInfo`, one line at a time."""

from collections.abc import Callable, Generator
from tokenize import TokenError
from types import ModuleType

from toklex._language import encoding, kinds, types
from toklex._language.dialects import HOST, Dialect, Version, resolve
from toklex._scanner import primitives, scanner
from toklex._scanner.state import State
from toklex._stream import objects
from toklex._stream.token_info import TokenInfo

_STRETCH = 2**16  # tokens of one line between looks at Ctrl-C
_HOST = HOST
_TOKEN_INFO = TokenInfo
_TYPES = types.TYPES
_SPELLINGS = types.SPELLINGS


def generate_tokens(
    readline: Callable[[], str], *, version: Version = None
) -> Generator[TokenInfo, None, None]:
    """Yield the tokens of the lines of text that `readline` returns."""
    return objects.shareable(Stream(readline, _dialect(version)).tokens(False))


def tokenize(
    readline: Callable[[], bytes], *, version: Version = None
) -> Generator[TokenInfo, None, None]:
    """Yield ENCODING, then the tokens of the lines of bytes that `readline` returns."""
    dialect = _dialect(version)
    stream = Stream(readline, dialect)
    if dialect.forgiving:  # up to 3.11, the call itself reads
        stream.detect_encoding()
    return objects.shareable(stream.tokens(True))


def detect_encoding(
    readline: Callable[[], bytes], *, version: Version = None
) -> tuple[str, list[bytes]]:
    """Read at most two lines, and return the source's encoding and what was read."""
    return _detect(readline, _dialect(version))


def _dialect(version: Version) -> Dialect:
    return _HOST if version is None else resolve(version, _HOST)


def _detect(readline: Callable[[], object], dialect: Dialect) -> tuple[str, list[bytes]]:
    try:
        return encoding.detect(readline, dialect)
    except encoding.EncodingError as error:
        code, name = error.args
        raise _errors().encoding_error(code, name, readline) from None


def _errors() -> ModuleType:
    from toklex._stream import errors  # a tenth of the time of `import toklex`

    return errors


class Stream:
    """Feeds the scanner, and presents its spans as the target's `tokenize` would."""

    def __init__(self, readline: Callable[[], object], dialect: Dialect) -> None:
        self.readline = readline
        self.state = State(dialect, False, 0)
        self.encoding = ""
        self.undecoded: list[bytes] | None = None  # read while detecting; the next one last
        self.row = 0
        self.line = ""
        self.is_unended = False  # from 3.12, a line end is then implied
        self.text = ""  # `line` with any implied line end
        self.held: list[str] | None = None  # the earlier lines of a token that spans lines
        self.held_start = (0, 0)
        self.faults_done = 0

    def tokens(self, reads_bytes: bool, /) -> Generator[TokenInfo, None, None]:
        if reads_bytes:
            if not self.encoding:
                self.detect_encoding()
            yield TokenInfo(_TYPES[kinds.ENCODING], self.encoding, (0, 0), (0, 0), "")

        while self.scan_line():
            index = 0
            while index < (stop := self.next_stop(index)):
                while index < stop:
                    yield self.token(index)
                    index += 1

        self.scan_end()
        for index in range(self.state.spans.count):
            if self.state.spans.kinds[index] != kinds.NEWLINE:
                yield self.token_after_last_row(index)
            elif self.implies_newline():
                number, size = _TYPES[kinds.NEWLINE], len(self.line)
                yield objects.make_token(_TOKEN_INFO, number, "", self.row, size, size + 1, "")

    def detect_encoding(self) -> None:
        name, self.undecoded = _detect(self.readline, self.state.dialect)
        self.undecoded.reverse()
        self.encoding = "utf-8" if name == "utf-8-sig" else name

    def scan_line(self) -> bool:
        """Read and scan one more line, if there is one."""
        state = self.state
        if state.carrying:
            self._hold_line()
        line = self._read()
        if not line:
            return False
        self._load(line)

        scanner.scan_line(state)
        if not state.row % 1024:
            primitives.check_signals()
        if state.ended_by_blanks:
            return False
        self.row = state.row
        self.line = line
        self.text = state.text
        return True

    def scan_end(self) -> None:
        state = self.state
        scanner.scan_end_of_lines(state)
        is_tied = state.fstring is not None or (state.joined and not state.at_line_start)
        if state.faults and is_tied:
            state.faults[0].end = len(self.text)
        self.next_stop(0)

    def next_stop(self, index: int) -> int:
        """Act on the faults before a token, and say up to which token there is no more to do."""
        stop = min(self.state.spans.count, index + _STRETCH)
        if 0 < index < stop:
            primitives.check_signals()
        faults = self.state.faults
        if faults:
            while self.faults_done < len(faults):
                fault = faults[self.faults_done]
                if fault.index > index:
                    return min(stop, fault.index)
                _errors().raise_or_warn(fault, self.state.dialect, self.text, self.row)
                self.faults_done += 1
            faults.clear()
            self.faults_done = 0
        return stop

    def token(self, index: int) -> TokenInfo:
        spans = self.state.spans
        kind = spans.kinds[index]
        start = spans.starts[index]
        end = spans.ends[index]
        if kind > kinds.OP:
            string = _SPELLINGS[kind]
        elif start < 0 or (kind >= kinds.NEWLINE and (self.is_unended or kind >= kinds.INDENT)):
            return self._unusual_token(kind, start, end)
        else:
            string = objects.slice_of(self.text, start, end)
        return objects.make_token(
            _TOKEN_INFO, _TYPES[kind], string, self.row, start, end, self.line
        )

    def token_after_last_row(self, index: int) -> TokenInfo:
        number = _TYPES[self.state.spans.kinds[index]]
        return objects.make_token(_TOKEN_INFO, number, "", self.row + 1, 0, 0, "")

    def implies_newline(self) -> bool:
        """From 3.9 to 3.11, Unicode blanks before a `#` pass for the start of a comment line."""
        code = self.line[self.state.line_start :].lstrip(" \t\f")
        looks_like_comment = code[:1].isspace() and code.lstrip().startswith("#")
        return self.state.dialect.newline_after_last_comment or not looks_like_comment

    def _load(self, line: str) -> None:
        state = self.state
        last = line[len(line) - 1]
        self.is_unended = last != "\n" and last != "\r" and not state.forgiving
        state.load(line + "\n" if self.is_unended else line)
        if not state.forgiving and primitives.find(state.chars, state.readable, 0, "") < state.size:
            raise TokenError(_errors().NULL_MESSAGE, (self.row + 1, 0))

    def _read(self) -> str:
        try:
            line = self.undecoded.pop() if self.undecoded else self.readline()
        except StopIteration:
            return ""
        except SyntaxError as error:
            if self.state.forgiving or type(error) is not SyntaxError:
                raise
            raise TokenError(error.msg, (error.lineno, error.offset)) from None
        if self.encoding:
            if type(line) is bytes:
                return line.decode(self.encoding)
            if isinstance(line, bytes) or (self.state.forgiving and isinstance(line, bytearray)):
                return bytes(line).decode(self.encoding)
            raise encoding.not_bytes(line)
        if type(line) is str:
            return line
        if isinstance(line, str):
            return str.__str__(line)  # a plain copy
        raise TypeError(
            f"readline() must return str, not {type(line).__name__}: open the file in text mode,"
            " or use tokenize() for bytes"
        )

    def _hold_line(self) -> None:
        if self.held is None:
            self.held = []
            self.held_start = (self.row, self.state.carry_start)
        self.held.append(self.text)

    def _unusual_token(self, kind: int, start: int, end: int) -> TokenInfo:
        """Return a token whose text or place may not be just what the scanner found."""
        if kind == kinds.FSTRING_MIDDLE or kind == kinds.TSTRING_MIDDLE:
            end -= self._ends_with_doubled_brace(max(start, 0), end)
        elif kind == kinds.INDENT and start and self.state.chars[start - 1] == "\n":
            start = 0  # even on a later line of a chunk
        if start < 0:
            return self._held_token(kind, end)
        text_end = end
        if self.is_unended and (kind == kinds.NEWLINE or kind == kinds.NL):
            if not self.state.is_inner_cr(start):
                text_end = end - 1 if kind == kinds.NEWLINE else start
        string = objects.slice_of(self.text, start, text_end)
        return objects.make_token(
            _TOKEN_INFO, _TYPES[kind], string, self.row, start, end, self.line
        )

    def _held_token(self, kind: int, end: int) -> TokenInfo:
        held = "".join(self.held or ())
        self.held = None
        string = held[self.held_start[1] :] + self.text[:end]
        line = held if kind == kinds.ERRORTOKEN else held + self.line
        fields = (_TYPES[kind], string, self.held_start, (self.row, end), line)
        return tuple.__new__(_TOKEN_INFO, fields)

    def _ends_with_doubled_brace(self, start: int, end: int) -> bool:
        chars = self.state.chars
        return end - start > 1 and chars[end - 1] in "{}" and chars[end - 2] == chars[end - 1]
