"""Real code, damaged code and generated code."""

import re
import subprocess
import sys
import tokenize

from tools.oracles.references import CACHE

# The scanner was profiled on the standard library; figures are taken on these.
PACKAGES = ("django==5.2.20", "sympy==1.14.0", "sqlalchemy==2.1.10", "rich==15.0.0")
CJK_PACKAGES = ("akshare==1.19.5",)


def fetch(*requirements):
    """Unpack released packages into the cache, once, and return their folder."""
    folder = CACHE / "code" / "+".join(requirements).replace("==", "-")
    if not folder.exists():
        partial = folder.with_name(folder.name + ".partial")
        install = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--no-compile"]
        subprocess.run([*install, "--upgrade", "--target", partial, *requirements], check=True)
        partial.rename(folder)
    return folder


def python_files(folder):
    files = sorted(path for path in folder.rglob("*.py") if "site-packages" not in path.parts[-9:])
    if not files:
        raise SystemExit(f"no Python file in {folder}")
    return files


def read_texts(files):
    """Return the text of each file that the host can decode."""
    texts = []
    for path in files:
        try:
            with tokenize.open(path) as file:
                texts.append(file.read())
        except (SyntaxError, UnicodeDecodeError):
            continue  # the standard library's tests hold such files on purpose
    return texts


def with_crlf(text):
    return text.replace("\n", "\r\n")


