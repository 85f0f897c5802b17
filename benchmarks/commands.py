"""What the whole-command benchmarks share: our program, a scratch folder in memory, and files to work on."""

import compileall
import contextlib
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import ciphergauge
from ciphergauge.home import HOME_VARIABLE

PROGRAM = Path(sys.executable).with_name("ciphergauge")
KEY = ("--key-hex", "5c" * 32)
MIB, GIB = 1 << 20, 1 << 30


@contextlib.contextmanager
def scratch_folder(in_memory: bool = True) -> Iterator[Path]:
    """In tmpfs where there is one. The runs are logged, as a user's would be, but not into the user's history."""
    place = "/dev/shm" if in_memory else "/var/tmp"
    compileall.compile_dir(Path(ciphergauge.__file__).parent, quiet=1)  # as installing does
    with (
        tempfile.TemporaryDirectory(dir=place if os.path.isdir(place) else None) as folder,
        tempfile.TemporaryDirectory() as home,
    ):
        os.environ[HOME_VARIABLE] = home
        yield Path(folder)


def random_file(path: Path, size: int) -> Path:
    with path.open("wb") as file:
        for start in range(0, size, MIB):
            file.write(os.urandom(min(MIB, size - start)))
    return path


def call(*command: object) -> None:
    subprocess.run([str(word) for word in command], check=True, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL)
