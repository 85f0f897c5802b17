"""Looks at the files that are dropped or chosen: off the GUI thread, one drop after another."""

import itertools
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from ciphergauge import assets
from ciphergauge.errors import Error
from ciphergauge.gui.places import writable_folder
from ciphergauge.gui.task import Task
from ciphergauge.gui.widgets.basics import in_words
from ciphergauge.measure.operation import Operation
from ciphergauge.operations.survey import Survey, survey
from ciphergauge.operations.trying import place_sample
from ciphergauge.progress import Progress
from ciphergauge.text import counted

_FIRST_SAMPLE = "photo.jpg"

_Look = Callable[[Path | None, Progress], Survey]  # given the output folder


def _remark_on(found: Survey) -> str:
    if not (found.findings or found.skipped):
        return "There are no files in that folder."
    plain, sealed, remarks = found.ready_to(Operation.ENCRYPT), found.ready_to(Operation.DECRYPT), []
    if plain and sealed:
        remarks.append(
            f"{counted(plain, 'plain file')} and {sealed:,} encrypted. Encrypt and Decrypt each take only their own."
        )
    if found.skipped:
        remarks.append(f"{counted(len(found.skipped), 'item')} skipped, and listed last with the reason.")
    return " ".join(remarks)


class Arrivals(QObject):
    found = Signal(object)  # Survey
    said = Signal(str, str)  # text, and its role

    def __init__(self, parent: QObject, output_folder: Callable[[], Path | None]) -> None:
        super().__init__(parent)
        self._output_folder = output_folder
        self._samples = itertools.cycle(sorted(assets.samples(), key=lambda path: path.name != _FIRST_SAMPLE))
        self._waiting: list[_Look] = []
        self._task = Task(self)
        self._task.produced.connect(lambda surveys: self._hand_over(surveys[0]))
        self._task.finished.connect(self._finish)

    def take_files(self, paths: Sequence[Path]) -> None:
        absolute = [path.absolute() for path in paths]
        self._add(lambda folder, progress: survey(absolute, folder, progress))

    def take_sample(self) -> None:
        sample = next(self._samples)

        def look(folder: Path | None, progress: Progress) -> Survey:
            return survey([place_sample(sample, writable_folder() / "samples", progress)], folder, progress)

        self._add(look)

    def take_outputs(self, places: Mapping[Path, Path | None], folders: Sequence[Path]) -> None:
        """Those of a batch, each with its place in the tree that it came from, whose *folders* are given too."""
        self._add(lambda folder, progress: survey(places, folder, progress).placed(places, folders))

    def clear(self) -> None:
        self._waiting.clear()
        self._task.abandon()

    def _add(self, look: _Look) -> None:
        self._waiting.append(look)
        if not self._task.running:
            self._start()

    def _start(self) -> None:
        look, folder = self._waiting.pop(0), self._output_folder()
        self.said.emit("Looking at the files…", "muted")
        self._task.start(lambda progress: [look(folder, progress)])

    def _hand_over(self, found: Survey) -> None:
        self.said.emit(_remark_on(found), "muted")
        self.found.emit(found)

    def _finish(self, failure: Error | None) -> None:
        if failure:
            self.said.emit(in_words(failure), "error")
        if self._waiting:
            self._start()