def with_tabs(text):
    return re.sub(r"(?m)^( {4})+", lambda blanks: "\t" * (len(blanks[0]) // 4), text)


CONVERSIONS = (with_crlf, with_tabs)

QUOTES = ["'", '"', "'''", '"""']
BREAKS = ["\n"] * 12 + ["\r\n"] * 3 + ["\r"]
ODD = [
    *"$?`!\0\x01\x0b\x7f\f\té€²·\u0301\xa0\ufeff\u2028变😀℘٣・\u200d\U00011f04\U0001e4d0\U000323b0“’",
    "\ud800",
]
PIECES = [
    *QUOTES, *"()[]{}\\#:=.,_ 0", "\n", "\n", "\\\n", "    ", "\r\n", "f'", 'f"', "{{", "}}", "0x",
    "1e", "<>", "...", "\n>>> ", "\n=======\n", "\n<<<<<<< a\n", *ODD, "\r",
]  # fmt: skip
OPERATORS = [*"+-*/%@&|^~<>=.,:;!", "**", "//", "->", ":=", "!=", "==", "<<=", "...", "<>"]
PREFIXES = ["", "", "r", "b", "u", "Rb", "ur", "bf", "ft", "rr", "x"]
COOKIES = [
    "utf-8", "utf8", "UTF_8-unix", "utf-8-sig", "latin-1", "Latin1", "iso_8859_1-dos", "cp1252",
    "ascii", "shift_jis", "koi8-r", "nope", "hex",
]  # fmt: skip


def damage(rng, source):
    """Make one to three edits, of the sort that a slip or a half-typed line makes."""
    for _ in range(rng.choice((1, 1, 2, 3))):
        pos = rng.randint(0, len(source))
        action = rng.random()
        if action < 0.45:
            source = source[:pos] + rng.choice(PIECES) + source[pos:]
        elif action < 0.65:
            marks = [
                i for i in range(pos, min(pos + 80, len(source))) if source[i] in "'\"()[]{}\n"
            ]
            pos = rng.choice(marks) if marks else pos
            source = source[:pos] + source[pos + 1 :]
        elif action < 0.8:
            source = source[:pos] + source[pos + rng.randint(1, 4) :]
        elif action < 0.92:
            pos = source.rfind("\n", 0, pos) + 1
            lead = rng.choice(("", " ", "  ", "\t", "\f", "\\\n", "  \\\n"))
            source = source[:pos] + lead + source[pos:].removeprefix(" " * rng.randint(0, 3))
        else:
            source = source[:pos]
    return source


def excerpt(rng, texts):
    text = rng.choice(texts)
    start = text.rfind("\n", 0, rng.randint(0, len(text))) + 1
    return "".join(text[start : start + 300].splitlines(keepends=True)[: rng.randint(1, 6)])


def number(rng):
    parts = [*"0000111789__..eEjxXobaf+-", "if", "else", "or", " "]
    return rng.choice("001.9") + "".join(rng.choices(parts, k=rng.randint(0, 6)))


def literal_text(rng):
    parts = [
        *"aa  N:!#'\"",
        "{{",
        "}}",
        "\\",
        "\\\\",
        "\\N{DASH}",
        "\\N{",
        "\\x4",
        "\\\n",
        "\n",
        "é",
    ]
    return "".join(rng.choices(parts, k=rng.choice((0, 0, 1, 1, 2, 3))))


def string(rng):
    quote = rng.choice(QUOTES)
    return rng.choice(PREFIXES) + quote + literal_text(rng) + quote


def field(rng, depth):
    text = expression(rng, depth) + rng.choice(("", "", "", "=", "!r", " = !s", "\n", " # c\n"))
    if rng.random() < 0.4:
        text += ":" + literal_text(rng)
        while depth and rng.random() < 0.4:
            text += field(rng, depth - 1) + literal_text(rng)
    return "{" + text + "}"


def fstring(rng, depth=3):
    quote = rng.choice(QUOTES)
    body = "".join(literal_text(rng) + field(rng, depth) for _ in range(rng.randint(0, 2)))
    return rng.choice(("f", "f", "F", "rf", "t", "tR")) + quote + body + literal_text(rng) + quote


def expression(rng, depth):
    choice = rng.random()
    if not depth or choice < 0.5:
        return rng.choice(("a", "a", "b", "f", "é", "1", "1.5"))
    if choice < 0.6:
        return string(rng)
    if choice < 0.7:
        return fstring(rng, depth - 1)
    if choice < 0.85:
        opener, closer = rng.choice(("()", "[]", "{}"))
        return opener + expression(rng, depth - 1) + closer
    middle = rng.choice((*OPERATORS, " ", " if ", "\n", "\\\n"))
    return expression(rng, depth - 1) + middle + expression(rng, depth - 1)


def layout(rng):
    leads = ["", "", " ", "  ", "  ", "    ", "\t", "\t", " \t", "        ", "\f", " \f ", "\f  "]
    codes = ["a", "a", "if a:", "if a:", "", "# c", "\\", "a \\", "a\t \\", "(", ")", "'a\\", "'''"]
    count = rng.randint(1, 7)
    return "".join(rng.choice(leads) + rng.choice(codes) + rng.choice(BREAKS) for _ in range(count))


def soup(rng):
    makers = [number, string, *[lambda r: r.choice(OPERATORS)] * 2, lambda r: r.choice(PIECES)]
    count = rng.randint(1, 6)
    return "".join(rng.choice(makers)(rng) + rng.choice(("", " ", " a")) for _ in range(count))


def generated(rng):
    source = rng.choice((fstring, fstring, layout, layout, number, soup))(rng)
    source = source + rng.choice(BREAKS) if rng.random() < 0.7 else source.removesuffix("\n")
    return damage(rng, source) if rng.random() < 0.3 else source


def as_file(rng, source):
    """Return bytes, perhaps with a BOM, a coding comment or bytes that do not decode."""
    if rng.random() < 0.6:
        above = rng.choice(("", "", "#!python", "# é", "", " ", "a", "#\n#", "\0"))
        comment = rng.choice(("# coding: ", " #coding=", "# é -*- coding:\t", "a # coding: "))
        header = above + rng.choice(BREAKS) if above else ""
        source = header + comment + rng.choice(COOKIES) + rng.choice(BREAKS) + source
    data = source.encode(rng.choice(("utf-8", "utf-8", "utf-8", "latin-1")), "replace")
    return b"\xef\xbb\xbf" + data if rng.random() < 0.15 else data
