"""The disk image, from PyInstaller and Apple's own tools."""

import shutil
import subprocess
import time
from pathlib import Path

from bundling import licences
from bundling.commands import call, emptied, say
from bundling.freezing import freeze
from bundling.macos.info import APP, write_info
from bundling.release import FOLDER
from bundling.toolchain import tools_python

_TRIES = 4


def build_app(work: Path) -> Path:
    folder, app = freeze(tools_python(), work), work / APP
    for name in ("LICENSE.txt", licences.FILE_NAME):
        shutil.copyfile(folder / name, app / "Contents" / "Resources" / name)
    write_info(app)
    call("codesign", "--force", "--deep", "--sign", "-", app)
    return app


def pack(app: Path, image: Path) -> None:
    say("making the disk image")
    volume = emptied(app.parent / "volume")
    call("ditto", app, volume / APP)
    (volume / "Applications").symlink_to("/Applications")
    create = ["hdiutil", "create", "-ov", "-volname", FOLDER, "-fs", "HFS+", "-format", "ULMO"]
    create += ["-srcfolder", str(volume), str(image)]
    # It fails with "Resource busy" while the system scans the new volume.
    for _ in range(_TRIES - 1):
        if not subprocess.run(create).returncode:
            return
        time.sleep(10)
    call(*create)
