"""The macOS application: made by PyInstaller on a Mac, or assembled from its parts on Linux."""
