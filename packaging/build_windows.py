#!/usr/bin/env python3
"""Builds the Windows installer and the portable zip into dist/: on Linux through Wine, or on Windows.

On Windows it needs NSIS 3, and MinGW-w64's gcc on PATH.
"""

import argparse
import shutil
import sys
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from bundling import conda, icons, licences, release
from bundling.commands import apt_install, emptied, say
from bundling.freezing import SPEC, freeze
from bundling.nsis import build_installer
from bundling.release import FOLDER, artefact
from bundling.toolchain import tools_python
from bundling.windows_binaries import check_binaries

# The conda-forge packages whose libraries Python brings into the bundle. SQLite is in the public domain.
_WITH_PYTHON = ("bzip2", "libexpat", "libffi", "liblzma", "libzlib", "openssl", "vc14_runtime")


def conda_licences(prefix: Path) -> dict[str, str]:
    packages = {package.name: package for package in conda.packages(prefix)}
    return {packages[name].title: packages[name].licence() for name in _WITH_PYTHON}


def freeze_under_wine(work: Path) -> None:
    from bundling import wine

    windows = wine.prepare("freeze")
    say("building the C core")
    windows.install_product(emptied(work / "site"))
    drawn = icons.draw_icons(tools_python(), emptied(work / "icons"))
    say("freezing")
    shutil.rmtree(work / FOLDER, ignore_errors=True)
    done = windows.run(
        *(windows.python, "-m", "PyInstaller", "--noconfirm", "--log-level", "WARN"),
        *("--distpath", work, "--workpath", emptied(work / "pyinstaller")),
        *(SPEC, "--", "--icons", drawn, "--site", work / "site"),
        timeout=3600,
    )
    print(done.stdout + done.stderr, end="")
    if done.returncode:
        sys.exit("error: PyInstaller failed")
    home = windows.python.parent
    licences.write_licences(work / FOLDER, windows.site_packages, home, conda_licences(home))


def build_zip(folder: Path, work: Path) -> Path:
    release.mark_portable(extras := emptied(work / "portable"))
    portable = artefact("windows", "x86_64", "-portable.zip")
    with zipfile.ZipFile(portable, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for root in (extras, folder):
            for file in sorted(root.rglob("*")):
                archive.write(file, FOLDER / file.relative_to(root))
    return portable


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    steps = parser.add_mutually_exclusive_group()
    steps.add_argument("--folder-only", action="store_true", help="stop at the frozen folder")
    steps.add_argument("--pack-only", action="store_true", help="start from the folder that was last frozen")
    parser.add_argument("--quick", action="store_true", help="compress lightly, for a trial")
    parser.add_argument("--work", type=Path, default=release.WORK / "windows", metavar="FOLDER")
    options = parser.parse_args()
    work = options.work.absolute()
    folder = work / FOLDER
    if sys.platform != "win32":
        apt_install("nsis")
    if not options.pack_only:
        if sys.platform == "win32":
            freeze(tools_python(), work)
        else:
            freeze_under_wine(work)
    check_binaries(tools_python(), folder)
    if not options.folder_only:
        say("packing")
        setup = artefact("windows", "x86_64", "-setup.exe")
        with ThreadPoolExecutor() as pool:
            portable = pool.submit(build_zip, folder, work)
            build_installer(folder, work / "icons", setup, options.quick)
        notices = shutil.copy(folder / licences.FILE_NAME, artefact("windows", "x86_64", "-licences.txt"))
        release.publish(setup, portable.result(), Path(notices))


if __name__ == "__main__":
    main()
