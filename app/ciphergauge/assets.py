"""The files that ship with the product: data tables, the icon and the samples."""

import json
from importlib.util import find_spec
from pathlib import Path
from typing import Any


def _folder(package: str) -> Path:
    """Found without importing the package, or `importlib.resources`, either of which would slow the start."""
    spec = find_spec(package)
    if spec is None or not spec.submodule_search_locations:
        raise ModuleNotFoundError(f"No module named {package!r}", name=package)
    return Path(next(iter(spec.submodule_search_locations)))


def resource(name: str) -> Path:
    return _folder("ciphergauge.resources") / name


def table(name: str) -> Any:
    return json.loads(resource(name).read_text(encoding="utf-8"))


def icon_font() -> tuple[Path, dict[str, str]]:
    """Material Design Icons as qtawesome ships it, and each icon's code point in hex. A bundle needs no more of it."""
    fonts = _folder("qtawesome") / "fonts"
    font, names = (max(fonts.glob(f"materialdesignicons6-webfont-*.{kind}")) for kind in ("ttf", "json"))
    return font, json.loads(names.read_bytes())


def samples() -> list[Path]:
    """The sample files, smallest first."""
    found = [path for path in _folder("ciphergauge.samples").iterdir() if not path.name.startswith(("_", "."))]
    return sorted((path for path in found if path.suffix not in (".encrypted", ".decrypted")), key=_size)


def _size(path: Path) -> int:
    return path.stat().st_size
