"""The lexical rules of the language reference, one module a construct. Start at `dispatch`."""
