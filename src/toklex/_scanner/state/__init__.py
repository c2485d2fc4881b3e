"""What a scan remembers. Each type alone writes its fields."""
