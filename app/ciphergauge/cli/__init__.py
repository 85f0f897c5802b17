"""The command line: one file a command. It parses, calls the layers below, and prints."""
