"""Every lexical rule, one module a construct. `scanner` is the way in."""
