"""Compares the diagnostics of `lex` with `ast.parse` of the real interpreters."""

import ast
import collections
import contextlib
import random
import re
import textwrap
import unicodedata
import warnings

from tools import inputs
from tools.comparison import main, real_files, shrink
from tools.invariants import checked, differs_from_stream
from tools.references import CrashError, Reference, standard_library

LEXICAL = re.compile(
    r"unterminated|E(OL|OF) while scanning|invalid \w+ literal|invalid digit|leading zeros"
    r"|invalid (non-printable )?character|unmatched|does not match|never closed"
    r"|inconsistent use|too many (nested|levels)|line continuation|null bytes|single '}'"
    r"|nested too deeply|newlines are not allowed|prefixes are incompatible|unicode error"
    r"|value error|only contain ASCII|cannot include|UnicodeEncodeError|encoding"
)
NEW_LETTER = "a letter that only one of the host and the target knows"
UNCLOSED = ("unclosed-bracket", "unclosed-field", "unclosed-string")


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
            letters = {unicodedata.category(tokens.source[fault.offset]) for fault in faults}
            return NEW_LETTER if letters == {"Cn"} else "FALSE ALARM"
        return "DIFFERS FROM THE STREAM" if differs_from_stream(tokens, version) else "compiles"
    message, row = verdict
    if not LEXICAL.search(message):
        return "other error"
    if not faults:
        plain = re.sub(r"[^\0-\x7f]", lambda m: "z" if m[0].isalpha() else m[0], tokens.source)
        is_new = plain != tokens.source and not LEXICAL.search(str(ask("parse", plain)))
        return NEW_LETTER if is_new else "MISSED"
    if not row or any(row in rows_of(fault, tokens) for fault in faults):
        return "lexical error, on its line"
    if any(fault.code in UNCLOSED and fault.start[0] < row for fault in faults):
        return "lexical error, at the opener that causes it"
    if "never closed" in message and faults[0].start[0] > row:
        if any(fault.code in (*UNCLOSED, "bad-continuation") for fault in faults):
            return "lexical error, at a fault inside the bracket that the compiler blames"
    if version in ("3.8", "3.9") and in_string(faults[0], tokens):
        return "lexical error, in a field, where rows count from the field"
    return "WRONG LINE"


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


def sources(version, options):
    if options.real:
        yield from real_files(version, options)
        return
    files = inputs.python_files(standard_library(version))
    rng = random.Random(f"{options.seed} {version}")
    pieces = statements(inputs.read_texts(rng.sample(files, 300)))
    for _ in range(options.count):  # `lex` takes a BOM at the start of text; `ast` does not
        yield inputs.damage(rng, "".join(rng.sample(pieces, 2))).lstrip("\ufeff")
        yield inputs.generated(rng).lstrip("\ufeff")


def run(version, options):
    ask = Reference(version)
    counts = collections.Counter()
    findings = set()

    def outcome_of(source):
        try:
            return compare(source, version, ask)
        except CrashError:
            return "the compiler crashed"
        except AssertionError:
            return "BROKEN PROMISE"

    for source in sources(version, options):
        outcome = outcome_of(source)
        counts[outcome] += 1
        if outcome.isupper() and counts[outcome] <= options.show:
            if len(source) < 3000:
                (source,) = shrink((source,), lambda c, o=outcome: c and outcome_of(c[0]) == o)
            findings.add(f"{outcome}: {source[:200]!a} {ask('parse', source)!a}")
    ask.close()
    return counts, findings


if __name__ == "__main__":
    main(run, __doc__, 100_000)
