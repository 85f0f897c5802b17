"""SEAL 3.0 from the system's Crypto++, through seal.cpp, which is built when it is first needed."""

import atexit
import shutil
import subprocess
import tempfile
from functools import cache
from pathlib import Path

from tests.judges import need

ABSENT = "Crypto++ (libcrypto++-dev) and a C++ compiler are not installed"


@cache
def _build() -> Path | None:
    folder = tempfile.TemporaryDirectory(prefix="seal-judge-")
    atexit.register(folder.cleanup)
    program, compiler = Path(folder.name, "seal"), shutil.which("c++")
    if compiler is None:
        return None
    command: list[str | Path] = [compiler, Path(__file__).with_name("seal.cpp"), "-lcryptopp", "-o", program]
    return program if subprocess.run(command, capture_output=True, check=False).returncode == 0 else None


def available() -> bool:
    return _build() is not None


def seal(key: bytes, index: bytes, data: bytes) -> bytes:
    """Encrypts and decrypts alike."""
    program = _build()
    need(program, ABSENT)
    assert program is not None
    if (len(key), len(index)) != (20, 4):
        raise ValueError("SEAL takes a key of 20 bytes and an index of 4")
    return subprocess.run([program], input=key + index + data, capture_output=True, check=True).stdout
