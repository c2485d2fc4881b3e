"""Timings, as ratios to what toklex replaces."""
