"""Changes to a source, and the text, bytes, diffs and files that they make."""
