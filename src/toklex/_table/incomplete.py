"""Whether a prompt should ask for another line."""

from itertools import pairwise

from toklex._language import faults, kinds
from toklex._language.dialects import Version
from toklex._language.types import EXACT_TYPES
from toklex._scanner.scanner import scan_beginning
from toklex._table.token import Token
from toklex._table.tokens import Tokens, lex

_HEADERS = frozenset("async class def elif else except finally for if try while with".split())
_SOFT_HEADERS = frozenset(("match", "case"))
_COMMENT, _NL, _INDENT = (EXACT_TYPES[kind] for kind in (kinds.COMMENT, kinds.NL, kinds.INDENT))


def is_incomplete(source: str | bytes, *, version: Version = None) -> bool:
    """Is a bracket, string, backslash join or block still open, with no fault before it?"""
    tokens = lex(source, version=version)
    table, text = tokens._table, tokens.source
    lines = text if text.endswith(("\r", "\n")) else text + "\n"
    is_faultless, is_open = scan_beginning(lines, table.bom_size, table.dialect)
    if not is_faultless or any(fault.code in faults.OF_DECODING for fault in table.faults):
        return False
    statements = tokens.logical_lines()
    if not _blocks_follow_headers(tokens, statements):
        return False
    if is_open:
        return True
    return bool(statements) and (statements[-1][0].string == "@" or _is_header(statements[-1]))


def _blocks_follow_headers(tokens: Tokens, statements: list[Tokens]) -> bool:
    def is_indented(statement: Tokens) -> bool:
        return statement[0].index > 0 and tokens[statement[0].index - 1].type == _INDENT

    if statements and is_indented(statements[0]):
        return False
    return all(
        is_indented(statement) == (_code(before)[-1].string == ":")
        for before, statement in pairwise(statements)
    )


def _code(statement: Tokens) -> list[Token]:
    return [token for token in statement[:-1] if token.type not in (_COMMENT, _NL)]


def _is_header(statement: Tokens) -> bool:
    """Is this a compound statement whose own colon is the last thing on the line?"""
    code = _code(statement)
    keyword = code[0].string
    if keyword not in _HEADERS and not (keyword in _SOFT_HEADERS and len(code) > 2):
        return False
    lambdas = skip_to = 0
    for token in code:
        if token.index < skip_to:
            continue
        if partner := statement.partner(token):
            skip_to = partner.index + 1
        elif token.string == "lambda":
            lambdas += 1
        elif token.string == ":":
            if not lambdas:
                return token is code[-1]
            lambdas -= 1
    return False
