"""Decides where each output of a batch goes, and that it harms no input and no other output."""

import contextlib
import io
import itertools
import os
import stat
import sys
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from ciphergauge.errors import Error, UsageError
from ciphergauge.files import names
from ciphergauge.files.sinks import FileSink, Sink, StreamSink, taken, unwritable
from ciphergauge.files.source import Source
from ciphergauge.files.temporary import sweep
from ciphergauge.files.windows_names import check_output, reachable, resolved, shown, usable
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
    spared: tuple[Path, ...] = ()  # never replaced, as inputs are not: the password file

    def __post_init__(self) -> None:
        if self.folder and (self.file or self.stdout):
            raise UsageError("an output file and an output folder cannot both be given")
        if self.file:
            check_output(self.file)
        if self.folder:
            check_output(self.folder, may_be_device=False)


def _status(path: Path | int) -> os.stat_result | None:
    try:
        return os.stat(path if isinstance(path, int) else reachable(path))
    except (OSError, ValueError):
        return None


def _identity(status: os.stat_result) -> _Identity:
    return status.st_dev, status.st_ino


def _is_same(a: os.stat_result | None, b: os.stat_result | None) -> bool:
    """Windows gives every pipe and device, NUL and the console among them, the identity (0, 0)."""
    return a is not None and b is not None and _identity(a) == _identity(b) != (0, 0)


def is_standard_stream(path: Path, descriptor: int) -> bool:
    """Whether *path* is another name, such as /dev/stdout, for that stream. Sharing /dev/null harms nothing."""
    status = _status(path)
    return _is_same(status, _status(descriptor)) and not _is_same(status, _status(Path(os.devnull)))


def _onto_input() -> Error:
    return Error("the output is the input itself", hint="Choose another output: an input is never overwritten.")


class Outputs:
    """What the outputs of one batch share."""

    def __init__(self, destination: Destination, inputs: Iterable[Path] = ()) -> None:
        self.destination = destination
        self._protected: set[_Identity | str] = set()
        for path in (*inputs, *destination.spared):
            self.protect(path)
        self._swept: set[Path] = set()
        self._numbers: dict[Path, int] = {}

    def _marks(self, path: Path) -> set[_Identity | str]:
        """Some drivers for FAT give a.txt and A.TXT, which are one file, different identities. So names count too."""
        status = _status(path)
        if status is None or not self.destination.overwrite:
            return {_identity(status)} if status else set()
        return {_identity(status), unicodedata.normalize("NFC", str(resolved(path))).casefold()}

    def protect(self, path: Path) -> None:
        self._protected |= self._marks(path)

    def is_protected(self, path: Path) -> bool:
        return not self._protected.isdisjoint(self._marks(path))

    def may_replace(self, path: Path) -> bool:
        return self.destination.overwrite and os.path.isfile(path) and not self.is_protected(path)

    @contextlib.contextmanager
    def prepared(self, folder: Path) -> Iterator[None]:
        """Make *folder* if it is ours to make. After a failure, what was made for it is removed again."""
        folder = reachable(folder)
        lineage = (folder, *folder.parents) if self.destination.folder else ()
        missing = list(itertools.takewhile(lambda path: not os.path.isdir(path), lineage))
        try:
            try:
                for path in reversed(missing):
                    path.mkdir(mode=0o700, exist_ok=True)  # as private as the outputs: names can tell much
            except OSError as error:
                raise unwritable(error, folder) from None
            # Once a folder: listing it for every file would make a batch's time grow with the square of its size.
            if folder not in self._swept:
                sweep(folder, self.is_protected)
                self._swept.add(folder)
            yield
        except BaseException:
            for path in missing:
                with contextlib.suppress(OSError):
                    path.rmdir()
            raise

    def numbers_for(self, wanted: Path) -> Iterator[int]:
        """1, 2, 3 and so on, going on from where this batch last left off for that name."""
        for number in itertools.count(self._numbers.get(wanted, 1)):
            self._numbers[wanted] = number
            yield number


