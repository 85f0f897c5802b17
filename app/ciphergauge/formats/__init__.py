"""Byte layouts over streams. docs/format.md specifies the container."""
