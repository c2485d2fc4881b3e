"""A scanned source as columns, and what is worked out from them on first use."""
