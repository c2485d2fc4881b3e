"""Giving each token its role, in one pass that knows just enough of a statement's shape."""

from toklex._language import keywords, kinds, roles, types
from toklex._native import primitives
from toklex._native.marks import acyclic, shared
from toklex._native.primitives import Bytes, Chars, Text
from toklex._scanner import names, strings
from toklex._scanner.state.literals import BYTES, FORMAT, TEMPLATE
from toklex._table.columns import Columns

# What the pass is inside.
_NOTHING, _BRACKET, _FSTRING, _FIELD, _SPEC = range(5)
# What the statement is, where that changes a role.
_OTHER, _HEADER, _DEFINITION, _IMPORT, _FROM = range(5)
_PUNCTUATION = (*kinds.OPENERS, *kinds.CLOSERS, kinds.COMMA, kinds.COLON, kinds.SEMI)


@shared
def role_of_kind(kind: int) -> int:
    """Return the role that a token has unless its neighbours give it another."""
    if kind in kinds.LAYOUT or kind == kinds.ENCODING:
        return roles.LAYOUT
    if kind == kinds.STRING or kind in kinds.STRING_PARTS:
        return roles.STRING
    if kind in _PUNCTUATION:
        return roles.PUNCTUATION
    if kind == kinds.NAME:
        return roles.NAME
    if kind == kinds.NUMBER:
        return roles.NUMBER
    if kind == kinds.COMMENT:
        return roles.COMMENT
    if kind == kinds.MAGIC:
        return roles.MAGIC
    return roles.ERROR if kind == kinds.ERRORTOKEN else roles.OPERATOR


_USUAL_ROLES: bytes = bytes(map(role_of_kind, range(len(types.NAMES)))).ljust(256, b"\0")


def cast(columns: Columns) -> tuple[bytes, bytes]:
    """Return each token's role, and each token's mark."""
    casting = _Casting(columns)
    casting.run()
    return bytes(casting.found), bytes(casting.marks)


def _is_plain_text(chars: Chars, start: int) -> bool:
    """Is the string that starts there neither bytes nor an f- or t-string?"""
    prefix = strings.prefix_flag(chars[start])
    if prefix:
        prefix |= strings.prefix_flag(chars[start + 1])
    return not prefix & (BYTES | FORMAT | TEMPLATE)


