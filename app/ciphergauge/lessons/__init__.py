"""Classroom demonstrations: each is a plain function that does the real thing, and returns data."""
