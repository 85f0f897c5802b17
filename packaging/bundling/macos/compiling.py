"""Compiles for Apple silicon with Zig, which carries the system's headers and can link Mach-O."""

import hashlib
import re
from pathlib import Path

from bundling.commands import call, emptied, say
from bundling.release import CACHE, CONSOLE, LOCK, PACKAGING, ROOT, WINDOWED
from bundling.toolchain import pip

PYTHON = "python3.12"
NATIVE = ROOT / "app" / "ciphergauge" / "native"
SCRIPTS = {CONSOLE: "console.py", WINDOWED: "windowed.py"}

_ZIG_LOCK = PACKAGING / "macos" / "requirements.lock"


def core_flags() -> list[str]:
    """As setup.py gives them. It cannot be imported, for that would start a build."""
    return re.findall(r'"(.+?)"', re.findall(r"(?m)^GNU_FLAGS = (.*)", (ROOT / "setup.py").read_text("utf-8"))[0])


class Compiler:
    def __init__(self, tools: Path, prefix: Path) -> None:
        """*prefix* holds Python for macOS, with its headers."""
        folder = CACHE / f"zig-{hashlib.sha256(_ZIG_LOCK.read_bytes()).hexdigest()[:12]}"
        if not (folder / "complete").exists():
            say("installing Zig")
            pip(tools, "install", "--target", emptied(folder), "-r", _ZIG_LOCK)
            (folder / "complete").touch()
        self._zig, self._tools, self._prefix = folder / "ziglang" / "zig", tools, prefix

    def _compile(self, output: Path, *arguments: str | Path) -> None:
        # The padding leaves the signature room for its load command.
        target = ("-target", "aarch64-macos.13.0", "-s", "-Wl,-headerpad,0x1000")
        headers = ("-isystem", self._prefix / "include" / PYTHON)
        call(self._zig, "cc", *target, *headers, *arguments, "-o", output)

    def _extension(self, output: Path, *arguments: str | Path) -> None:
        self._compile(output, "-shared", "-undefined", "dynamic_lookup", f"-Wl,-install_name,{output.name}", *arguments)

    def core(self, site: Path) -> None:
        library = site / "ciphergauge" / "native" / "_core.abi3.so"
        self._extension(library, *core_flags(), "-DPy_LIMITED_API=0x030B0000", *sorted(NATIVE.glob("*.c")))

    def twofish(self, site: Path, work: Path) -> str:
        """PyPI has only its source. Returns its licence."""
        locked = emptied(work) / "requirement.txt"
        locked.write_text(re.findall(r"(?m)^twofish==.*\n(?: .*\n)+", LOCK.read_text("utf-8"))[0], "utf-8")
        pip(self._tools, "download", "--no-deps", "--no-build-isolation", "--no-binary=:all:", "-d", work, "-r", locked)
        (archive,) = work.glob("*.tar.gz")
        call("tar", "-xf", archive, "-C", work, "--strip-components=1")
        (cipher,) = work.glob("twofish-*/twofish.c")
        # Its two module initialisers are stubs that return nothing.
        flags = ("-O2", "-fno-strict-aliasing", "-w", "-Wno-return-type", "-I", cipher.parent)
        self._extension(site / "_twofish.so", *flags, cipher, work / "twofish.c")
        return (work / "LICENSE").read_text("utf-8")

    def launchers(self, folder: Path) -> None:
        python = (self._prefix / "lib" / f"lib{PYTHON}.dylib", "-Wl,-rpath,@executable_path/../Resources/python/lib")
        for name, script in SCRIPTS.items():
            flags = ("-O2", "-Wall", "-Wextra", "-Werror", f'-DSCRIPT="{script}"')
            self._compile(folder / name, *flags, PACKAGING / "macos" / "launcher.c", *python)
