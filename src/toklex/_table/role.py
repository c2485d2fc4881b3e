"""The public face of `_language/roles.py`."""

from enum import Enum

from toklex._language import roles


class Role(Enum):
    """What a token is for. It is no `int`, so that `select` can tell it from a type."""

    __module__ = "toklex"  # pickles name the public place

    KEYWORD = roles.KEYWORD
    CONSTANT = roles.CONSTANT
    FUNCTION = roles.FUNCTION
    CLASS = roles.CLASS
    DECORATOR = roles.DECORATOR
    MODULE = roles.MODULE
    ATTRIBUTE = roles.ATTRIBUTE
    NAME = roles.NAME
    DOCSTRING = roles.DOCSTRING
    STRING = roles.STRING
    NUMBER = roles.NUMBER
    COMMENT = roles.COMMENT
    FIELD = roles.FIELD
    OPERATOR = roles.OPERATOR
    PUNCTUATION = roles.PUNCTUATION
    MAGIC = roles.MAGIC
    LAYOUT = roles.LAYOUT
    ERROR = roles.ERROR
