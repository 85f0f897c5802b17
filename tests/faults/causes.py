"""What the fault tests share: data of several chunks, forged headers, and ways to hold a process at a known point."""

import hashlib
import os
import random
import shutil
import sys
import time
from pathlib import Path

from tests.cli.conftest import Outcome
from tests.cli.inputs import KEY
from tests.judges import need

COMMAND = (sys.executable, "-m", "ciphergauge")
PATIENCE = 120  # seconds after which a process is taken to hang
HEADER, CHUNK, TAG = 128, 1 << 20, 16
LONG = random.Random(0).randbytes(4 * CHUNK + 1000)
ONE_THREAD = ("--threads", "1")  # so that the reader is never far ahead of the writer


def need_programs(*names):
    need(sys.platform != "win32", f"needs Unix's {', '.join(names)}")
    for name in names:
        need(shutil.which(name), f"{name} is not installed")


def unprivileged():
    """A prefix for a command, under which permissions bind even root."""
    if os.geteuid():
        return ()
    need_programs("setpriv")
    return ("setpriv", "--bounding-set=-all", "--inh-caps=-all")


def finish(child, stdin=None):
    out, err = child.communicate(stdin, timeout=PATIENCE)
    return Outcome(child.returncode, (out or b"").decode("latin-1"), err.decode())


def feed(child, data):
    """Returns once the child has read all but a pipe's worth, and leaves it waiting for more."""
    rest = memoryview(data)
    while rest:
        rest = rest[child.stdin.write(rest) :]


def wait_until(condition, child):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert child.poll() is None, child.stderr.read()
        assert time.monotonic() < deadline, "the process hangs"
        time.sleep(0.01)


def files_in(folder="."):
    """Each ordinary file's content, at any depth, hidden ones too."""
    paths = (path for path in Path(folder).rglob("*") if path.is_file() and not path.is_symlink())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def encrypted(cli, data, *flags, secret=KEY):
    """The container of *data*. No file is left."""
    plain, container = Path("scratch"), Path("scratch.encrypted")
    plain.write_bytes(data)
    cli("encrypt", plain, *secret, *flags, "--no-log", "--json").json()
    result = container.read_bytes()
    plain.unlink()
    container.unlink()
    return result


def decrypted(cli, path, secret=KEY):
    """The plaintext of the file at *path*. No file is left."""
    output = Path("scratch.decrypted")
    cli("decrypt", *secret, "-o", output, "--no-log", "--json", "--", path).json()
    result = output.read_bytes()
    output.unlink()
    return result


def with_field(container, offset, size, value):
    """With one field of the header changed, and the checksum mended."""
    signed = container[:offset] + value.to_bytes(size) + container[offset + size : 112]
    return signed + hashlib.sha256(signed).digest()[:16] + container[HEADER:]
