"""What a stray character is, and what was meant by it."""

import re
import unicodedata

from toklex._language import characters, dialects, unicode
from toklex._language.dialects import Dialect

_LOOK_ALIKES = {
    **dict.fromkeys(characters.CURLY_DOUBLE, '"'),
    **dict.fromkeys(characters.CURLY_SINGLE, "'"),
    **dict.fromkeys("−–—‐‑", "-"),
    "×": "*",
    "÷": "/",
    "≤": "<=",
    "≥": ">=",
    "≠": "!=",
    "→": "->",
    "。": ".",
    "、": ",",
}
_CONTROL_NAMES = {
    "\a": "BELL",
    "\b": "BACKSPACE",
    "\v": "VERTICAL TAB",
    "\x1a": "SUBSTITUTE",
    "\x1b": "ESCAPE",
    "\x7f": "DELETE",
    "\x85": "NEXT LINE",
}


def explain(text: str, source: str, pos: int, target: Dialect) -> str:
    follows_word = source[pos - 1 : pos].isalnum()
    return _in_place(text, source, pos) or _alone(text[0], follows_word, target)


def _in_place(text: str, source: str, pos: int) -> str:
    """Name the other language that a stray comes from, where its neighbours show that."""
    before = re.split(r"[\r\n]", source[max(pos - 200, 0) : pos])[-1].strip()
    after = re.split(r"[\r\n]", source[pos + 1 : pos + 200])[0]
    ipython = "IPython's syntax, which works only in a notebook"
    if text.startswith("```"):
        return "``` is a Markdown fence, not code; delete it, and the one at the block's other end"
    if text.startswith("`") and len(text) > 1:
        inner = text[1:-1] if text.endswith("`") and text.isprintable() else "..."
        return f"backticks are Python 2; write repr({inner})"
    if text == "!" and not before:
        return f"a line that starts with '!' is {ipython}; use subprocess.run() for a command"
    if text == "!" and re.fullmatch(r"[\w., ]+=", before):
        return f"'= !' is {ipython}; use subprocess.run() for a command, or 'not' to negate"
    if text == "?" and re.fullmatch(r"[\w.*]+\?*", (before + after).strip(" ?")):
        return f"'?' for help is {ipython}; write help(...)"
    if text == "?" and ":" in after and before:
        return "Python has no '?' operator; for `c ? a : b`, write `a if c else b`"
    if text == "$" and not before and after.startswith(" "):
        return "'$' is a shell's prompt; type this command in a terminal, not in Python"
    return ""


def _alone(character: str, follows_word: bool, target: Dialect) -> str:
    problem = f"{name(character)} is not allowed outside strings and comments"
    if character == "!":
        return f"{problem}, except in '!='; to negate, write 'not'"
    if not character.isascii():
        wanted = unicode.CONTINUES_NAME if follows_word else unicode.STARTS_NAME
        if _is_in_class(character, wanted, dialects.NEWEST):
            versions = dialects.DIALECTS.values()
            first = next(each for each in versions if _is_in_class(character, wanted, each))
            if not _is_in_class(character, wanted, target):
                return f"{name(character)} in a name needs Python {first.name} or later"
        may_continue = _is_in_class(character, unicode.CONTINUES_NAME, dialects.NEWEST)
        if may_continue and character not in characters.INVISIBLE:
            return f"{name(character)} cannot start a name"
    if character.isspace():
        return f"{problem}; use a plain space"
    if not character.isprintable() and unicodedata.category(character) != "Cn":
        return f"{problem}; delete it"
    plain = _LOOK_ALIKES.get(character) or unicodedata.normalize("NFKC", character)
    if plain != character and plain.isascii() and not plain.isalnum() and " " not in plain:
        return f"{problem}; did you mean {plain!r}?"
    return problem


def _is_in_class(character: str, flag: int, dialect: Dialect) -> bool:
    return bool(unicode.classes(dialect.unicode)[ord(character)] & flag)


def name(character: str) -> str:
    if character.isascii() and character.isprintable():
        return f"'{character}'"
    category = unicodedata.category(character)
    sort = "a control character" if category == "Cc" else "unnamed"
    unnamed = _CONTROL_NAMES.get(character, sort)
    code, title = f"U+{ord(character):04X}", unicodedata.name(character, unnamed)
    if category == "Cn":  # the host's Unicode data may be too old for it
        return code
    if character.isprintable():
        return f"'{character}' ({code}, {title})"
    return f"invisible character {code} ({title})"
