"""The interface of the standard `tokenize` module."""
