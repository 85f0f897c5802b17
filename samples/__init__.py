"""Sample files to try the ciphers on; `python -m tools.samples` makes them."""
