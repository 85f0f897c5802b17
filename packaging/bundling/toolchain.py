"""The Python environment that a build installs for itself, and the product's wheel from it."""

import functools
import hashlib
import os
import shutil
import sys
from pathlib import Path

from bundling.commands import call, emptied, install_compiler_and_qt_libraries, say
from bundling.release import CACHE, LOCK, ROOT

_SOURCES = ("app", "resources", "samples", "pyproject.toml", "setup.py", "MANIFEST.in", "README.md", "LICENSE")


def pip(python: Path, *arguments: str | Path) -> None:
    call(python, "-m", "pip", "--quiet", "--disable-pip-version-check", *arguments)


@functools.cache
def tools_python() -> Path:
    """The Python of an environment with the locked dependencies and build tools, but not the product."""
    if sys.platform == "linux":
        install_compiler_and_qt_libraries()
    stamp = hashlib.sha256(LOCK.read_bytes() + os.fsencode(sys.base_prefix + sys.version)).hexdigest()[:12]
    venv = CACHE / f"tools-{stamp}"
    python = venv / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
    if not (venv / "complete").exists():
        say("installing the build tools")
        call(sys.executable, "-m", "venv", "--clear", venv)
        pip(python, "install", "-r", LOCK)
        (venv / "complete").touch()
    return python


def build_wheel(python: Path, work: Path) -> Path:
    """From a copy of the sources, so that nothing of an earlier build gets in."""
    source, wheels = emptied(work / "source"), emptied(work / "wheel")
    built = shutil.ignore_patterns("__pycache__", "*.so", "*.pyd", "*.egg-info", "*.encrypted", "*.decrypted")
    for name in _SOURCES:
        if (ROOT / name).is_dir():
            shutil.copytree(ROOT / name, source / name, ignore=built)
        else:
            shutil.copy2(ROOT / name, source / name)
    pip(python, "wheel", "--no-deps", "--no-build-isolation", "--wheel-dir", wheels, source)
    (wheel,) = wheels.glob("*.whl")
    return wheel
