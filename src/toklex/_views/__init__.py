"""Tokens in other forms: Arrow arrays, JSON, HTML and Pygments' pairs."""
