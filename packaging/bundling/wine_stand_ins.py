"""Parts of Windows 10 that Wine 8 lacks. They go into Wine prefixes only, never into a bundle."""

import re
import shutil
from pathlib import Path

from bundling import cached, conda, mingw
from bundling.commands import output_of

# Rust's standard library, and so `cryptography`, draws its randomness from here.
_PROCESS_PRNG = """
unsigned char SystemFunction036(void *buffer, unsigned long length);

__declspec(dllexport) int ProcessPrng(void *buffer, unsigned long long length)
{
    return SystemFunction036(buffer, (unsigned long)length);
}
"""


def _forward_icu(versioned: Path, work: Path, library: Path) -> None:
    """Qt imports ICU's converters under Windows' names, which lack the version that other builds append."""
    exports = re.findall(r"\] (ucnv_\w+)(_\d+)$", output_of(mingw.OBJDUMP, "-p", versioned), re.MULTILINE)
    forwards = "".join(f"{name} = {versioned.stem}.{name}{version}\n" for name, version in exports)
    (work / "icuuc.def").write_text(f"EXPORTS\n{forwards}", encoding="ascii")
    mingw.link(library, work / "icuuc.def")


def _make(work: Path) -> None:
    fetched = conda.create(work / "conda", "win-64", "icu", "ucrt")
    programs, made = fetched / "Library" / "bin", work / "system32"
    made.mkdir()
    (common,), (data,) = programs.glob("icuuc[0-9]*.dll"), programs.glob("icudt[0-9]*.dll")
    # Wine's own C runtime lacks functions that NumPy calls.
    for library in (common, data, fetched / "ucrtbase.dll"):
        shutil.copy(library, made)
    _forward_icu(common, work, made / "icuuc.dll")
    (work / "prng.c").write_text(_PROCESS_PRNG, encoding="ascii")
    mingw.link(made / "bcryptprimitives.dll", work / "prng.c", "-ladvapi32")
    shutil.rmtree(fetched)


def install(prefix: Path) -> None:
    system32 = prefix / "drive_c" / "windows" / "system32"
    for library in (cached.folder("wine/stand-ins", _make) / "system32").iterdir():
        (system32 / library.name).unlink(missing_ok=True)
        shutil.copy(library, system32)
