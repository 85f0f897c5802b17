"""Comparisons with repeats and intervals: `compare` on files, `speed` in memory. docs/method.md has the method."""
