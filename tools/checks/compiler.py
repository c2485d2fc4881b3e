"""Compares the diagnostics of `lex` with `ast.parse` of the real interpreters."""

import ast
import collections
import contextlib
import random
import re
import textwrap
import unicodedata
import warnings

from tools.checks.comparison import DIED, main, real_files, shrink
from tools.inputs import sources
from tools.oracles.invariants import checked, differs_from_stream
from tools.oracles.judge import FORGIVING, split
from tools.oracles.references import CrashError, Reference, standard_library

# Each lexical error of the compilers, and the codes that can stand for it.
CODES = {
    r"unterminated|E(OL|OF) while scanning": "unclosed-string unclosed-field",
    r"invalid \w+ literal": "invalid-number leading-zero",
    r"invalid digit": "invalid-digit",
    r"leading zeros": "leading-zero",
    r"invalid (non-printable )?character": "stray-character",
    r"unmatched": "unmatched-bracket mismatched-bracket unclosed-field",
    r"closing parenthesis": "mismatched-bracket",
    r"unindent does not match": "bad-dedent",
    r"never closed": "unclosed-bracket unclosed-field",
    r"inconsistent use": "mixed-tabs",
    r"too many nested paren": "too-many-brackets",
    r"too many nested f": "too-many-fstrings",
    r"too many levels": "too-many-indents",
    r"line continuation": "bad-continuation unfinished-continuation",
    r"unexpected EOF": "unclosed-bracket unfinished-continuation",
    r"null bytes": "null-character utf-16",
    r"single '}'": "single-brace",
    r"expecting '}'": "unclosed-field newline-in-format-spec",
    r"nested too deeply": "too-many-fields",
    r"newlines are not allowed": "newline-in-format-spec",
    r"prefixes are incompatible": "invalid-prefix",
    r"unicode error|value error": "invalid-escape undecodable-bytes",
    r"only contain ASCII": "non-ascii-bytes",
    r"cannot include": "unsupported-in-field",
    r"UnicodeEncodeError": "lone-surrogate",
    r"encoding": "unknown-encoding encoding-conflict undecodable-bytes",
}
LEXICAL = re.compile("|".join(CODES))
# The compiler's code and ours, where ours names the mistake that led to the compiler's.
CAUSES = {
    ("bad-dedent", "stray-character"): "a stray in the indentation",
    ("bad-continuation", "unclosed-string"): "the opening quote that an escape lacks",
    ("stray-character", "undecodable-bytes"): "the bytes that are no character",
    ("stray-character", "invalid-number"): "the word that a number touches",
    ("invalid-number", "stray-character"): "the word that a number touches",
    ("newline-in-format-spec", "unclosed-string"): "a string that the source ends in",
    ("unclosed-field", "unclosed-string"): "a string that the source ends in",
}
OF_OTHER_TEXT = ("stray-character", "merge-conflict")
UNCLOSED = ("unclosed-bracket", "unclosed-field", "unclosed-string", "newline-in-format-spec")
OF_ZEROS = ("invalid-digit", "leading-zero")
IN_STRINGS = ("single-brace", "invalid-escape", "unsupported-in-field")


def compare(source, version, ask):
    """Return the name of the outcome. Those in capitals are disagreements."""
    tokens = checked(source, version=version)
    faults = tokens.diagnostics
    # Given text with CRLF, the compiler reads one more line than it does from a file.
    verdict = ask("parse", re.sub(r"\r\n?", "\n", source) if isinstance(source, str) else source)
    if verdict is None:
        if faults and faults[0].code == "undecodable-bytes":
            return "bad bytes in a comment, which only running the file refuses"
        if faults:
            return "FALSE ALARM"
        return (
            "DIFFERS FROM THE STREAM" if differs_from_stream(tokens, version, ask) else "compiles"
        )
    message, row = verdict
    if not LEXICAL.search(message):
        return "other error"
    if is_grammars(tokens.source, message, ask):
        return "other error, worded like a lexical one"
    if "unknown Unicode character name" in message and is_newer_than_host(ask):
        return "a name in \\N{} that an older host cannot know"
    if not faults:
        return "MISSED"
    codes = next(codes.split() for words, codes in CODES.items() if re.search(words, message))
    on_line = [fault for fault in faults if not row or row in rows_of(fault, tokens)]
    if any(fault.code in codes for fault in on_line):
        return "lexical error, with its code on its line"
    for fault in on_line:
        if cause := CAUSES.get((codes[0], fault.code)):
            return f"lexical error, named for {cause}"
    for fault in faults:
        token = tokens.at_offset(fault.offset)
        if fault.code in OF_OTHER_TEXT and token and len(token.string) > 1 and row:
            hides_bracket = re.search(r"[][(){}]", token.string) and "bracket" in codes[0]
            if token.start[0] <= row and (row <= token.end[0] or hides_bracket):
                return "lexical error, inside backticks, curly quotes or a merge conflict"
        if fault.code == "invalid-number" and codes[0] in OF_ZEROS and fault in on_line:
            if version in ("3.8", "3.9") and re.search(r"(?i)j0", token.string):
                return "lexical error, named for two numbers that touch"
        if fault.code == "pasted-prompt" and fault.start[0] <= (row or 0):
            return "lexical error, in a pasted session"
        if fault.code == "unsupported-in-field":
            if fault.start[0] <= (row or 0) or codes[0] == "unclosed-string":
                return "lexical error, named for a field that needs 3.12"
        if fault.code == "unclosed-string" and fault in on_line:
            if codes[0] in IN_STRINGS or re.match("(?i)r?[ft]", token.string):
                return "lexical error, inside an unclosed string"
        if "never opened" in fault.message and fault in on_line:
            return "lexical error, in prose that lost its opening quotes"
        is_open = fault.code in UNCLOSED and fault.start[0] < (row or 0)
        if is_open or (fault.code == "unclosed-field" and fault.start[0] == row):
            return "lexical error, at the opener that causes it"
    if version in FORGIVING and any(in_fstring(fault, tokens) for fault in on_line):
        return "lexical error, as the first fault of an f-string that is one token"
    if "unclosed-bracket" in codes:
        inner = *UNCLOSED, "bad-continuation", "pasted-prompt"
        if any(fault.code in inner and fault.start[0] >= row for fault in faults):
            return "lexical error, at a fault inside the bracket that the compiler blames"
    if version in ("3.8", "3.9") and in_string(faults[0], tokens):
        return "lexical error, in a field, where rows count from the field"
    return f"WRONG CODE {codes[0]} {on_line[0].code}".upper() if on_line else "WRONG LINE"


