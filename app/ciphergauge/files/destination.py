"""Decides where each output of a batch goes, and that it harms no input and no other output."""

import contextlib
import io
import itertools
import os
import stat
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from ciphergauge.errors import Error, UsageError
from ciphergauge.files import names
from ciphergauge.files.sinks import FileSink, Sink, StreamSink, unwritable
from ciphergauge.files.source import Source
from ciphergauge.files.temporary import sweep
from ciphergauge.measure.meter import Meter
from ciphergauge.text import readable

STDOUT_NAME = "standard output"
_FLUSH_ASIDE_FROM = 1 << 22  # bytes; flushing more can keep Cancel waiting

_Identity = tuple[int, int]


@dataclass(frozen=True)
class Destination:
    """With none of *file*, *folder* and *stdout*, each output goes beside its input."""

    file: Path | None = None
    folder: Path | None = None
    stdout: bool = False
    overwrite: bool = False

    def __post_init__(self) -> None:
        if self.folder and (self.file or self.stdout):
            raise UsageError("an output file and an output folder cannot both be given")


def _status(path: Path | int) -> os.stat_result | None:
    try:
        return os.stat(path)
    except (OSError, ValueError):
        return None


def _identity(status: os.stat_result) -> _Identity:
    return status.st_dev, status.st_ino


def _is_same(a: os.stat_result | None, b: os.stat_result | None) -> bool:
    return a is not None and b is not None and _identity(a) == _identity(b)


def _onto_input() -> Error:
    return Error("the output is the input itself", hint="Choose another output: an input is never overwritten.")


def _taken(path: Path) -> Error:
    return Error(f"{readable(str(path))} already exists", hint="Choose another name, or ask to overwrite it.")


class Outputs:
    """What the outputs of one batch share."""

    def __init__(self, destination: Destination, inputs: Iterable[Path] = ()) -> None:
        self.destination = destination
        statuses = map(_status, inputs) if destination.overwrite else ()
        self._protected = {_identity(status) for status in statuses if status}
        self._swept: set[Path] = set()
        self._numbers: dict[Path, int] = {}

    def protect(self, path: Path) -> None:
        if self.destination.overwrite and (status := _status(path)):
            self._protected.add(_identity(status))

    def may_replace(self, path: Path) -> bool:
        status = _status(path) if self.destination.overwrite else None
        return status is not None and stat.S_ISREG(status.st_mode) and _identity(status) not in self._protected

    def prepare(self, folder: Path) -> None:
        # Once a folder: listing it for every file would make a batch's time grow with the square of its size.
        if folder not in self._swept:
            if self.destination.folder:
                try:
                    folder.mkdir(parents=True, exist_ok=True)
                except OSError as error:
                    raise unwritable(error, folder) from None
            sweep(folder)
            self._swept.add(folder)

    def numbers_for(self, wanted: Path) -> Iterator[int]:
        """1, 2, 3 and so on, going on from where this batch last left off for that name."""
        for number in itertools.count(self._numbers.get(wanted, 1)):
            self._numbers[wanted] = number
            yield number


class Output:
    """One output. Making it checks the place, and touches nothing; *wanted* is its name unless one was given."""

    def __init__(self, outputs: Outputs, source: Source, wanted: Path | None) -> None:
        self._outputs = outputs
        self._wanted = wanted
        self._given = outputs.destination.file
        self._to_stdout = outputs.destination.stdout
        self._direct = False
        self.notices: list[str] = []
        if self._to_stdout or self._given:
            self._check_given(source)
        elif wanted is None or source.size is None:
            raise UsageError("is a pipe or a device, so its output has no name", hint="Name an output file.")

    def _check_given(self, source: Source) -> None:
        stdout = _status(1)
        if self._to_stdout and (stdout is None or sys.stdout is None):
            raise Error(f"{STDOUT_NAME} is closed")
        status = _status(self._given) if self._given else stdout
        if status and not stat.S_ISCHR(status.st_mode) and not stat.S_ISSOCK(status.st_mode):
            if _is_same(status, source.status):
                raise _onto_input()
            if stat.S_ISDIR(status.st_mode):
                raise Error(
                    f"the output {readable(str(self._given))} is a folder", hint="Give it as the output folder."
                )
        self._to_stdout = self._to_stdout or _is_same(status, stdout)  # such as /dev/stdout
        self._direct = self._to_stdout or (status is not None and not stat.S_ISREG(status.st_mode))
        if self._given and not self._direct and os.path.lexists(self._given):
            if not self._outputs.destination.overwrite:
                raise _taken(self._given)
            self._given = Path(os.path.realpath(self._given)) if self._given.is_symlink() else self._given

    @contextlib.contextmanager
    def opened(self, meter: Meter) -> Iterator[Sink]:
        sink = self._open(meter)
        try:
            yield sink
        finally:
            sink.close()

    def _open(self, meter: Meter) -> Sink:
        if self._to_stdout:
            return StreamSink(io.FileIO(1, "w", closefd=False), STDOUT_NAME, meter)
        path = self._given or self._wanted
        assert path is not None
        if not self._direct:
            self._outputs.prepare(path.parent)
            return FileSink(path.parent)
        try:
            descriptor = meter.abandonable(lambda: os.open(path, os.O_WRONLY | getattr(os, "O_BINARY", 0)))
        except OSError as error:
            raise unwritable(error, path) from None
        return StreamSink(io.FileIO(descriptor, "w"), str(path), meter)

    def commit(self, sink: Sink, meter: Meter) -> str:
        """Give the finished output its name, and return that."""
        if not isinstance(sink, FileSink):
            return "-" if self._to_stdout else str(self._given)
        if sink.count >= _FLUSH_ASIDE_FROM:
            meter.abandonable(sink.flush_to_disk)
        else:
            sink.flush_to_disk()
        meter.progress.check()
        if self._given is None:
            assert self._wanted is not None
            return str(self._name_freely(sink, self._wanted))
        if not sink.name_as(self._given, self._outputs.destination.overwrite):
            raise _taken(self._given)
        return str(self._given)

    def _name_freely(self, sink: FileSink, wanted: Path) -> Path:
        limit = names.name_limit(wanted.parent)
        numbers = self._outputs.numbers_for(wanted)
        while True:
            number = next(numbers)
            path = wanted.with_name(names.fitted(wanted.name, number, limit))
            shortened = path.name != names.fitted(wanted.name, number, sys.maxsize)
            # A numbered or shortened name is not the one that the user agreed to overwrite.
            if sink.name_as(path, replace=number == 1 and not shortened and self._outputs.may_replace(path)):
                break
        self._outputs.protect(path)
        if shortened:
            self.notices.append(f"The output's name was shortened to fit the limit of {limit} bytes.")
        return path