@acyclic
class _Casting:
    found: bytearray
    marks: bytearray
    _columns: Columns
    _kinds: Bytes
    _text: Text
    _chars: Chars

    _inside: int = _NOTHING
    _outer: bytearray  # what it was inside before each of those
    _depth: int = 0
    _statement: int = _OTHER
    _lambdas: int = 0  # whose colons are still to come
    _name_role: int = roles.NAME  # for a name that comes next
    _dotted: int = roles.NAME  # DECORATOR or MODULE, while a dotted name of that role goes on
    _level: int = 0  # of indentation
    _case_levels: list[int]  # those of the bodies of the open `match` statements

    def __init__(self, columns: Columns) -> None:
        self._columns = columns
        self._kinds = columns.kinds
        self._text = primitives.load_text(primitives.no_text(), columns.source)
        self._chars = primitives.chars_of(self._text)
        self.found = bytearray(columns.memory[0].translate(_USUAL_ROLES))
        self.marks = bytearray(columns.count)
        self._outer = bytearray(16)
        self._case_levels = []

    def __dealloc__(self) -> None:
        primitives.release_text(self._text)

    def run(self) -> None:
        index = self._begin_statement(0, True)
        while index < self._columns.count:
            kind = self._kinds[index]
            if kind == kinds.NAME:
                self._meet_name(index)
            elif kind == kinds.DOT or kind == kinds.ELLIPSIS:
                self._meet_dot(index)
            elif kind == kinds.NEWLINE:
                self._inside = self._depth = 0
                index = self._begin_statement(index + 1, False)
                continue
            elif kind != kinds.NL and kind != kinds.COMMENT and self._meet_other(index, kind):
                index = self._begin_statement(index + 1, self._statement == _DEFINITION)
                continue
            index += 1

    def _begin_statement(self, index: int, begins_body: bool) -> int:
        """Pass the layout before a statement, look at its first token, and return where that is."""
        while index < self._columns.count and self._is_before_statement(index):
            self._level += self._kinds[index] == kinds.INDENT
            self._level -= self._kinds[index] == kinds.DEDENT
            index += 1
        while self._case_levels and self._case_levels[-1] > self._level:
            self._case_levels.pop()
        self._statement = _OTHER
        self._lambdas = 0
        self._name_role = self._dotted = roles.NAME
        if index == self._columns.count:
            return index
        if not index & 0xFFF:
            primitives.check_signals()

        mark: int = roles.STARTS_SIMPLE
        kind = self._kinds[index]
        keyword = self._keyword(index)
        if keyword > keywords.LAST_RESERVED and self._is_keyword_here(keyword, index):
            self.found[index] = roles.KEYWORD
            if keyword == keywords.LAZY:
                self._statement = _FROM if self._keyword(index + 1) == keywords.FROM else _OTHER
            elif keyword != keywords.TYPE:
                self._statement = _HEADER
            if keyword == keywords.MATCH:
                self._case_levels.append(self._level + 1)
        elif keyword in keywords.HEADERS:
            self._statement = _HEADER
        elif keyword == keywords.FROM:
            self._statement = _FROM
        elif kind == kinds.AT:
            mark = roles.STARTS_DECORATOR
            self.found[index] = self._name_role = self._dotted = roles.DECORATOR
        elif begins_body:
            self._find_docstring(index)
        self.marks[index] = roles.STARTS_CLAUSE if self._statement == _HEADER else mark
        return index + (kind == kinds.AT or self.found[index] == roles.KEYWORD)

    def _is_before_statement(self, index: int) -> bool:
        if self._kinds[index] == kinds.MAGIC:  # a prompt, unless it is a whole statement
            start, end = self._columns.starts[index], self._columns.ends[index]
            return self._chars[start] in ">.I[" and self._chars[end - 1] != "?"
        return self._kinds[index] in kinds.NOT_CODE

    def _meet_name(self, index: int) -> None:
        keyword = self._keyword(index)
        role = self._name_role
        self._name_role = roles.NAME
        if keyword == keywords.NO_KEYWORD or keyword > keywords.LAST_RESERVED:
            self.found[index] = role
            return
        self.found[index] = roles.CONSTANT if keyword in keywords.CONSTANTS else roles.KEYWORD
        self._dotted = roles.NAME
        if keyword == keywords.DEF or keyword == keywords.CLASS:
            self._name_role = roles.FUNCTION if keyword == keywords.DEF else roles.CLASS
            self._statement = _DEFINITION if self._statement == _HEADER else self._statement
        elif keyword == keywords.LAMBDA:
            self._lambdas += self._depth == 0
        elif keyword == keywords.IMPORT and self._statement != _FROM:
            self._statement = _IMPORT
            self._name_role = self._dotted = roles.MODULE
        elif keyword == keywords.FROM and self._statement == _FROM:
            self._name_role = self._dotted = roles.MODULE

    def _meet_dot(self, index: int) -> None:
        if self._dotted != roles.NAME:
            self.found[index] = self._name_role = self._dotted
        elif self._kinds[index] == kinds.DOT:
            self._name_role = roles.ATTRIBUTE

    def _meet_other(self, index: int, kind: int) -> bool:
        """Say whether another statement follows on the same line."""
        self._name_role = self._dotted = roles.NAME
        if self._inside > _BRACKET or kind in kinds.STRING_PARTS:
            self._meet_in_fstring(index, kind)
        elif kind in kinds.OPENERS:
            self._enter(_BRACKET)
        elif kind in kinds.CLOSERS:
            self._leave()
        elif self._depth:
            return False
        elif kind == kinds.COLON and self._lambdas:
            self._lambdas -= 1
        elif kind == kinds.COLON and self._statement in (_HEADER, _DEFINITION):
            self.marks[index] = roles.ENDS_HEADER
            return True
        elif kind == kinds.COMMA and self._statement == _IMPORT:
            self._name_role = self._dotted = roles.MODULE
        return kind == kinds.SEMI and not self._depth

    def _meet_in_fstring(self, index: int, kind: int) -> None:
        inside = self._inside
        if kind in kinds.STARTS:
            self._enter(_FSTRING)
        elif kind in kinds.MIDDLES or kind in kinds.ENDS:
            is_end: bool = kind in kinds.ENDS
            while self._depth and self._inside != _FSTRING and (is_end or self._inside != _SPEC):
                self._leave()  # recovery gave up its field
            if is_end:
                self._leave()
        elif kind == kinds.LBRACE and inside != _FIELD:
            self.found[index] = roles.FIELD
            self._enter(_FIELD)
        elif kind in kinds.OPENERS:
            self._enter(_BRACKET)
        elif kind == kinds.RBRACE and inside != _FSTRING:
            self.found[index] = roles.FIELD
            self._leave()
        elif kind in (kinds.EQUAL, kinds.EXCLAMATION, kinds.COLON) and inside == _FIELD:
            self.found[index] = roles.FIELD
            self._name_role = roles.FIELD if kind == kinds.EXCLAMATION else roles.NAME
            self._inside = _SPEC if kind == kinds.COLON else _FIELD

    def _enter(self, inside: int) -> None:
        if self._depth == len(self._outer):
            self._outer = self._outer * 2
        self._outer[self._depth] = self._inside
        self._depth += 1
        self._inside = inside

    def _leave(self) -> None:
        if self._depth:
            self._depth -= 1
            self._inside = self._outer[self._depth]

    def _keyword(self, index: int) -> int:
        if self._kinds[index] != kinds.NAME:
            return keywords.NO_KEYWORD
        return names.keyword_at(self._chars, self._columns.starts[index], self._columns.ends[index])

    def _is_keyword_here(self, keyword: int, index: int) -> bool:
        """Is this soft keyword, which starts a statement, more than a name?"""
        dialect = self._columns.dialect
        following = self._keyword(index + 1)
        is_reserved: bool = 0 < following <= keywords.LAST_RESERVED
        is_name: bool = self._kinds[index + 1] == kinds.NAME and not is_reserved
        if keyword == keywords.LAZY:
            return following in (keywords.IMPORT, keywords.FROM) and dialect.has_lazy_imports
        if keyword == keywords.TYPE:
            return is_name and dialect.has_type_statements
        if not dialect.has_match:
            return False
        if keyword == keywords.CASE and self._is_in_match(index):
            return True
        if is_name or self._kinds[index + 1] in (kinds.NUMBER, kinds.STRING):
            return True  # it can be nothing else, even if half typed
        return self._kinds[index + 1] != kinds.COLON and self._ends_with_colon(index)

    def _is_in_match(self, index: int) -> bool:
        starts_line: bool = index > 0 and self._kinds[index - 1] in kinds.LAYOUT
        return starts_line and bool(self._case_levels) and self._case_levels[-1] == self._level

    def _ends_with_colon(self, index: int) -> bool:
        """`match(a):` is a statement, but `match(a)` is a call."""
        while self._kinds[index + 1] not in (kinds.NEWLINE, kinds.ENDMARKER, kinds.SEMI):
            index += 1
        return self._kinds[index - (self._kinds[index] == kinds.COMMENT)] == kinds.COLON

    def _find_docstring(self, first: int) -> None:
        """It is a whole statement of plain strings, perhaps in parentheses."""
        index, texts = first, 0
        while self._kinds[index] not in (kinds.NEWLINE, kinds.SEMI, kinds.ENDMARKER):
            kind, parenthesis = self._kinds[index], kinds.RPAR if texts else kinds.LPAR
            if kind == kinds.STRING and _is_plain_text(self._chars, self._columns.starts[index]):
                texts += 1
            elif kind not in (kinds.NL, kinds.COMMENT) and kind != parenthesis:
                return
            index += 1
        for each in range(first, index):
            if self._kinds[each] == kinds.STRING:
                self.found[each] = roles.DOCSTRING
