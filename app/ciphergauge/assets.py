"""The files that ship with the product: data tables, the icon and the samples."""

import json
from importlib import resources
from pathlib import Path
from typing import Any


def _folder(package: str) -> Path:
    return Path(str(resources.files(f"ciphergauge.{package}")))


def resource(name: str) -> Path:
    return _folder("resources") / name


def table(name: str) -> Any:
    return json.loads(resource(name).read_text(encoding="utf-8"))


def samples() -> list[Path]:
    """The sample files, smallest first."""
    found = [path for path in _folder("samples").iterdir() if not path.name.startswith(("_", "."))]
    return sorted((path for path in found if path.suffix not in (".encrypted", ".decrypted")), key=_size)


def _size(path: Path) -> int:
    return path.stat().st_size
