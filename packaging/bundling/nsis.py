"""Packs a frozen folder into the Windows installer."""

import os
import shutil
import sys
from pathlib import Path, PureWindowsPath

from bundling.commands import call
from bundling.release import PACKAGING, VERSION
from bundling.toolchain import tools_python

SCRIPT = PACKAGING / "windows" / "installer.nsi"


def _makensis() -> str:
    usual = os.path.join(os.environ.get("PROGRAMFILES(X86)", ""), "NSIS")
    return shutil.which("makensis") or shutil.which("makensis", path=usual) or sys.exit("error: NSIS 3 is missing")


def file_macros(folder: Path) -> str:
    """One listing gives both what is installed and what is removed."""

    def installed(path: Path) -> str:
        return str(PureWindowsPath("$INSTDIR", path.relative_to(folder).as_posix().replace("$", "$$")))

    copying, deleting = [], []
    for place in sorted([folder, *(path for path in folder.rglob("*") if path.is_dir())]):
        files = sorted(path for path in place.iterdir() if path.is_file())
        copying += [f'SetOutPath "{installed(place)}"', *(f'File "{file}"' for file in files)]
        deleting += [f'RMDir "{installed(place)}"'] if place != folder else []
        deleting += [f'Delete "{installed(file)}"' for file in files]
    lines = ["!macro CopyBundle", *copying, "!macroend", "!macro DeleteBundle", *reversed(deleting), "!macroend"]
    return "\n".join(lines) + "\n"


def build_installer(folder: Path, icons: Path, output: Path, quick: bool = False) -> Path:
    call(tools_python(), SCRIPT.with_name("banner.py"), icons / "128.png", icons / "banner.bmp")
    listing = folder.with_name("files.nsh")
    listing.write_text(file_macros(folder), encoding="utf-8-sig")
    defined = {
        "VERSION": VERSION,
        # NSIS's own release makes only 32-bit installers, and Debian's wine64 runs only 64-bit ones.
        "TARGET": "x86-unicode" if sys.platform == "win32" else "amd64-unicode",
        "COMPRESSOR": "zlib" if quick else "lzma",
        "ICON": icons / "icon.ico",
        "BANNER": icons / "banner.bmp",
        "FILES": listing,
        "KIBIBYTES": sum(file.stat().st_size for file in folder.rglob("*") if file.is_file()) // 1024,
        "OUTPUT": output,
    }
    call(_makensis(), "-V2", *(f"-D{name}={value}" for name, value in defined.items()), SCRIPT)
    return output
