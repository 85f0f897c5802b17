"""One adapter an engine. Each module offers a subclass of `Engine`, registered in `ciphers/engine.py`."""
