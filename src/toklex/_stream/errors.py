"""Faults as `tokenize` raises them: the same class, words and position."""

import warnings
from tokenize import TokenError

from toklex._language import faults
from toklex._language.dialects import Dialect

NULL_MESSAGE = "source code cannot contain null bytes"

_INDENTATION: dict[str, tuple[type[IndentationError], str]] = {
    faults.BAD_DEDENT: (IndentationError, "unindent does not match any outer indentation level"),
    faults.MIXED_TABS: (TabError, "inconsistent use of tabs and spaces in indentation"),
    faults.DEEP_INDENTATION: (IndentationError, "too many levels of indentation"),
}

# These point at the end of the fault's span, and take their blanks from its fields.
_PLAIN = {
    faults.INVALID_NUMBER: "invalid {base} literal",
    faults.INVALID_DIGIT: "invalid digit '{digit}' in {base} literal",
    faults.SINGLE_BRACE: "{letter}-string: single '}}' is not allowed",
    faults.DEEP_BRACKETS: "too many nested parentheses",
    faults.NEWLINE_IN_SPEC: (
        "{letter}-string: newlines are not allowed in format specifiers"
        " for single quoted {letter}-strings"
    ),
}


def raise_or_warn(fault: faults.Fault, dialect: Dialect, text: str, row: int) -> None:
    """Act on a fault that was met in `text`, the last row read."""
    if fault.code == faults.ESCAPED_BRACE:
        _warn_of_escape(fault, dialect, text)
    elif fault.code in _INDENTATION:
        cls, message = _INDENTATION[fault.code]
        if dialect.tokenize_is_regex:
            raise cls(message, ("<tokenize>", row, fault.end, text))
        raise cls(message, ("<string>", row, len(text), text[:-1], None, None))
    elif dialect.tokenize_is_regex and fault.code == faults.UNCLOSED_STRING:
        raise TokenError("EOF in multi-line string", (fault.row, fault.start))
    elif dialect.tokenize_is_regex:
        raise TokenError("EOF in multi-line statement", (row + 1, 0))
    else:
        message, column = _describe(fault, dialect, text, row)
        raise TokenError(message, (fault.row, column))


def encoding_error(code: str, name: str, readline: object) -> SyntaxError:
    filename = getattr(getattr(readline, "__self__", None), "name", None)
    where = "" if filename is None else f" for {filename!r}"
    messages = {
        faults.NULL_CHARACTER: NULL_MESSAGE,
        faults.UNKNOWN_ENCODING: f"unknown encoding{where}: {name}",
        faults.ENCODING_CONFLICT: f"encoding problem{where}: utf-8",
        faults.UNDECODABLE: f"invalid or missing encoding declaration{where}",
    }
    return SyntaxError(messages[code])


def _describe(fault: faults.Fault, dialect: Dialect, text: str, row: int) -> tuple[str, int]:
    letter = fault.letter
    match fault.code:
        case faults.STRAY_CHARACTER:
            return f"invalid non-printable character U+{ord(text[fault.start]):04X}", fault.end
        case faults.INVALID_PREFIX:
            first, second = fault.prefixes[0], fault.prefixes[1]
            return f"'{first}' and '{second}' prefixes are incompatible", fault.start + 1
        case faults.UNCLOSED_STRING:
            if letter:
                triple = "triple-quoted " if len(fault.quotes) == 3 else ""
                message = f"unterminated {triple}{letter}-string literal (detected at line {row})"
            elif len(fault.quotes) == 3:
                message = "EOF in multi-line string"
            else:
                message = f"unterminated string literal (detected at line {row})"
                if fault.has_escaped_quote and dialect.hints_at_escaped_quote:
                    message += "; perhaps you escaped the end quote?"
            return message, fault.start + 1
        case faults.UNCLOSED_FIELD:
            message = f"{letter}-string: expecting '}}'"
            if dialect.names_line_of_open_field and fault.field_row not in (0, fault.row):
                message += f" to close '{{' on line {fault.field_row}"
            return message, fault.start + 1
        case faults.UNMATCHED_BRACKET:
            return f"{letter}-string: unmatched '{text[fault.start]}'", fault.end
        case faults.DEEP_FIELDS:
            return f"{letter}-string: expressions nested too deeply", fault.start
        case faults.DEEP_FSTRINGS:
            others = " or t-strings" if dialect.has_tstrings else ""
            return f"too many nested f-strings{others}", fault.end
        case faults.BAD_CONTINUATION:
            return "unexpected character after line continuation character", len(text)
        case faults.UNFINISHED_CONTINUATION | faults.UNCLOSED_BRACKET:
            return "unexpected EOF in multi-line statement", fault.end
    return _PLAIN[fault.code].format_map(vars(fault)), fault.end


def _warn_of_escape(fault: faults.Fault, dialect: Dialect, text: str) -> None:
    escape = text[fault.start : fault.end]
    warning = error = f"invalid escape sequence '{escape}'"
    if dialect.suggests_escape:
        problem = f'"{escape}" is an invalid escape sequence.'
        advice = f'Did you mean "\\{escape}"? A raw string is also an option.'
        warning = f"{problem} Such sequences will not work in the future. {advice}"
        error = f"{problem} {advice}"
    try:
        warnings.warn_explicit(warning, SyntaxWarning, "<string>", fault.row)
    except SyntaxWarning:
        raise TokenError(error, (fault.row, fault.end)) from None
