#!/usr/bin/env python3
"""Builds this system's wheel into dist/, then installs it in a new environment and uses it."""

import argparse
import platform
import shutil
import sys
import tempfile
from pathlib import Path

from bundling import release
from bundling.commands import call, say
from bundling.release import CONSOLE, DIST, LOCK
from bundling.smoke import runner, smoke
from bundling.toolchain import build_wheel, pip, tools_python


def check(wheel: Path, scratch: Path) -> None:
    say("installing the wheel")
    call(sys.executable, "-m", "venv", scratch / "venv")
    programs = scratch / "venv" / ("Scripts" if sys.platform == "win32" else "bin")
    # Constraints with hashes would have pip ask for the new wheel's too.
    versions = [line.rstrip(" \\") for line in LOCK.read_text(encoding="utf-8").splitlines() if line[:1].isalpha()]
    (scratch / "versions.txt").write_text("\n".join(versions), encoding="utf-8")
    pip(programs / "python", "install", "--no-compile", "--constraint", scratch / "versions.txt", wheel)
    kernels = ["portable", *["avx2"] * (platform.machine().lower() in ("x86_64", "amd64"))]
    smoke(runner([programs / CONSOLE], scratch, CIPHERGAUGE_HOME=str(scratch / "home")), scratch, kernels)


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    DIST.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        wheel = build_wheel(tools_python(), Path(scratch))
        check(wheel, Path(scratch))
        release.publish(Path(shutil.copy(wheel, DIST)))


if __name__ == "__main__":
    main()
