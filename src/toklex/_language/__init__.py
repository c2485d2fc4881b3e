"""Facts about Python source: token kinds, dialects, faults and encodings."""
