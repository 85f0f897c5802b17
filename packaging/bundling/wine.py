"""Runs Windows programs on Linux, to build and check the Windows release."""

import os
import subprocess
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from bundling import cached, conda, mingw, windows_python, wine_stand_ins
from bundling.commands import apt_install, emptied, say

_IDLE_SECONDS = 20
# The host's Python and Qt settings mean nothing to their Windows builds, or the wrong thing.
_HOST_ONLY = ("PYTHON", "VIRTUAL_ENV", "QT_", "WINE")


def windows_path(path: Path) -> str:
    return "Z:" + str(path.absolute()).replace("/", "\\")


@dataclass(frozen=True)
class Wine:
    prefix: Path
    python_home: Path | None = None

    @property
    def drive_c(self) -> Path:
        return self.prefix / "drive_c"

    @property
    def _home(self) -> Path:
        if self.python_home is None:
            raise LookupError(f"{self.prefix} is a clean prefix, without Python")
        return self.python_home

    @property
    def python(self) -> Path:
        return self._home / "python.exe"

    @property
    def site_packages(self) -> Path:
        return windows_python.site_packages(self._home)

    @property
    def env(self) -> dict[str, str]:
        """The whole environment for `wine`. Qt's platform is chosen by adding WINEQT_QPA_PLATFORM."""
        env = {name: value for name, value in os.environ.items() if not name.startswith(_HOST_ONLY)}
        env |= {
            "WINEPREFIX": str(self.prefix),
            "WINEDEBUG": "-all",
            # No offer to download Mono or Gecko, and no entries in the host's menus.
            "WINEDLLOVERRIDES": "ucrtbase=n,b;mscoree,mshtml,winemenubuilder.exe=",
            "LC_ALL": "C.UTF-8",
        }
        if self.python_home:
            env["WINEPATH"] = ";".join(map(windows_path, (self.python_home, self.python_home / "Library" / "bin")))
        return env

    def _quietly(self, *command: str, env: Mapping[str, str] | None = None) -> int:
        null = subprocess.DEVNULL
        return subprocess.call(command, env=env or self.env, stdin=null, stdout=null, stderr=null, timeout=600)

    def start(self, env: Mapping[str, str] | None = None) -> None:
        """Wine's services inherit the first program's pipes, whose reader would then wait for them too."""
        if self._quietly("wineserver", f"--persistent={_IDLE_SECONDS}") == 0:
            self._quietly("wine", "cmd", "/c", "exit", env={**self.env, **(env or {})})

    def stop(self) -> None:
        """Ends every program in this prefix."""
        self._quietly("wineserver", "--kill")
        self._quietly("wineserver", "--wait")

    def run(self, *command: str | Path, timeout: float) -> subprocess.CompletedProcess[str]:
        """Each `Path` becomes a Windows path. Output is captured, and the status is not checked."""
        self.start()
        words = ["wine", *(windows_path(word) if isinstance(word, Path) else word for word in command)]
        return subprocess.run(
            words, env=self.env, timeout=timeout, input="", capture_output=True, encoding="utf-8", errors="replace"
        )

    def install_product(self, site: Path) -> None:
        """The working tree's package, built for this Python, into the folder *site*."""
        windows_python.install_product(self._home, site)

    def _boot(self) -> None:
        say("making a Wine prefix")
        env = {name: value for name, value in self.env.items() if name != "DISPLAY"}
        for command in (("wineboot", "--init"), ("winecfg", "-v", "win10")):
            if self._quietly("wine", *command, env=env):
                raise SystemExit(f"error: this failed: wine {' '.join(command)}")
        self.stop()
        # Wine links Documents, Desktop and their like to the real home, which a check must leave alone.
        for link in [path for path in self.drive_c.glob("users/*/*") if path.is_symlink()]:
            link.unlink()
            link.mkdir()
        wine_stand_ins.install(self.prefix)


def _install_tools() -> None:
    conda.require_micromamba()
    apt_install("wine", "wine64", mingw.PACKAGE)


def prepare(name: str) -> Wine:
    """A prefix that is kept between runs, with Windows Python. Prefixes of different names share only that Python."""
    _install_tools()
    prefix = cached.folder(f"wine/prefix-{name}", lambda made: Wine(made)._boot())
    return Wine(prefix, windows_python.prepare())


def clean(prefix: Path) -> Wine:
    """A new prefix with only the stand-ins, like a PC that has never seen Python. Call `stop` when done."""
    _install_tools()
    wine = Wine(prefix.absolute())
    if prefix.exists():
        wine.stop()
    emptied(prefix)
    wine._boot()
    return wine
