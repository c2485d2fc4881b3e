"""From a reader's lines to `TokenInfo`, one line at a time."""

from __future__ import annotations

from tokenize import TokenError

from toklex._language import encoding, kinds, types
from toklex._language.dialects import HOST, Dialect, Version, resolve
from toklex._native import objects, primitives
from toklex._native.marks import public
from toklex._scanner.quirks.c_scan import CScan
from toklex._scanner.quirks.line_scan import LineScan
from toklex._scanner.quirks.regex_scan import RegexScan
from toklex._stream.token_info import TokenInfo

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Generator
    from typing import Any

_STRETCH = 2**16  # tokens of one line between looks at Ctrl-C
_HOST = HOST
_HOST_IS_REGEX: bool = HOST.tokenize_is_regex


@public
def generate_tokens(
    readline: Callable[[], str], *, version: Version = None
) -> Generator[TokenInfo, None, None]:
    """Yield the tokens of the lines of text that `readline` returns."""
    return objects.shareable(Stream(readline, _dialect(version)).tokens(False))


@public
def tokenize(
    readline: Callable[[], bytes], *, version: Version = None
) -> Generator[TokenInfo, None, None]:
    """Yield ENCODING, then the tokens of the lines of bytes that `readline` returns."""
    dialect = _dialect(version)
    stream = Stream(readline, dialect)
    if dialect.tokenize_is_regex:  # up to 3.11, the call itself reads
        stream.detect_encoding()
    return objects.shareable(stream.tokens(True))


@public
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
        from toklex._stream import errors

        raise errors.encoding_error(code, name, readline) from None


