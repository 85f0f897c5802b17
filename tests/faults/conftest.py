"""The command line's fixtures, and processes and file systems that last no longer than their test."""

import contextlib
import subprocess
import sys
from pathlib import Path

import pytest

from tests.cli.conftest import cli, folder, process, sealed
from tests.faults.causes import COMMAND, PATIENCE, need_programs
from tests.judges import need

__all__ = ["cli", "folder", "process", "sealed"]

PIPES = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)


@pytest.fixture
def start():
    """Starts the command with no terminal, and with a pipe on each standard stream that is not given."""
    with contextlib.ExitStack() as stack:

        def call(*arguments, under=(), **streams):
            command = [*under, *COMMAND, *map(str, arguments)]
            child = stack.enter_context(subprocess.Popen(command, bufsize=0, start_new_session=True, **PIPES | streams))
            stack.callback(child.kill)
            return child

        yield call


@contextlib.contextmanager
def mounted(point, *how):
    """The mount is in a private namespace, which ends when its holder's stdin closes: even if pytest is killed."""
    need(sys.platform == "linux", "mount namespaces are Linux's")
    need_programs("unshare", "mount")
    script = 'mount "$@" "$0" >&2 && { echo mounted; read _; umount --lazy "$0"; }'
    with subprocess.Popen(["unshare", "-m", "sh", "-c", script, point, *how], **PIPES) as holder:
        if not holder.stdout.readline():
            need(False, f"cannot mount: {holder.stderr.read().decode()}")
        yield Path(f"/proc/{holder.pid}/root{point}")


@pytest.fixture
def small_disk(tmp_path_factory):
    """An empty file system of 1 MiB."""
    with mounted(tmp_path_factory.mktemp("disk"), "-t", "tmpfs", "-o", "size=1m", "tmpfs") as disk:
        yield disk


@pytest.fixture
def stick(tmp_path_factory):
    """An empty exFAT file system of 16 MiB."""
    need_programs("mkfs.exfat", "mount.exfat-fuse")
    image = tmp_path_factory.mktemp("image") / "stick.img"
    with image.open("wb") as file:
        file.truncate(16 << 20)
    subprocess.run(["mkfs.exfat", image], check=True, capture_output=True, timeout=PATIENCE)
    with mounted(tmp_path_factory.mktemp("stick"), "-t", "exfat-fuse", "-o", "loop", image) as disk:
        yield disk
