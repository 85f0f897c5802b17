from tests.cli.conftest import cli, folder, process, sealed

__all__ = ["cli", "folder", "process", "sealed"]
