"""Importing, exporting and deleting for the History page: off the GUI thread, one after another."""

import collections
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from ciphergauge.errors import Error
from ciphergauge.gui.runs import Runs
from ciphergauge.gui.task import Task
from ciphergauge.gui.widgets.basics import in_words
from ciphergauge.history.handed_in import in_order
from ciphergauge.history.intake import import_each, summary
from ciphergauge.history.log import Log
from ciphergauge.progress import Progress

_Said = tuple[str, str]  # text, and its role


class Errands(QObject):
    said = Signal(str, str)

    def __init__(self, parent: QObject, runs: Runs) -> None:
        super().__init__(parent)
        self._runs = runs
        self._waiting: collections.deque[Callable[[Log, Progress], _Said]] = collections.deque()
        self._task = Task(self, vital=True)
        self._task.produced.connect(lambda produced: self.said.emit(*produced[0]))
        self._task.finished.connect(self._finish)

    def do(self, action: Callable[[Log], str]) -> None:
        self._add(lambda log, _: (action(log), "success"))

    def import_files(self, paths: Sequence[Path]) -> None:
        def errand(log: Log, progress: Progress) -> _Said:
            imports = []
            for imported in import_each(log, in_order(paths)):
                imports.append(imported)
                progress.check()
            refused = [each.error is not None for each in imports]
            return summary(imports), "error" if all(refused) else "caution" if any(refused) else "success"

        self._add(errand)

    def _add(self, errand: Callable[[Log, Progress], _Said]) -> None:
        self._waiting.append(errand)
        if not self._task.running:
            self._start()

    def _start(self) -> None:
        errand, open_log = self._waiting.popleft(), self._runs.open_log

        def work(progress: Progress) -> Iterator[_Said]:
            with open_log() as log:
                yield errand(log, progress)

        self.said.emit("Working…", "muted")
        self._task.start(work)

    def _finish(self, failure: Error | None) -> None:
        if failure:
            self.said.emit(in_words(failure, with_subject=True), "error")
        self._runs.reload()
        if self._waiting:
            self._start()
