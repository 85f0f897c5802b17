"""Saving an export, a chart or a setting: all or nothing, like any other output."""

import contextlib
import stat
from pathlib import Path

from ciphergauge.files.sinks import FileSink, taken, unwritable
from ciphergauge.files.windows_names import check_output, reachable, resolved


def save(path: Path, data: bytes, overwrite: bool = True) -> None:
    check_output(path)
    path = reachable(path)
    try:
        if path.exists() and not stat.S_ISREG(path.stat().st_mode):
            path.write_bytes(data)
            return
    except OSError as error:
        raise unwritable(error, path) from None
    target = reachable(resolved(path))
    with contextlib.closing(FileSink(target.parent)) as sink:
        sink.write(memoryview(data))
        sink.flush_to_disk()
        if not sink.name_as(target, overwrite):
            raise taken(path)
