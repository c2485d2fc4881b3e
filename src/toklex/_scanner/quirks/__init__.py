"""Where `tokenize` differs from the compiler."""
