"""Keywords and soft keywords as numbers, which compiled code compares without making a string."""

NO_KEYWORD = 0

# No expression can start with these, nor have them after a line break.
ASSERT, BREAK, CLASS, CONTINUE, DEF, DEL, ELIF, EXCEPT, FINALLY, GLOBAL = range(1, 11)
IMPORT, NONLOCAL, PASS, RAISE, RETURN, TRY, WHILE, WITH = range(11, 19)
LAST_OF_STATEMENTS = WITH

AND, AS, ASYNC, AWAIT, ELSE, FOR, FROM, IF, IN, IS, LAMBDA, NOT, OR, YIELD = range(19, 33)
FALSE, NONE, TRUE = range(33, 36)
LAST_RESERVED = TRUE

CASE, LAZY, MATCH, TYPE = range(36, 40)

CONSTANTS = (FALSE, NONE, TRUE)
HEADERS = (ASYNC, CLASS, DEF, ELIF, ELSE, EXCEPT, FINALLY, FOR, IF, TRY, WHILE, WITH)
AFTER_NUMBERS = (AND, ELSE, FOR, IF, IN, IS, NOT, OR)  # `1if` compiles

SPELLINGS = {
    name.title() if number in CONSTANTS else name.lower(): number
    for name, number in dict(globals()).items()
    if type(number) is int and "_" not in name
}
