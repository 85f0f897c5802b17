"""Saving an export, a chart or a setting: all or nothing, like any other output."""

import contextlib
import os
import stat
from pathlib import Path

from ciphergauge.files.sinks import FileSink, taken, unwritable


def save(path: Path, data: bytes, overwrite: bool = True) -> None:
    try:
        if path.exists() and not stat.S_ISREG(path.stat().st_mode):
            path.write_bytes(data)
            return
    except OSError as error:
        raise unwritable(error, path) from None
    target = Path(os.path.realpath(path))
    with contextlib.closing(FileSink(target.parent)) as sink:
        sink.write(memoryview(data))
        sink.flush_to_disk()
        if not sink.name_as(target, overwrite):
            raise taken(path)
