"""The catalogue of ciphers, and one adapter for each engine that implements them."""
