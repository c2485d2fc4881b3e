"""What a reference would answer if it followed our rule for a lone CR.

The reference is asked about a tamed copy of the input. There a CR in a string is a stand-in
character, and any other is an LF that ends a row. It is the reference that says which is which.
Its answer is then put back into the reader's rows and characters, and must match exactly.
"""

import codecs
import re
from collections import Counter
from itertools import accumulate

LONE_CR = re.compile(r"\r(?!\n)")
STAND_IN = "\x02"  # text in a string, and a fault in code
TAMINGS = (STAND_IN + "\r", "\n\r", "$'", '$"')


def as_text(chunk):
    return chunk.decode("latin-1") if isinstance(chunk, bytes) else chunk


def like(chunk, text):
    return text.encode("latin-1") if isinstance(chunk, bytes) else text


def has_lone_cr(chunks):
    return any(LONE_CR.search(as_text(chunk)) for chunk in chunks)


def ask_about_tokens(ask, operation, chunks, is_regex):
    # Each piece is a row of the tamed copy: its index among the chunks, and what it stands for.
    pieces = list(enumerate(chunks))
    while True:
        tamed = tuple(_tame(piece) for _, piece in pieces)
        answer = ask(operation, tamed)
        encoding = answer[0][0][1] if answer[0] and operation == "binary" else "utf-8"
        if answer[1] and answer[1][0] in ("LookupError", "UnicodeError"):
            encoding = "latin-1"  # the codec is not for text, so there are no columns to count
        cut = _first_cr_in_code(pieces, answer, encoding, is_regex)
        if cut is None:
            return _Rows(chunks, pieces, encoding, is_regex).restore(answer)
        place, end = cut
        index, piece = pieces[place]
        head = piece[:end]
        for name, text, (row, column), *_ in answer[0]:
            # A quote that closes nothing must not become a string that a join continues.
            if name == "ERRORTOKEN" and text in "'\"" and row == place + 1:
                quotes = _decoded(piece, encoding, not place)[:column].count(text)
                pos = [m.start() for m in re.finditer(text, as_text(piece))][quotes]
                head = head[:pos] + like(head, "$") + head[pos + 1 :] if pos < end else head
        pieces[place : place + 1] = (index, head), (index, piece[end:])
        is_comment = any(t[0] == "COMMENT" and t[2][0] == place + 1 for t in answer[0])
        is_joined = not is_comment and re.fullmatch(r"(?s)(?![ \t\f]*\n).*\\\r", as_text(head))
        if is_regex and not as_text(piece[end:]).strip(" \t\f") and not is_joined:
            # With no line end, these blanks would end the input.
            pieces[place + 1] = index, piece[end:] + like(piece, "\n")


def ask_about_encoding(ask, chunks):
    """No string comes before a coding comment, so each CR ends a line until one holds code."""
    pieces = []
    for index, chunk in enumerate(chunks):
        while header := re.match(rb"(?s)(\xef\xbb\xbf)?[ \t\f]*(#[^\r]*)?\r(?=[^\n])", chunk):
            pieces.append((index, header[0]))
            chunk = chunk[header.end() :]
        pieces.append((index, chunk))
    found, error, reads = ask("detect", tuple(_tame(piece) for _, piece in pieces))
    reads = _reads(reads, pieces, chunks)
    if found:
        lines = [chunks[0].removeprefix(codecs.BOM_UTF8), *chunks[1:reads]]
        found = found[0], lines
    return found, error, reads


def _tame(piece):
    text = as_text(piece)
    tamed = LONE_CR.sub(STAND_IN, text)
    return like(piece, tamed[:-1] + "\n" if text.endswith("\r") else tamed)


def _decoded(piece, encoding, is_first):
    if isinstance(piece, str):
        return piece
    return piece.removeprefix(codecs.BOM_UTF8 * is_first).decode(encoding, "replace")


def _first_cr_in_code(pieces, answer, encoding, is_regex):
    tokens, error = answer[:2]
    strings = [
        (start, end)
        for name, text, start, end, *_ in tokens
        if "STRING" in name or (name == "ERRORTOKEN" and start[0] < end[0])
    ]
    if error and error[0] == "TokenError" and "string" in error[1][0]:
        strings.append((tokens[-1][3] if tokens else (0, 0), (len(pieces) + 1, 0)))
    for place, (_, piece) in enumerate(pieces):
        text = as_text(piece)
        is_header = isinstance(piece, bytes) and place < 2
        is_header = is_header and re.match("(\xef\xbb\xbf)?[ \t\f]*[#\r]", text)
        if error and not is_header and (not tokens and error[0] == "SyntaxError"):
            continue  # the first lines settle on no encoding
        if "\0" in text and not is_regex and not is_header:
            return None  # this row is refused whole
        for cr in LONE_CR.finditer(text):
            if cr.end() < len(text):
                where = place + 1, len(_decoded(piece[: cr.start()], encoding, not place))
                if not any(start <= where < end for start, end in strings):
                    return place, cr.end()
    return None


