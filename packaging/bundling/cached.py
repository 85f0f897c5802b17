"""Folders in the tool cache, each made once for what goes into it."""

import fcntl
import hashlib
from collections.abc import Callable
from pathlib import Path

from bundling.commands import emptied
from bundling.release import CACHE


def digest(*ingredients: str | bytes) -> str:
    return hashlib.sha256(repr(ingredients).encode()).hexdigest()[:12]


def folder(name: str, make: Callable[[Path], None]) -> Path:
    """*make* fills the folder, unless it has done so before. Builds that run at once wait for each other."""
    path = CACHE / name
    path.parent.mkdir(parents=True, exist_ok=True)
    complete = path / "complete"
    with path.with_name(f"{path.name}.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not complete.exists():
            make(emptied(path))
            complete.touch()
    return path