def is_newer_than_host(ask):
    return float(ask("classes", "a")[0]) > float(unicodedata.unidata_version.rpartition(".")[0])


def is_grammars(source, message, ask):
    """The parser uses two of the tokenizer's messages, as for `if a:` and `f"{a!r b}"`."""
    if "unexpected EOF" in message:
        lines = re.sub(r"\r\n?", "\n", source).removesuffix("\n") + "\n"
        error = ask("text", split(lines))[1]
        return error is None or error[0] != "TokenError"
    if "expecting '}'" in message:
        if "format specs" in message and re.search(r":[^{}]*[\r\n]\s*[{#\\]", source):
            return True  # in 3.12, code goes on after a line end in a format spec
        bare = re.sub(r"(!(?!=)|(?<![=!<>])=(?!=))[^:}]*", "", source)
        return "expecting '}'" not in str(ask("parse", bare))
    return False


def rows_of(fault, tokens):
    """The compiler places a fault inside a string at either end of the literal, or of a group."""
    first, last = fault.start[0], fault.end[0]
    if fault.code in ("invalid-escape", "non-ascii-bytes") or in_string(fault, tokens):
        for line in tokens.logical_lines():
            if line[0].offset <= fault.offset < line[-1].end_offset:
                return range(line[0].start[0], line[-1].start[0] + 1)
    return range(first, last + 1)


def in_string(fault, tokens):
    token = tokens.at_offset(fault.offset)
    return token is not None and token.offset < fault.offset and token.string[-1] in "'\""


def in_fstring(fault, tokens):
    return in_string(fault, tokens) and re.match("(?i)r?f", tokens.at_offset(fault.offset).string)


def statements(texts):
    """Return real top-level statements, as small files that compile."""
    found = []
    for text in texts:
        lines = text.split("\n")
        with warnings.catch_warnings(), contextlib.suppress(SyntaxError, ValueError):
            warnings.simplefilter("ignore")
            for node in ast.parse(text).body:
                for part in node.body if isinstance(node, ast.ClassDef) else [node]:
                    if 1 < part.end_lineno - part.lineno < 40:
                        rows = lines[part.lineno - 1 : part.end_lineno]
                        found.append(textwrap.dedent("\n".join(rows)) + "\n")
    return found


def cases(version, options):
    if options.real:
        yield from real_files(version, options)
        return
    files = sources.python_files(standard_library(version))
    rng = random.Random(f"{options.seed} {version}")
    pieces = statements(sources.read_texts(rng.sample(files, 300)))
    for _ in range(options.count):  # `lex` takes a BOM at the start of text; `ast` does not
        yield sources.damage(rng, "".join(rng.sample(pieces, 2))).lstrip("\ufeff")
        yield sources.generated(rng).lstrip("\ufeff")


def run(version, options):
    with contextlib.closing(Reference(version)) as ask:
        return compare_all(cases(version, options), version, ask, options.show)


def compare_all(given, version, ask, show=0):
    counts = collections.Counter()
    findings = set()

    def outcome_of(source):
        try:
            return compare(source, version, ask)
        except CrashError:
            return DIED
        except AssertionError:
            return "BROKEN PROMISE"

    for source in given:
        outcome = outcome_of(source)
        counts.update((outcome, "inputs"))
        if outcome.isupper() and counts[outcome] <= show:
            if len(source) < 3000:
                (source,) = shrink((source,), lambda c, o=outcome: c and outcome_of(c[0]) == o)
            findings.add(f"{outcome}: {source[:200]!a} {ask('parse', source)!a}")
    return counts, findings


if __name__ == "__main__":
    main(run, __doc__, 100_000)
