"""Inputs modelled on public bug reports. Each check says what its `right` says."""

import pytest
from support import faults, named, names, strings

import toklex
from tools.oracles.invariants import checked
from tools.oracles.record import read_cases

REPORTS = {case["url"].rsplit("/", 1)[1]: case for case in read_cases("reports.jsonl")}


def find(tokens, string):
    return next(token for token in tokens if token.string == string)


def as_3_11(tokens):
    return toklex.lex(tokens.source, version="3.11")


CHECKS = {
    "156072": lambda t: find(t, "2").prefix == "\t\t",
    "128031": lambda t: find(t, "=").prefix == find(t, "# px").prefix == "\t",
    "125553": lambda t: find(t, "right").prefix == "  \\\n  ",
    "4": lambda t: find(t, "6").prefix == "\\\r\n  ",
    "125008": lambda t: strings(t[3:7]) == ["\\t{{", "k}}", " \\n{{", "v}}"],
    "975": lambda t: t[3].string == "\\N{DEGREE SIGN}",
    "125821": lambda t: strings(t[3:5]) == ["\\N{{", "2}}"],
    "120377": lambda t: find(t, "n").start == (2, 6),
    "135251": lambda t: "".join(strings(t[2:-2])) == 'f"{{a}} {b}"',
    "1836": lambda t: find(t, "len").prefix == " \\\n  " and ("FSTRING_MIDDLE", "\\\n") in named(t),
    "87140": lambda t: (t[3].type, t[3].start, t[3].end) == (toklex.NEWLINE, (1, 8), (1, 8)),
    "128233": lambda t: (find(t, "q").type, find(t, "q").start) == (toklex.NAME, (3, 0)),
    "93608": lambda t: ("STRING", '"å"') in named(t),
    "68382": lambda t: strings(t.select(toklex.NAME)) == ["col·la", "℘", "e\u0301"],
    "105238": lambda t: faults(t.source) == [("stray-character", "!"), ("unclosed-string", "'s")],
    "241": lambda t: named(t)[2] == ("STRING", '"open') and len(t.diagnostics) == 1,
    "105390": lambda t: (t[6].string, t.diagnostics[0].start) == ('"""never closed\nc\n', (2, 4)),
    "7": lambda t: faults(t.source) == [("bad-dedent", "  ")],
    "105714": lambda t: [fault.start for fault in t.diagnostics] == [(1, 5)],
    "25809": lambda t: (
        strings(t.select(toklex.ERRORTOKEN)) == [span for _, span in faults(t.source)] == [*"!$?"]
        and named(t)[6] == ("NAME", "z")
    ),
    "111224": lambda t: [find(t, text).start[0] for text in ("1", "two")] == [1, 2],
    "993": lambda t: names(t).count("FSTRING_START") == 2,
    "312": lambda t: named(t)[2] == ("TSTRING_START", 't"') and ("NAME", "n") in named(t),
    "1314": lambda t: named(as_3_11(t))[2] == ("STRING", 'f"{ n }"'),
    "14455": lambda t: named(t)[4:7:2] == [("FSTRING_MIDDLE", "]"), ("NL", "\n")],
    "1512": lambda t: find(t, "after").start == (2, 0),
}


@pytest.mark.parametrize("number", REPORTS)
def test_report(number):
    report = REPORTS[number]
    tokens = checked(report["source"])
    assert CHECKS[number](tokens), report["right"]
    assert bool(tokens.diagnostics) == (
        report["kind"] in ("recovery", "diagnostic", "invalid-char")
    )
    if "\nafter = 1\n" in tokens.source:
        assert names(tokens).endswith("NAME OP NUMBER NEWLINE ENDMARKER")


def test_lines_without_line_ends(version):
    readline = iter(REPORTS["111224"]["readline_lines"]).__next__
    rows = {t.string: t.start[0] for t in toklex.generate_tokens(readline, version=version)}
    assert (rows["1"], rows["two"]) == (1, 2)
