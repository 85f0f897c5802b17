"""A first look at files that the user has chosen: their content, not their extension, says what to do with them."""

import stat
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from ciphergauge.errors import Error, NotEncrypted
from ciphergauge.files.source import open_source, unreadable
from ciphergauge.formats.container import Sealed
from ciphergauge.formats.header import Header
from ciphergauge.measure.meter import Meter
from ciphergauge.measure.run import Operation
from ciphergauge.operations.job import Job
from ciphergauge.progress import Progress


class Finding(NamedTuple):
    job: Job
    size: int = 0
    header: Header | None = None
    problem: Error | None = None


def _look_at(path: Path, progress: Progress) -> Finding:
    to_encrypt, to_decrypt = Job(Operation.ENCRYPT, path), Job(Operation.DECRYPT, path)
    try:
        mode = path.stat().st_mode
        if not stat.S_ISREG(mode) and not stat.S_ISDIR(mode):
            raise Error("is not an ordinary file")
        with open_source(path, Meter(progress)) as source:
            size = source.size or 0
            try:
                return Finding(to_decrypt, size, Sealed(source).header)
            except NotEncrypted:
                return Finding(to_encrypt, size)
            except Error as fault:
                return Finding(to_decrypt, size, problem=fault)
    except OSError as error:
        return Finding(to_encrypt, problem=unreadable(error))
    except Error as error:
        return Finding(to_encrypt, problem=error)


def survey(paths: Iterable[Path], progress: Progress) -> Iterator[Finding]:
    for path in paths:
        finding = _look_at(path, progress)
        progress.check()
        yield finding
