#!/usr/bin/env python3
"""Builds the Debian package and the portable tarball into dist/. They need this machine's glibc, or a later one."""

import argparse
import os
import platform
import shutil
import string
from pathlib import Path

from bundling import icons, licences, release
from bundling.commands import apt_install, call, emptied, output_of, say
from bundling.freezing import freeze
from bundling.release import CONSOLE, FOLDER, PACKAGING, WINDOWED, artefact
from bundling.toolchain import tools_python

PREFIX = "opt/ciphergauge"


def strip_debugging_data(folder: Path) -> None:
    """From the libraries that come with some. Those that auditwheel has patched, as NumPy's, do not survive it."""
    patterns = (
        "libpython*",
        "python3*/**/*.so",
        *(f"{name}/**/*.so" for name in ("Crypto", "fontTools", "kiwisolver")),
    )
    libraries = [file for pattern in patterns for file in (folder / "_internal").glob(pattern)]
    call("strip", "--strip-debug", *libraries)


def build_package(folder: Path, work: Path, level: str) -> Path:
    tree = emptied(work / "deb")
    shutil.copytree(folder, tree / PREFIX, symlinks=True)
    files = {
        "applications/ciphergauge.desktop": PACKAGING / "linux" / "ciphergauge.desktop",
        "mime/packages/ciphergauge.xml": PACKAGING / "linux" / "ciphergauge.xml",
        "doc/ciphergauge/copyright": release.ROOT / "LICENSE",
        f"doc/ciphergauge/{licences.FILE_NAME}": folder / licences.FILE_NAME,
        "icons/hicolor/scalable/apps/ciphergauge.svg": icons.SVG,
        **{f"icons/hicolor/{n}x{n}/apps/ciphergauge.png": work / "icons" / f"{n}.png" for n in icons.SIZES},
    }
    for place, source in files.items():
        (tree / "usr/share" / place).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, tree / "usr/share" / place)
    for name in (CONSOLE, WINDOWED):
        (tree / "usr/bin").mkdir(exist_ok=True)
        (tree / "usr/bin" / name).symlink_to(f"/{PREFIX}/{name}")
    control = string.Template((PACKAGING / "linux" / "control").read_text(encoding="utf-8")).substitute(
        version=release.VERSION,
        architecture=output_of("dpkg", "--print-architecture"),
        kibibytes=sum(file.lstat().st_size for file in tree.rglob("*")) // 1024,
        glibc=platform.libc_ver()[1],
    )
    (emptied(tree / "DEBIAN") / "control").write_text(control, encoding="utf-8")
    package = artefact("linux", platform.machine(), ".deb")
    call("dpkg-deb", "--root-owner-group", "-Zxz", f"-z{level}", "--build", tree, package)
    return package


def build_tarball(folder: Path, work: Path, level: str) -> Path:
    tree = emptied(work / "portable")
    release.mark_portable(shutil.copytree(folder, tree / FOLDER, symlinks=True))
    tarball = artefact("linux", platform.machine(), "-portable.tar.xz")
    call("tar", "--owner=0", "--group=0", "-cJf", tarball, FOLDER, cwd=tree, env={"XZ_OPT": f"-{level} -T0"})
    return tarball


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--folder-only", action="store_true", help="stop at the frozen folder")
    parser.add_argument("--quick", action="store_true", help="compress lightly, and allow any size: for a trial")
    parser.add_argument("--work", type=Path, default=release.WORK / "linux", metavar="FOLDER")
    options = parser.parse_args()
    os.umask(0o022)
    apt_install("binutils", "xz-utils")
    work = options.work.absolute()
    folder = freeze(tools_python(), work)
    strip_debugging_data(folder)
    if not options.folder_only:
        say("packing")
        level = "0" if options.quick else "6"
        notices = shutil.copy(folder / licences.FILE_NAME, artefact("linux", platform.machine(), "-licences.txt"))
        files = build_package(folder, work, level), build_tarball(folder, work, level), Path(notices)
        release.publish(*files, most_bytes=None if options.quick else release.MOST_BYTES)


if __name__ == "__main__":
    main()
