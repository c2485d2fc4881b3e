"""What `lex` does after a fault, so that one mistake is one diagnostic."""
