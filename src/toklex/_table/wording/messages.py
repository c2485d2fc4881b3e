"""Each fault as a diagnostic with its message."""

import re

from toklex._language import characters, escapes, faults, limits
from toklex._language.dialects import Dialect
from toklex._language.faults import Fault
from toklex._table.diagnostics import Diagnostic
from toklex._table.rows import Rows
from toklex._table.wording import strays

_APOSTROPHE = r"""'[^'"]*\b((?:I|[A-Za-z]{2,})'(?:s|t|d|m|re|ve|ll))\b"""
_CLOSERS = {"(": ")", "[": "]", "{": "}"}
_ESCAPE_NEEDS = {
    **{letter: f"{count} hexadecimal digits" for letter, count in escapes.DIGIT_COUNTS.items()},
    escapes.NAMED: "a Unicode character's name in braces",
}
_ESCAPE_NEEDS["U"] += f", up to {escapes.LAST_CODE_POINT:08X}"

_NEWER_IN_FIELD = {
    "\\": "a backslash",
    "#": "'#'",
    **dict.fromkeys(characters.QUOTES, "reusing the string's own quote"),
}

# These take their blanks from the fault's fields.
_PLAIN = {
    faults.NULL_CHARACTER: (
        "invisible character U+0000 (NULL) is not allowed in source; in a string, write \\0"
    ),
    faults.LEADING_ZERO: "a whole number cannot start with 0; drop the zeros, or use 0o for octal",
    faults.INVALID_DIGIT: "'{digit}' is not a digit in {base} numbers",
    faults.INVALID_PREFIX: (
        "a string cannot have both the '{prefixes[0]}' and the '{prefixes[1]}' prefix"
    ),
    faults.UNCLOSED_FIELD: (
        "'{{' in this {letter}-string is never closed; add '}}',"
        " or write '{{{{' for a literal brace"
    ),
    faults.SINGLE_BRACE: (
        "'}}' in this {letter}-string closes nothing; write '}}}}' for a literal brace"
    ),
    faults.NEWLINE_IN_SPEC: (
        "the line ends inside a format spec; close the field with '}}', or use triple quotes"
    ),
    faults.MERGE_CONFLICT: "this is a merge conflict; keep one side, and delete the markers",
    faults.PASTED_PROMPT: (
        "'>>>' and '...' are prompts of Python's shell, not code; delete them, and any output"
    ),
    faults.BAD_DEDENT: "this line's indentation matches no enclosing block",
    faults.MIXED_TABS: "this line mixes tabs and spaces differently from the lines around it",
    faults.UNFINISHED_CONTINUATION: "the source ends after a backslash that continues the line",
    faults.DEEP_BRACKETS: f"brackets are nested more than {limits.MOST_BRACKETS} deep",
    faults.DEEP_INDENTATION: f"blocks are nested more than {limits.MOST_INDENTS} deep",
    faults.DEEP_FSTRINGS: f"f-strings are nested more than {limits.MOST_FSTRINGS} deep",
    faults.DEEP_FIELDS: "this {letter}-string nests fields too deeply inside its format specs",
    faults.TOO_MANY: (
        f"there are over {limits.MOST_FAULTS:,} faults; those from here on are not reported"
    ),
    faults.UNKNOWN_ENCODING: (
        "the coding comment names '{encoding}', which is not a known text encoding"
    ),
    faults.ENCODING_CONFLICT: (
        "the file starts with a UTF-8 byte order mark, so its coding comment must say 'utf-8',"
        " not '{encoding}'"
    ),
    faults.WIDE_ENCODING: (
        "the file looks like {encoding}, which Python cannot read; save it as UTF-8"
    ),
}


def diagnostics_of(
    found: list[Fault], source: str, rows: Rows, target: Dialect
) -> tuple[Diagnostic, ...]:
    found = sorted(found, key=faults.position)
    if len(found) > limits.MOST_FAULTS:
        first_unreported = found[limits.MOST_FAULTS]
        last = Fault(faults.TOO_MANY, first_unreported.start, first_unreported.end)
        found[limits.MOST_FAULTS :] = [last]
    return tuple(
        Diagnostic(
            fault.code,
            _explain(fault, source, rows, target),
            rows.position(fault.start),
            rows.position(fault.end),
            fault.start,
            fault.end,
        )
        for fault in found
    )


