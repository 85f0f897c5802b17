"""The C core: Twofish, Blowfish and their modes of operation."""
