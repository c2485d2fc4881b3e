"""What differs between Python versions, as named features."""

import sys

Version = str | tuple[object, ...] | None


class Dialect:
    """A frozen record of features. The defaults are those of Python 3.8."""

    name = "3.8"

    # What the text means.
    unicode = "12.1"
    splits_fstrings = False  # an f-string is START, MIDDLE, fields and END
    splits_nested_fstrings = False  # ... and so is one inside a field
    has_match = False
    has_type_statements = False
    has_tstrings = False
    has_lazy_imports = False
    has_diamond = False  # `<>` is one operator
    field_depth = 2  # how deep replacement fields nest in one f-string
    spec_outlasts_field = True  # in f"{a:{b}{{}}}", the doubled braces are code
    newline_ends_spec = False  # f"{a:x⏎}" goes back to code
    rejects_mixed_prefixes = False  # ur"" is a fault, not a NAME and a STRING
    any_keyword_ends_number = True  # `with 1as x` compiles
    joined_indent_is_checked = True  # the compiler checks a line that starts with a backslash
    joined_indent_reads_on = False  # ... by reading on to the next line

    # How `tokenize` behaves.
    tokenize_is_regex = True  # it uses regular expressions, and not the compiler's scanner
    newline_after_last_comment = True  # `# a` with no line end gets NL and NEWLINE
    checks_declared_encoding = False  # the first lines need not be UTF-8
    keeps_blanks_before_join = False  # in `untokenize`

    # How `tokenize` words things.
    hints_at_escaped_quote = False
    names_line_of_open_field = False
    suggests_escape = False

    def but(self, **features: object) -> "Dialect":
        """Return a copy with other values for some features."""
        if unknown := features.keys() - vars(Dialect).keys():
            raise TypeError(f"a dialect has no feature named {min(unknown)!r}")
        changed = Dialect()
        vars(changed).update(vars(self), **features)
        return changed

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("a dialect is frozen")


_CHANGES: dict[str, dict[str, object]] = {
    "3.8": {},
    "3.9": {
        "unicode": "13.0",
        "newline_after_last_comment": False,
        "joined_indent_is_checked": False,
    },
    "3.10": {
        "has_match": True,
        "any_keyword_ends_number": False,
        "joined_indent_is_checked": True,
        "joined_indent_reads_on": True,
    },
    "3.11": {"unicode": "14.0"},
    "3.12": {
        "unicode": "15.0",
        "has_type_statements": True,
        "tokenize_is_regex": False,
        "splits_fstrings": True,
        "splits_nested_fstrings": True,
        "field_depth": 3,
        "spec_outlasts_field": False,
        "has_diamond": True,
        "newline_ends_spec": True,
        "keeps_blanks_before_join": True,
    },
    "3.13": {
        "unicode": "15.1",
        "has_diamond": False,
        "newline_ends_spec": False,
        "hints_at_escaped_quote": True,
    },
    "3.14": {
        "unicode": "16.0",
        "has_tstrings": True,
        "rejects_mixed_prefixes": True,
        "checks_declared_encoding": True,
        "suggests_escape": True,
    },
    "3.15": {"unicode": "17.0", "has_lazy_imports": True, "names_line_of_open_field": True},
}

DIALECTS: dict[str, Dialect] = {}
NEWEST = Dialect()
for _name, _changes in _CHANGES.items():
    NEWEST = DIALECTS[_name] = NEWEST.but(name=_name, **_changes)

_HOST_NAME = f"{sys.version_info[0]}.{sys.version_info[1]}"
HOST = DIALECTS.get(_HOST_NAME, NEWEST)


def resolve(version: Version, default: Dialect) -> Dialect:
    """Return the dialect that a `version=` argument names."""
    if version is None:
        return default
    name = ".".join(map(repr, version[:2])) if isinstance(version, tuple) else version
    if isinstance(name, str):
        if name in DIALECTS:
            return DIALECTS[name]
        if name == _HOST_NAME:
            return HOST
    raise ValueError(
        f"unsupported Python version {version!r}: choose from {', '.join(DIALECTS)},"
        ' given as a string such as "3.12" or a tuple such as (3, 12)'
    )