def _explain(fault: Fault, source: str, rows: Rows, target: Dialect) -> str:
    text = source[fault.start : min(fault.end, fault.start + 40)]
    match fault.code:
        case faults.STRAY_CHARACTER:
            return strays.explain(text, source, fault.start, target)
        case faults.SURROGATE:
            return f"U+{ord(text[0]):04X} is a lone surrogate, which no source file can hold"
        case faults.UNDECODABLE:
            byte = f"byte 0x{ord(text[0]) & 0xFF:02X}" if text >= "\udc00" else "the file"
            return (
                f"{byte} is not valid {fault.encoding.removesuffix('-sig')}; save the file as"
                " UTF-8, or name its real encoding in a coding comment"
            )
        case faults.INVALID_NUMBER if re.fullmatch(r"(?i)(\d+|0x[\da-f]+)l", text):
            digits, suffix = text[:-1], text[-1]
            return f"the {suffix} of {text} is Python 2; write {digits}, which has no limit now"
        case faults.LEADING_ZERO if re.fullmatch(r"0[0-7]+[lL]?", text):
            octal = "0o" + text.rstrip("lL").lstrip("0")
            return f"a whole number cannot start with 0; drop the zeros, or write {octal} for octal"
        case faults.INVALID_PREFIX if fault.prefixes == "ur":
            return "a string cannot have both the 'u' and the 'r' prefix: that is Python 2; write r"
        case faults.INVALID_NUMBER:
            return f"{text!r} is not a valid {fault.base} number{_number_hint(text)}"
        case faults.INVALID_ESCAPE:
            return (
                f"the escape \\{text[1]} needs {_ESCAPE_NEEDS[text[1]]};"
                " for a literal backslash, double it or use a raw string"
            )
        case faults.NON_ASCII_BYTES:
            return f"a bytes literal holds only ASCII, not {strays.name(text)}; use \\x escapes"
        case faults.UNCLOSED_STRING:
            return _unclosed_string(fault, source, rows)
        case faults.FIELD_NEEDS_NEWER_PYTHON:
            what = _NEWER_IN_FIELD.get(text[:1], "a line break")
            return f"{what} in an f-string's field needs Python 3.12 or later"
        case faults.UNCLOSED_BRACKET:
            return f"'{text}' is never closed; add '{_CLOSERS[text]}'"
        case faults.UNMATCHED_BRACKET:
            return f"'{text}' closes nothing: no bracket is open here"
        case faults.MISMATCHED_BRACKET:
            opener = source[fault.opener]
            return (
                f"'{text}' does not close the '{opener}' on line {rows.position(fault.opener)[0]},"
                f" which needs '{_CLOSERS[opener]}'"
            )
        case faults.BAD_CONTINUATION:
            if source[fault.end].isspace():
                return "a backslash continues a line only at its very end; delete what follows it"
            return "outside a string, a backslash must be the last character of its line"
    return _PLAIN[fault.code].format_map(vars(fault))


def _unclosed_string(fault: Fault, source: str, rows: Rows) -> str:
    if fault.lacks_opener:
        row = rows.position(fault.end)[0]
        return f"the string that ends on line {row} is never opened; add {fault.quotes}"
    if fault.is_wrapped:
        return "this string is closed only on the next line; join the two, or use triple quotes"
    lead = source[fault.start - min(rows.position(fault.start)[1], 200) : fault.start]
    if fault.quotes == "'" and (found := re.search(_APOSTROPHE, lead + source[fault.start])):
        return f"the apostrophe in {found[1]} ends the string; write \\' or use double quotes"
    if lead.lstrip().startswith(("// ", "/*")):
        return "this quote opens a string that is never closed: a comment starts with '#'"

    sort = f"{fault.letter}-string" if fault.letter else "string"
    where = "" if len(fault.quotes) == 3 else " before the end of the line"
    hint = " (a quote after a backslash does not count)" * fault.has_escaped_quote
    ending = source[max(fault.start, fault.end - 20) : fault.end].rstrip(")]}, \t\r\n")
    if ending.endswith(("”", "’")):
        hint = " (a curly quote does not count)"
    elif ending.endswith(other := '"' if fault.quotes[0] == "'" else "'") and not hint:
        hint = f" ({other} does not count)" * (ending.count(other) % 2)
    return f"this {sort} is never closed; add {fault.quotes}{where}{hint}"


def _number_hint(text: str) -> str:
    if text.endswith("_") or "__" in text:
        return "; an underscore must stand between two digits"
    if text.lower() in ("0x", "0o", "0b") or text.endswith(("+", "-")):
        return "; its digits are missing"
    if text.lower().startswith("0x"):
        return "; its digits are 0 to 9 and a to f"
    return "; a name cannot start with a digit or touch a number"
