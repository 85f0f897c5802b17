"""Importing, exporting and deleting for the History page: off the GUI thread, one after another."""

import collections
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from ciphergauge.errors import Error
from ciphergauge.gui.runs import Runs
from ciphergauge.gui.task import Task
from ciphergauge.gui.widgets.basics import in_words
from ciphergauge.history.intake import import_each, summary
from ciphergauge.history.log import Log
from ciphergauge.progress import Progress
from ciphergauge.text import readable

_MOST_FAILURES = 3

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
            # In this order "seat 3" comes before its copy "seat 3 (1)", and so gives the student's label.
            for imported in import_each(log, sorted(paths, key=lambda path: path.stem)):
                imports.append(imported)
                progress.check()
            failures = [f"{readable(each.path.name)}: {each.error.cause}." for each in imports if each.error]
            if len(imports) > 1:
                more = [f"And {len(failures) - _MOST_FAILURES:,} more."] if len(failures) > _MOST_FAILURES else []
                repeated = [str(each) for each in imports if not each.error and not any(each.added)]
                lines = [summary(imports), *[*failures, *repeated][:_MOST_FAILURES], *more]
            else:
                lines = [f"{failures[0]} {imports[0].error.hint}" if imports[0].error else str(imports[0])]
            role = "error" if len(failures) == len(imports) else "caution" if failures else "success"
            return "\n".join(lines), role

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
