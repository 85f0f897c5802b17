"""Runs programs on the machine that builds, and says what is going on."""

import os
import runpy
import shutil
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path

_LAUNCHER = runpy.run_path(str(Path(__file__).resolve().parents[2] / "run.py"))
_MOUNTS_ARE_PRIVATE = "CIPHERGAUGE_PRIVATE_MOUNTS"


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
    if missing := _LAUNCHER["not_installed"](list(packages)):
        say(f"installing {' '.join(missing)}")
        sudo = ["sudo"] if os.geteuid() else []
        apt = [*sudo, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq", "-o", "DPkg::Lock::Timeout=300"]
        call(*apt, "update")
        call(*apt, "-o", "Dpkg::Use-Pty=0", "install", "-y", "--no-install-recommends", *missing)


def install_compiler_and_qt_libraries() -> None:
    """As run.py does for a user."""
    apt_install(*_LAUNCHER["system_packages"]())


def restart_with_private_mounts() -> None:
    """Starts this command again where its mounts are seen by nothing else, and end with it. Sudo fails there."""
    if not os.environ.get(_MOUNTS_ARE_PRIVATE):
        unshare = ["unshare", "--mount", *(["--map-root-user"] if os.geteuid() else [])]
        os.execvpe("unshare", [*unshare, *sys.orig_argv], {**os.environ, _MOUNTS_ARE_PRIVATE: "1"})


def emptied(folder: Path) -> Path:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    return folder