def _reads(count, pieces, chunks):
    if not count:
        return count
    return pieces[count - 1][0] + 1 if count <= len(pieces) else count - len(pieces) + len(chunks)


class _Rows:
    """The way back from the tamed rows to the reader's."""

    def __init__(self, chunks, pieces, encoding, is_regex):
        def texts(rows):
            return [_decoded(row, encoding, not index) for index, row in enumerate(rows)]

        def ended(rows):  # from 3.12, a row without a line end is given one
            return [row + "\n" * (not is_regex and row[-1:] not in "\r\n") for row in rows]

        self.chunks, self.pieces, self.is_regex = chunks, pieces, is_regex
        self.lines = texts(chunks)
        self.ended_lines = ended(self.lines)
        self.text = "".join(self.ended_lines)
        self.line_starts = list(accumulate(map(len, self.ended_lines), initial=0))
        self.margins = {}  # the column at which each tamed row starts in the reader's
        columns = Counter()
        for row, text in enumerate(texts(piece for _, piece in pieces), 1):
            self.margins[row] = columns[self.row(row)]
            columns[self.row(row)] += len(text)

    def row(self, row):
        return _reads(row, self.pieces, self.chunks)

    def position(self, row, column):
        return self.row(row), self.margins.get(row, 0) + column

    def restore(self, answer):
        tokens, error, warned, (eager_reads, reads) = answer
        restored = [self.token(*token) for token in tokens]
        # An LF that was added after blanks is no token. After a stray closer, it is a NEWLINE.
        names = ("NL", "NEWLINE") if self.is_regex else ("NL",)
        restored = [t for t in restored if t[0] not in names or not t[1] or t[2][1] < len(t[4])]
        error = error and (error[0], self.arguments(*error))
        for name, index in ("null", 0), ("UnicodeDecodeError", 1):
            # A row is refused or decoded whole, so none of its tokens comes first.
            if error and name in str(error[1 - index]):
                restored = [t for t in restored if t[3][0] < self.row(reads) or not t[3][0]]
        warned = [(message, name, self.row(row)) for message, name, row in warned]
        return restored, error, warned, (self.row(eager_reads), self.row(reads))

    def token(self, name, string, start, end, line, reads):
        if name == "ENCODING":
            return name, string, start, end, line, self.row(reads)
        first, last = self.row(start[0]), self.row(end[0])
        if string:
            offset = self.line_starts[first - 1] + self.position(*start)[1]
            given = self.text[offset : offset + len(string)].ljust(len(string))
            pairs = zip(string, given, strict=True)
            string = "".join(old if new + old in TAMINGS else new for new, old in pairs)
        start, end = self.position(*start) if start[1] >= 0 else start, self.position(*end)
        # These two are what the reference does with any LF inside a row.
        if name == "INDENT" and "\n" in string and start[1] >= 0:
            start, string = (first, 0), self.lines[first - 1][: end[1]]
        if name in ("NL", "NEWLINE") and string.endswith("\n"):
            if self.lines[first - 1] != self.ended_lines[first - 1]:
                string = string[:-1] if name == "NEWLINE" else ""
        if line:
            is_broken = name == "ERRORTOKEN" and first < last  # its `line` lacks the last row
            line = "".join(self.ended_lines[first - 1 : last - 1])
            line += "" if is_broken else self.lines[last - 1]
        return name, string, start, end, line, self.row(reads)

    def arguments(self, name, arguments):
        if name in ("IndentationError", "TabError"):
            message, (filename, row, offset, _, *rest) = arguments
            text = self.ended_lines[self.row(row) - 1]
            if self.is_regex:
                return message, (filename, *self.position(row, offset), text)
            return message, (filename, self.row(row), len(text), text[:-1], *rest)
        if name != "TokenError":
            return arguments
        message, (row, column) = arguments
        if "null bytes" in message or ("multi-line statement" in message and not column):
            return message, (self.row(row), column)
        message = re.sub(r"(?<=line )\d+", lambda found: str(self.row(int(found[0]))), message)
        message = message.removesuffix(f" to close '{{' on line {self.row(row)}")
        if "continuation character" in message:
            return message, (self.row(row), len(self.ended_lines[self.row(row) - 1]))
        return message, self.position(row, column)
