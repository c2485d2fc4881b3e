"""Whole sources: `lex`, look-ups, edits and views."""
