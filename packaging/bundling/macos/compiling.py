"""Compiles for Apple silicon with Zig, which carries the system's headers and can link Mach-O."""

from pathlib import Path

from bundling import cached
from bundling.commands import call, say
from bundling.release import CONSOLE, PACKAGING, WINDOWED
from bundling.sources import CORE_FLAGS, NATIVE, STABLE_ABI
from bundling.toolchain import pip, tools_python

PYTHON = "python3.12"
SCRIPTS = {CONSOLE: "console.py", WINDOWED: "windowed.py"}

_ZIG_LOCK = PACKAGING / "macos" / "requirements.lock"


def _install_zig(folder: Path) -> None:
    say("installing Zig")
    pip(tools_python(), "install", "--target", folder, "-r", _ZIG_LOCK)


class Compiler:
    def __init__(self, prefix: Path) -> None:
        """*prefix* holds Python for macOS, with its headers."""
        folder = cached.folder(f"zig-{cached.digest(_ZIG_LOCK.read_bytes())}", _install_zig)
        self._zig, self._prefix = folder / "ziglang" / "zig", prefix

    def _compile(self, output: Path, *arguments: str | Path) -> None:
        # The padding leaves the signature room for its load command.
        target = ("-target", "aarch64-macos.13.0", "-s", "-Wl,-headerpad,0x1000")
        headers = ("-isystem", self._prefix / "include" / PYTHON)
        call(self._zig, "cc", *target, *headers, *arguments, "-o", output)

    def _extension(self, output: Path, *arguments: str | Path) -> None:
        self._compile(output, "-shared", "-undefined", "dynamic_lookup", f"-Wl,-install_name,{output.name}", *arguments)

    def core(self, site: Path) -> None:
        library = site / "ciphergauge" / "native" / "_core.abi3.so"
        self._extension(library, *CORE_FLAGS, STABLE_ABI, *sorted(NATIVE.glob("*.c")))

    def twofish(self, site: Path, source: Path) -> None:
        (cipher,) = source.glob("twofish-*/twofish.c")
        # Its two module initialisers are stubs that return nothing.
        flags = ("-O2", "-fno-strict-aliasing", "-w", "-Wno-return-type", "-I", cipher.parent)
        self._extension(site / "_twofish.so", *flags, cipher, source / "twofish.c")

    def launchers(self, folder: Path) -> None:
        python = (self._prefix / "lib" / f"lib{PYTHON}.dylib", "-Wl,-rpath,@executable_path/../Resources/python/lib")
        for name, script in SCRIPTS.items():
            flags = ("-O2", "-Wall", "-Wextra", "-Werror", f'-DSCRIPT="{script}"')
            self._compile(folder / name, *flags, PACKAGING / "macos" / "launcher.c", *python)
