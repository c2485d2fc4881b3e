"""`lex`, `Tokens` and `Edit`: the public faces of all that lies below."""
