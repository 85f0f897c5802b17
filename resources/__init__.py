"""Data tables and the icon."""