class Output:
    """One output. Making it checks the place, and touches nothing; *wanted* is its name unless one was given."""

    def __init__(self, outputs: Outputs, source: Source, wanted: Path | None) -> None:
        self._outputs = outputs
        self._wanted = wanted and reachable(wanted.with_name(usable(wanted.name)))
        self._renamed = bool(wanted and usable(wanted.name) != wanted.name)
        self._given = outputs.destination.file and reachable(outputs.destination.file)
        self._to_stdout = outputs.destination.stdout
        self._direct = self._partial = False
        self.numbered = False
        self.notices: list[str] = []
        if self._to_stdout or self._given:
            self._check_given(source)
        elif wanted is None or source.size is None:
            raise UsageError("is a pipe or a device, so its output has no name", hint="Name an output file.")
        elif usable(wanted.name) != wanted.name:
            self.notices.append("The output's name has gained an underscore, without which Windows cannot use it.")

    def _check_given(self, source: Source) -> None:
        stdout = _status(1)
        if self._to_stdout and (stdout is None or sys.stdout is None):
            raise Error(f"{STDOUT_NAME} is closed")
        status = _status(self._given) if self._given else stdout
        if status and not stat.S_ISCHR(status.st_mode) and not stat.S_ISSOCK(status.st_mode):
            if _is_same(status, source.status):
                raise _onto_input()
            if stat.S_ISDIR(status.st_mode):
                name = readable(shown(self._given or STDOUT_NAME))
                raise Error(f"the output {name} is a folder", hint="Give it as the output folder.")
        self._to_stdout = self._to_stdout or _is_same(status, stdout)  # such as /dev/stdout
        self._direct = self._to_stdout or (status is not None and not stat.S_ISREG(status.st_mode))
        if self._given and not self._direct and os.path.lexists(self._given):
            if self._outputs.is_protected(self._given):
                raise Error(
                    "the output is the input itself under another name, or the password file",
                    hint="Choose another output.",
                )
            if not self._outputs.destination.overwrite:
                raise taken(self._given)
            if self._given.is_symlink():
                self._given = reachable(resolved(self._given))

    @contextlib.contextmanager
    def opened(self, meter: Meter) -> Iterator[Sink]:
        path = self._given or self._wanted
        with contextlib.ExitStack() as stack:
            if self._direct or path is None:
                sink = self._open_stream(path, meter)
            else:
                stack.enter_context(self._outputs.prepared(path.parent))
                sink = FileSink(path.parent)
            yield stack.enter_context(contextlib.closing(sink))

    def _open_stream(self, path: Path | None, meter: Meter) -> Sink:
        if self._to_stdout or path is None:
            return StreamSink(io.FileIO(1, "w", closefd=False), STDOUT_NAME, meter)
        try:
            descriptor = meter.abandonable(lambda: os.open(path, os.O_WRONLY | getattr(os, "O_BINARY", 0)))
        except OSError as error:
            raise unwritable(error, path) from None
        return StreamSink(io.FileIO(descriptor, "w"), str(path), meter)

    def mark_partial(self) -> None:
        """A file with gaps never takes, or replaces, the name of a whole one. A stream is left as it is."""
        path = self._given or self._wanted
        if path is not None and not self._direct and not (self._given and path.name.endswith(names.PARTIAL)):
            name = path.name if self._given else names.without(path.name, names.DECRYPTED)
            self._partial = True
            self._given, self._wanted = None, path.with_name(name + names.PARTIAL)

    def commit(self, sink: Sink, meter: Meter) -> str:
        """Give the finished output its name, and return that."""
        if not isinstance(sink, FileSink):
            return "-" if self._to_stdout else shown(self._given or "")
        if sink.count >= _FLUSH_ASIDE_FROM:
            meter.abandonable(sink.flush_to_disk)
        else:
            sink.flush_to_disk()
        meter.progress.check()
        if self._given is None:
            assert self._wanted is not None
            return shown(self._name_freely(sink, self._wanted))
        if not sink.name_as(self._given, self._outputs.destination.overwrite):
            raise taken(self._given)
        return shown(self._given)

    def _name_freely(self, sink: FileSink, wanted: Path) -> Path:
        limit = names.name_limit(wanted.parent)
        numbers = self._outputs.numbers_for(wanted.with_name(names.fitted(wanted.name, 1, limit)))
        while True:
            number = next(numbers)
            path = wanted.with_name(names.fitted(wanted.name, number, limit))
            shortened = path.name != names.fitted(wanted.name, number, sys.maxsize)
            # A numbered, shortened, altered or partial name is not the one that the user agreed to overwrite.
            agreed = number == 1 and not (shortened or self._renamed or self._partial)
            if sink.name_as(path, replace=agreed and self._outputs.may_replace(path)):
                break
        self._outputs.protect(path)
        self.numbered = number > 1
        if shortened:
            self.notices.append(f"The output's name was shortened to fit the limit of {limit} bytes.")
        return path
