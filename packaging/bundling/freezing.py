"""Runs PyInstaller on the installed wheel."""

import json
import shutil
import sys
import zipfile
from pathlib import Path

from bundling import icons, licences
from bundling.commands import call, emptied, output_of, say
from bundling.release import FOLDER, PACKAGING
from bundling.toolchain import build_wheel

SPEC = PACKAGING / "frozen" / "ciphergauge.spec"


def site_packages(python: Path) -> Path:
    return Path(output_of(python, "-c", "import sysconfig; print(sysconfig.get_path('platlib'))"))


def freeze(python: Path, work: Path, bare_script: Path | None = None) -> Path:
    """The bundle's folder. With *bare_script*, that is frozen in the same way, in place of the product."""
    arguments: list[str | Path] = ["--icons", icons.draw_icons(python, emptied(work / "icons"))]
    if bare_script:
        arguments += ["--bare", bare_script]
    else:
        say("building the wheel")
        with zipfile.ZipFile(build_wheel(python, work)) as archive:
            archive.extractall(emptied(work / "site"))
        arguments += ["--site", work / "site"]
    say("freezing")
    shutil.rmtree(work / FOLDER, ignore_errors=True)
    places: list[str | Path] = ["--distpath", work, "--workpath", emptied(work / "pyinstaller")]
    call(python, "-m", "PyInstaller", "--noconfirm", "--log-level", "WARN", *places, SPEC, "--", *arguments)
    if not bare_script:
        sources = json.loads((work / "pyinstaller" / SPEC.stem / "binaries.json").read_text(encoding="utf-8"))
        of_system = licences.of_system_libraries(sources) if sys.platform == "linux" else {}
        licences.write_licences(work / FOLDER, site_packages(python), Path(sys.base_prefix), of_system)
    return work / FOLDER