class Stream:
    """Feeds the scanner, and presents its spans as the target's `tokenize` would."""

    readline: Callable[[], object]
    scan: LineScan
    is_regex: bool
    encoding: str = ""
    undecoded: list[bytes] | None = None  # read while detecting; the next one last
    row: Any = 0  # one object for all the tokens of a row
    line: str = ""
    is_unended: bool = False  # from 3.12, a line end is then implied
    text: str = ""  # `line` with any implied line end
    held: list[str] | None = None  # the earlier lines of a token that spans lines
    held_start: tuple[int, int] = (0, 0)
    faults_done: int = 0

    def __init__(self, readline: Callable[[], object], dialect: Dialect) -> None:
        self.readline = readline
        self.is_regex = _HOST_IS_REGEX if dialect is _HOST else dialect.tokenize_is_regex
        if self.is_regex:
            self.scan = RegexScan(dialect)
        else:
            self.scan = CScan(dialect)

    def tokens(self, reads_bytes: bool, /) -> Generator[TokenInfo, None, None]:
        if reads_bytes:
            if not self.encoding:
                self.detect_encoding()
            yield objects.make_token(kinds.ENCODING, self.encoding, 0, 0, 0, "")

        while self.scan_line():
            index: int = 0
            while index < (stop := self.next_stop(index)):
                for each in range(index, stop):
                    yield self.token(each)
                index = stop

        self.scan_end()
        for index in range(self.scan.spans.count):
            if self.scan.spans.kinds[index] != kinds.NEWLINE:
                yield self.token_after_last_row(index)
            elif self.implies_newline():
                size = len(self.line)
                yield objects.make_token(kinds.NEWLINE, "", self.row, size, size + 1, "")

    def detect_encoding(self) -> None:
        name, self.undecoded = _detect(self.readline, self.scan.dialect)
        self.undecoded.reverse()
        self.encoding = "utf-8" if name == "utf-8-sig" else name

    def scan_line(self) -> bool:
        """Read and scan one more line, if there is one."""
        scan = self.scan
        if scan.window.is_carrying:
            self._hold_line()
        line: str = self._read()
        if not line:
            return False
        self._load(line)

        scan.scan_row()
        if not scan.window.row % 1024:
            primitives.check_signals()
        if scan.is_over:
            return False
        self.row = scan.window.row
        self.line = line
        self.text = scan.window.source
        return True

    def scan_end(self) -> None:
        scan = self.scan
        scan.scan_end()
        is_tied = scan.fstrings.depth or (scan.line.is_joined and scan.line.has_code)
        if scan.faults and is_tied:
            scan.faults[0].end = len(self.text)
        self.next_stop(0)

    def next_stop(self, index: int) -> int:
        """Act on the faults before a token, and say up to which token there is no more to do."""
        stop = min(self.scan.spans.count, index + _STRETCH)
        if 0 < index < stop:
            primitives.check_signals()
        faults = self.scan.faults
        if faults:
            while self.faults_done < len(faults):
                fault = faults[self.faults_done]
                if fault.index > index:
                    return min(stop, fault.index)
                from toklex._stream import errors

                errors.raise_or_warn(fault, self.scan.dialect, self.text, self.row)
                self.faults_done += 1
            faults.clear()
            self.faults_done = 0
        return stop

    def token(self, index: int) -> TokenInfo:
        spans = self.scan.spans
        kind = spans.kinds[index]
        start = spans.starts[index]
        end = spans.ends[index]
        is_layout_or_part: bool = kinds.NEWLINE <= kind < kinds.OP
        if start < 0 or (is_layout_or_part and (self.is_unended or kind >= kinds.INDENT)):
            return self._unusual_token(kind, start, end)
        string = objects.text_of(kind, self.text, start, end)
        token: TokenInfo = objects.make_token(kind, string, self.row, start, end, self.line)
        return token

    def token_after_last_row(self, index: int) -> TokenInfo:
        kind = self.scan.spans.kinds[index]
        token: TokenInfo = objects.make_token(kind, "", self.row + 1, 0, 0, "")
        return token

    def implies_newline(self) -> bool:
        """From 3.9 to 3.11, Unicode blanks before a `#` pass for the start of a comment line."""
        code = self.line[self.scan.line.start :].lstrip(" \t\f")
        looks_like_comment = code[:1].isspace() and code.lstrip().startswith("#")
        return self.scan.dialect.newline_after_last_comment or not looks_like_comment

    def _load(self, line: str) -> None:
        scan = self.scan
        last = line[len(line) - 1]
        self.is_unended = last != "\n" and last != "\r" and not self.is_regex
        scan.window.load(line + "\n" if self.is_unended else line)
        if not self.is_regex and primitives.find(scan.window.text, 0, "") < scan.window.size:
            from toklex._stream import errors

            raise TokenError(errors.NULL_MESSAGE, (self.row + 1, 0))

    def _read(self) -> str:
        try:
            line = self.undecoded.pop() if self.undecoded else self.readline()
        except StopIteration:
            return ""
        except SyntaxError as error:
            if self.is_regex or type(error) is not SyntaxError:
                raise
            raise TokenError(error.msg, (error.lineno, error.offset)) from None
        if self.encoding:
            if type(line) is bytes:
                return line.decode(self.encoding)
            if isinstance(line, bytes) or (self.is_regex and isinstance(line, bytearray)):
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
            self.held_start = (self.row, self.scan.window.carry_start)
        self.held.append(self.text)

    def _unusual_token(self, kind: int, start: int, end: int) -> TokenInfo:
        """Return a token whose text or place may not be just what the scanner found."""
        if kind in kinds.MIDDLES:
            end -= self._ends_with_doubled_brace(max(start, 0), end)
        elif kind == kinds.INDENT and start and self.scan.window.chars[start - 1] == "\n":
            start = 0  # even on a later line of a chunk
        if start < 0:
            return self._held_token(kind, end)
        text_end = end
        if self.is_unended and kind in kinds.LINE_ENDS:
            if not self.scan.is_inner_cr(start):
                text_end = end - 1 if kind == kinds.NEWLINE else start
        string = objects.slice_of(self.text, start, text_end)
        token: TokenInfo = objects.make_token(kind, string, self.row, start, end, self.line)
        return token

    def _held_token(self, kind: int, end: int) -> TokenInfo:
        held = "".join(self.held or ())
        self.held = None
        string = held[self.held_start[1] :] + self.text[:end]
        line = held if kind == kinds.ERRORTOKEN else held + self.line
        fields = (types.TYPES[kind], string, self.held_start, (self.row, end), line)
        return tuple.__new__(TokenInfo, fields)

    def _ends_with_doubled_brace(self, start: int, end: int) -> bool:
        chars = self.scan.window.chars
        return end - start > 1 and chars[end - 1] in "{}" and chars[end - 2] == chars[end - 1]
