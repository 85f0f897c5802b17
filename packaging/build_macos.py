#!/usr/bin/env python3
"""Builds the application for Apple silicon into dist/: a disk image on a Mac, and a zip file on Linux."""

import argparse
import os
import platform
import shutil
import sys
from pathlib import Path

from bundling import licences, release
from bundling.macos import on_a_mac, on_linux
from bundling.release import artefact


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--work", type=Path, default=release.WORK / "macos", metavar="FOLDER")
    work = parser.parse_args().work.resolve()
    if platform.system() == "Darwin" and platform.machine() != "arm64":
        sys.exit("error: this needs Apple silicon and an arm64 Python: cryptography has no wheel for Intel Macs")
    os.umask(0o022)
    route, ending = (on_a_mac, ".dmg") if platform.system() == "Darwin" else (on_linux, ".zip")
    app, archive = route.build_app(work), artefact("macos", "arm64", ending)
    route.pack(app, archive)
    notices = artefact("macos", "arm64", "-licences.txt")
    shutil.copyfile(app / "Contents" / "Resources" / licences.FILE_NAME, notices)
    release.publish(archive, notices, most_bytes=None)


if __name__ == "__main__":
    main()
