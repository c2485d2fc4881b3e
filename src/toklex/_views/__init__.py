"""Tokens in other forms: Arrow arrays, and HTML for notebooks."""
