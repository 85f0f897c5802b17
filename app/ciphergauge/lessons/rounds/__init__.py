"""Ciphers written to be read, which give the state after every round. They are slow, and encrypt no files."""
