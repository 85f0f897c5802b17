"""Windows libraries, cross-compiled."""

import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from bundling import cached
from bundling.commands import call, output_of
from bundling.sources import CORE_FLAGS, NATIVE, STABLE_ABI, UNALIGNED_MOVES

PACKAGE = "gcc-mingw-w64-x86-64-win32"
GCC, OBJDUMP = "x86_64-w64-mingw32-gcc", "x86_64-w64-mingw32-objdump"


def link(library: Path, *inputs: str | Path) -> None:
    call(GCC, "-shared", "-s", "-static-libgcc", "-Wl,--no-insert-timestamp", "-o", library, *inputs)


def _compiled(source: Path, flags: Sequence[str], context: str) -> Path:
    name = f"mingw/{source.stem}-{cached.digest(source.read_bytes(), context, *flags)}"
    return cached.folder(name, lambda made: call(GCC, *flags, "-c", source, "-o", made / "code.o")) / "code.o"


def build_core(library: Path, python_home: Path) -> None:
    """The C core with its vector kernels, for the stable ABI of the Windows Python in *python_home*."""
    headers = (header.read_bytes() for header in sorted(NATIVE.glob("*.h")))
    context = cached.digest(output_of(GCC, "--version"), *headers)
    flags = [*CORE_FLAGS, STABLE_ABI, UNALIGNED_MOVES, f"-I{python_home / 'include'}"]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        objects = list(pool.map(lambda source: _compiled(source, flags, context), sorted(NATIVE.glob("*.c"))))
    link(library, *objects, f"-L{python_home / 'libs'}", "-lpython3")
