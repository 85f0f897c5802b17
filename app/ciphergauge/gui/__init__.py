"""The window: the only importer of Qt. It holds no logic that the command line lacks."""
