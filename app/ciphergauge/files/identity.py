"""Tells whether two paths are one file, whatever the link or the spelling."""

import os
import sys
import unicodedata
from pathlib import Path

from ciphergauge.files.windows_names import reachable, resolved

Identity = tuple[int, int]


def status_of(path: Path | int) -> os.stat_result | None:
    try:
        return os.stat(path if isinstance(path, int) else reachable(path))
    except (OSError, ValueError):
        return None


def identity(status: os.stat_result) -> Identity:
    return status.st_dev, status.st_ino


def is_same(a: os.stat_result | None, b: os.stat_result | None) -> bool:
    """Windows gives every pipe and device, NUL and the console among them, the identity (0, 0)."""
    return a is not None and b is not None and identity(a) == identity(b) != (0, 0)


def folded_name(path: Path) -> str:
    """Some drivers for FAT give a.txt and A.TXT, which are one file, different identities. So names count too."""
    return unicodedata.normalize("NFC", str(resolved(path))).casefold()


def _answers_to_another_name(path: Path) -> bool:
    """Whether it exists although its folder lists no such name, as where case is ignored."""
    real = resolved(path)
    try:
        return status_of(real) is not None and real.name not in os.listdir(reachable(real.parent))
    except OSError:
        return True


def is_one_place(a: Path, b: Path) -> bool:
    """Whether writing to *a* would write to *b*. Neither need exist."""
    if is_same(status_of(a), status_of(b)) or resolved(a) == resolved(b):
        return True
    if folded_name(a) != folded_name(b):
        return False
    if not (status_of(a) or status_of(b)):
        return sys.platform != "linux"  # the usual file systems of the others ignore case
    return _answers_to_another_name(a) or _answers_to_another_name(b)


def is_standard_stream(path: Path, descriptor: int) -> bool:
    """Whether *path* is another name, such as /dev/stdout, for that stream. Sharing /dev/null harms nothing."""
    status = status_of(path)
    return is_same(status, status_of(descriptor)) and not is_same(status, status_of(Path(os.devnull)))
