"""The `toklex` command."""
