"""The log of runs in SQLite, and the results CSV that carries them elsewhere."""
