"""How long it would take to try every key, or every likely password."""
