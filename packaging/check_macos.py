#!/usr/bin/env python3
"""Checks what build_macos.py made. A Mac runs the application; Linux can only read it, and emulate its processor."""

import argparse
import contextlib
import hashlib
import os
import platform
import subprocess
import sys
import tempfile
from collections.abc import Iterable
from pathlib import Path

from bundling import smoke
from bundling.commands import apt_install, call, say
from bundling.macos import emulation, inspection, macho
from bundling.macos.info import APP
from bundling.release import CONSOLE, ROOT, WINDOWED, artefact
from bundling.smoke import expect

WINDOW_SECONDS = 20


def refuse(faults: Iterable[str]) -> None:
    if found := list(faults):
        sys.exit("\n".join(f"error: {fault}" for fault in found))


def inspect(app: Path) -> None:
    refuse(inspection.faults(app))
    say(f"{len(macho.files_in(app))} binaries are arm64, are signed and find their libraries; Info.plist is valid")


def open_window(app: Path, scratch: Path) -> None:
    command = [app / "Contents" / "MacOS" / WINDOWED, ROOT / "samples" / "photo.jpg"]
    with subprocess.Popen(command, env={**os.environ, "CIPHERGAUGE_HOME": str(scratch / "home")}) as window:
        try:
            with contextlib.suppress(subprocess.TimeoutExpired):
                window.wait(WINDOW_SECONDS)
            expect(window.returncode is None, "the window would stay open")
            window.terminate()
            expect(window.wait(WINDOW_SECONDS) == 0, "the window would close when asked")
        finally:
            window.kill()
    say("the window opened and closed")


def check_on_a_mac(archive: Path, scratch: Path) -> None:
    app = scratch / APP
    if archive.suffix == ".dmg":
        volume = scratch / "volume"
        volume.mkdir()
        call("hdiutil", "attach", "-readonly", "-nobrowse", "-mountpoint", volume, archive)
        try:
            expect((volume / "Applications").is_symlink(), "the image has a link to Applications")
            call("ditto", volume / APP, app)
        finally:
            call("hdiutil", "detach", "-force", volume)
    else:
        call("ditto", "-x", "-k", archive, scratch)
    inspect(app)
    call("plutil", "-lint", app / "Contents" / "Info.plist")
    run = smoke.runner([app / "Contents" / "MacOS" / CONSOLE], scratch, CIPHERGAUGE_HOME=str(scratch / "home"))
    smoke.smoke(run, scratch)
    open_window(app, scratch)
    # Last, so that it also shows that running wrote nothing into the bundle.
    call("codesign", "--verify", "--deep", "--strict", app)


def check_on_linux(archive: Path, scratch: Path) -> None:
    apt_install("unzip")
    call("unzip", "-q", archive, "-d", scratch)
    inspect(scratch / APP)
    refuse(inspection.faults_of_assembly(scratch / APP))
    say("the product, its engines, samples and licences are all there, as they were sealed")
    emulation.check_core(scratch)
    say("the application itself was not run: that needs a Mac")


def main() -> None:
    check, ending = (check_on_a_mac, ".dmg") if platform.system() == "Darwin" else (check_on_linux, ".zip")
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("archive", type=Path, nargs="?", help="by default, the one that this system builds into dist/")
    archive = parser.parse_args().archive or artefact("macos", "arm64", ending)
    expect(archive.is_file(), f"{archive} exists: build_macos.py makes it")
    checksum = archive.with_name(f"{archive.name}.sha256")
    digest = hashlib.sha256(archive.read_bytes()).hexdigest()
    expect(checksum.is_file() and checksum.read_text(encoding="utf-8").startswith(digest), f"{checksum.name} is right")
    with tempfile.TemporaryDirectory() as scratch:
        check(archive, Path(scratch).resolve())


if __name__ == "__main__":
    main()
