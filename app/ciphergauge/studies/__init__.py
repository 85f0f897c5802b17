"""The papers' experiments, run again, with their claims as data."""
