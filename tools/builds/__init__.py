"""Building, installing and testing on other hosts and platforms."""
