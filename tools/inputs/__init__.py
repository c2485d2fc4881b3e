"""What the checks and the benchmarks are given."""
