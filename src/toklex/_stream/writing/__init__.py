"""`untokenize`: from tokens back to source text."""
