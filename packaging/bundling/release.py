"""Where a build works, the tools that it installs for itself, and the names of what it makes."""

import hashlib
import os
import runpy
import shutil
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PACKAGING = ROOT / "packaging"
LOCK = PACKAGING / "requirements.lock"
DIST = ROOT / "dist"
WORK = ROOT / "build" / "packaging"
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "ciphergauge-build"
VERSION: str = runpy.run_path(str(ROOT / "app" / "ciphergauge" / "version.py"))["VERSION"]

FOLDER = "CipherGauge"
CONSOLE, WINDOWED = "ciphergauge", "ciphergauge-window"
MOST_BYTES = 70_000_000  # for an installer, on Linux and Windows

_SOURCES = ("app", "resources", "samples", "pyproject.toml", "setup.py", "MANIFEST.in", "README.md", "LICENSE")
_PORTABLE_NOTE = (
    "While this file is here, CipherGauge keeps its history and settings in the folder `data` beside it.\n"
    "If this folder is read-only, it uses your usual data folder.\n"
)


def say(message: str) -> None:
    print(f"== {message}", flush=True)


def call(*command: str | Path, cwd: Path | None = None, env: Mapping[str, str] | None = None) -> None:
    """*env* is added to the environment. A failure ends the build."""
    words = list(map(str, command))
    if subprocess.run(words, cwd=cwd, env={**os.environ, **(env or {})}, stdin=subprocess.DEVNULL).returncode:
        sys.exit(f"error: this failed: {' '.join(words)}")


def output_of(*command: str | Path) -> str:
    return subprocess.run(list(map(str, command)), check=True, stdout=subprocess.PIPE, text=True).stdout.strip()


def apt_install(*packages: str) -> None:
    """Those that are missing, through sudo unless this is root."""
    if not shutil.which("apt-get"):
        say(f"this is no Debian system, so install the like of these yourself: {' '.join(packages)}")
        return
    listed = output_of("dpkg-query", "--show", "--showformat", "${db:Status-Status} ${Package} ${Provides}\n")
    present = {
        name for line in listed.splitlines() if line.startswith("installed ") for name in line.replace(",", " ").split()
    }
    if missing := [package for package in packages if package not in present]:
        say(f"installing {' '.join(missing)}")
        sudo = ["sudo"] if os.geteuid() else []
        apt = [*sudo, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq", "-o", "DPkg::Lock::Timeout=300"]
        call(*apt, "update")
        call(*apt, "-o", "Dpkg::Use-Pty=0", "install", "-y", "--no-install-recommends", *missing)


def emptied(folder: Path) -> Path:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    return folder


def pip(python: Path, *arguments: str | Path) -> None:
    call(python, "-m", "pip", "--quiet", "--disable-pip-version-check", *arguments)


def tools_python() -> Path:
    """The Python of an environment with the locked dependencies and build tools, but not the product."""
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


def mark_portable(folder: Path) -> None:
    (folder / "portable.txt").write_text(_PORTABLE_NOTE, encoding="utf-8")


def artefact(system: str, processor: str, ending: str) -> Path:
    DIST.mkdir(exist_ok=True)
    return DIST / f"ciphergauge-{VERSION}-{system}-{processor}{ending}"


def publish(*files: Path, most_bytes: int | None = MOST_BYTES) -> None:
    """Gives each file in dist/ its checksum, in the form that `sha256sum -c` reads."""
    for file in files:
        size = file.stat().st_size
        if most_bytes and size >= most_bytes:
            sys.exit(f"error: {file.name} has {size / 1e6:.1f} MB, and the limit is {most_bytes / 1e6:g}")
        with file.open("rb") as content:
            digest = hashlib.file_digest(content, "sha256").hexdigest()
        file.with_name(f"{file.name}.sha256").write_bytes(f"{digest}  {file.name}\n".encode())
        say(f"dist/{file.name}: {size / 1e6:.1f} MB")
