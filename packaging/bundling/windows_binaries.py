"""Checks that a Windows bundle needs only itself and Windows 10. Run as a script, by a Python that has pefile."""

import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

# icuuc has been part of Windows 10 since version 1703.
_OF_WINDOWS_10 = re.compile(
    r"(api-ms-win-[\w-]+|advapi32|authz|bcrypt|bcryptprimitives|comctl32|comdlg32|crypt32|d2d1|d3d9|d3d11|d3d12|dwmapi"
    r"|dwrite|dxgi|gdi32|icuuc|imm32|iphlpapi|kernel32|mpr|msvcrt|netapi32|ntdll|ole32|oleaut32|pdh|powrprof|propsys"
    r"|psapi|rpcrt4|setupapi|shcore|shell32|shlwapi|ucrtbase|uiautomationcore|user32|userenv|uxtheme|version|winmm"
    r"|ws2_32|wtsapi32)\.dll"
)
_AMD64 = 0x8664
_SUBSYSTEMS = {"ciphergauge-window.exe": 2, "ciphergauge.exe": 3}  # IMAGE_SUBSYSTEM_WINDOWS_GUI, and _CUI


def check_binaries(python: Path, folder: Path) -> None:
    if subprocess.run([python, "-P", __file__, folder]).returncode:
        sys.exit("error: the bundle is not fit for Windows")


def _faults(folder: Path) -> Iterator[str]:
    import pefile

    binaries = [file for file in sorted(folder.rglob("*")) if file.suffix.lower() in (".dll", ".pyd", ".exe")]
    tables = [pefile.DIRECTORY_ENTRY[f"IMAGE_DIRECTORY_ENTRY_{table}"] for table in ("IMPORT", "DELAY_IMPORT")]
    # The loader and the packages add these to the search path. Any other library is found only by its neighbours.
    searched = [folder / "_internal" / name for name in ("", "PySide6", "shiboken6", "numpy.libs")]
    found = {(file.parent, file.name.lower()) for file in binaries}
    yield from (f"{name} is missing" for name in _SUBSYSTEMS if (folder, name) not in found)
    for file in binaries:
        name, content = file.relative_to(folder), file.read_bytes()
        if _OF_WINDOWS_10.fullmatch(file.name.lower()) or content.startswith(b"Wine ", 64):
            yield f"{name} would stand in for a part of Windows"
        image = pefile.PE(data=content, fast_load=True)
        if image.FILE_HEADER.Machine != _AMD64 and file.name != "uninstall.exe":
            yield f"{name} is not for x86-64"
        if file.name in _SUBSYSTEMS and image.OPTIONAL_HEADER.Subsystem != _SUBSYSTEMS[file.name]:
            yield f"{name} has the wrong subsystem"
        image.parse_data_directories(tables, import_dllnames_only=True)
        imports = getattr(image, "DIRECTORY_ENTRY_IMPORT", []) + getattr(image, "DIRECTORY_ENTRY_DELAY_IMPORT", [])
        for library in (entry.dll.decode().lower() for entry in imports):
            bundled = any((place, library) in found for place in (file.parent, *searched))
            if not bundled and not _OF_WINDOWS_10.fullmatch(library):
                yield f"{name} needs {library}, which is neither in the bundle nor part of Windows 10"


if __name__ == "__main__":
    sys.exit("\n".join(_faults(Path(sys.argv[1]))) or None)
