"""What a token is for, as numbers. `toklex.Role` has the same names and values."""

KEYWORD, CONSTANT, FUNCTION, CLASS, DECORATOR, MODULE, ATTRIBUTE, NAME = range(8)
DOCSTRING, STRING, NUMBER, COMMENT, FIELD, OPERATOR, PUNCTUATION = range(8, 15)
MAGIC, LAYOUT, ERROR = range(15, 18)

# The pass that finds roles also marks these places, for whatever works on statements.
UNMARKED, STARTS_SIMPLE, STARTS_CLAUSE, STARTS_DECORATOR, ENDS_HEADER = range(5)
