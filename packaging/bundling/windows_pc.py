"""The PC that the Windows release is checked on: a new Wine prefix with a screen of its own, or this Windows."""

import os
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

from bundling.commands import apt_install, call, restart_with_private_mounts
from bundling.display import virtual_screen

_EVERYONE = "*S-1-1-0"
_START_MENU = "Microsoft/Windows/Start Menu/Programs"


@dataclass(frozen=True)
class Pc:
    launcher: Sequence[str]  # goes before each command
    env: dict[str, str]
    home: Path
    program_files: Path
    program_data: Path
    spelt: Callable[[Path], str]  # as Windows programs name it
    wake: Callable[[], None]

    @property
    def local_data(self) -> Path:
        return self.home / "AppData" / "Local"

    def start_menu(self, everyone: bool) -> Path:
        return (self.program_data if everyone else self.home / "AppData" / "Roaming") / _START_MENU

    def start(self, *command: str | Path, cwd: Path | None = None) -> subprocess.Popen[bytes]:
        self.wake()
        words = [*self.launcher, *(self.spelt(word) if isinstance(word, Path) else word for word in command)]
        pipe = subprocess.PIPE
        return subprocess.Popen(words, cwd=cwd, env=self.env, stdin=pipe, stdout=pipe, stderr=pipe)

    def run(self, *command: str | Path, cwd: Path | None = None) -> subprocess.CompletedProcess[str]:
        with self.start(*command, cwd=cwd) as process:
            try:
                out, errors = (said.decode(errors="replace") for said in process.communicate(timeout=600))
            finally:
                process.kill()
        return subprocess.CompletedProcess(process.args, process.returncode, out, errors)

    def registry(self, key: str) -> str:
        """All that is below *key*, or nothing if it is absent."""
        done = self.run("reg", "query", key, "/s")
        return "" if done.returncode else done.stdout or key


def shows_window(title: str) -> bool:
    if sys.platform == "win32":
        import ctypes

        return bool(ctypes.windll.user32.IsWindowVisible(ctypes.windll.user32.FindWindowW(None, title)))
    search = ["xdotool", "search", "--onlyvisible", "--name", f"^{title}$"]
    return subprocess.run(search, capture_output=True).returncode == 0


@contextmanager
def read_only(folder: Path) -> Iterator[None]:
    """Also for root and administrators."""
    if sys.platform == "win32":
        lock = ["icacls", str(folder), "/Q", "/deny", f"{_EVERYONE}:(OI)(CI)(WD,AD,DE,DC)"]
        unlock = ["icacls", str(folder), "/Q", "/remove:d", _EVERYONE]
    else:
        lock, unlock = ["mount", "--bind", "-o", "ro", str(folder), str(folder)], ["umount", "--lazy", str(folder)]
    call(*lock)
    try:
        yield
    finally:
        call(*unlock)


@contextmanager
def _under_wine(work: Path) -> Iterator[Pc]:
    from bundling import wine

    apt_install("wine", "wine64", "xvfb", "xdotool", "imagemagick", "fonts-dejavu-core")  # while sudo still works
    restart_with_private_mounts()
    with ExitStack() as stack:
        os.environ["DISPLAY"] = stack.enter_context(virtual_screen())
        windows = wine.clean(work / "prefix")
        stack.callback(windows.stop)
        drive = windows.drive_c

        def spelt(path: Path) -> str:
            inside = path.is_relative_to(drive)
            return f"C:/{path.relative_to(drive)}".replace("/", "\\") if inside else wine.windows_path(path)

        (home,) = (folder for folder in drive.glob("users/*") if folder.name != "Public")
        yield Pc(["wine"], windows.env, home, drive / "Program Files", drive / "ProgramData", spelt, windows.start)


@contextmanager
def windows_pc(work: Path) -> Iterator[Pc]:
    os.environ.pop("CIPHERGAUGE_HOME", None)
    if sys.platform == "win32":
        # Without the PATH of a developer, which could supply a library that the bundle lacks.
        env = {**os.environ, "PATH": os.path.join(os.environ["SYSTEMROOT"], "System32")}
        yield Pc([], env, Path.home(), Path(env["PROGRAMFILES"]), Path(env["PROGRAMDATA"]), str, lambda: None)
    else:
        with _under_wine(work) as pc:
            yield pc
