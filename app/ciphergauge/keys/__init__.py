"""From what the user knows, a password or a key, to a master key."""
