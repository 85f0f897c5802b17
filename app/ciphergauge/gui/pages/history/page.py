"""The History page."""

import functools
import itertools
from collections.abc import Callable, Iterator
from pathlib import Path

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QFileDialog, QInputDialog, QSplitter, QStackedWidget

from ciphergauge import assets
from ciphergauge.charts.likeness import Likeness, describe_group, like_groups
from ciphergauge.errors import Error
from ciphergauge.gui import drawings
from ciphergauge.gui.pages.history.table import RunTable
from ciphergauge.gui.pages.page import Page, Shared
from ciphergauge.gui.task import Task
from ciphergauge.gui.theme import GAP, MARGIN
from ciphergauge.gui.widgets import dialogs
from ciphergauge.gui.widgets.basics import STRETCH, Message, Text, button, column, frame, in_words, row, tip
from ciphergauge.gui.widgets.chart_view import ChartView
from ciphergauge.gui.widgets.choices import Menu, Segments
from ciphergauge.gui.widgets.glyph import invitation
from ciphergauge.history.export import export_runs
from ciphergauge.history.home import data_folder
from ciphergauge.history.importing import import_results
from ciphergauge.history.log import Log
from ciphergauge.keys.methods import KeyMethod
from ciphergauge.measure.metrics import METRICS
from ciphergauge.operations.trying import try_each_cipher
from ciphergauge.progress import Progress
from ciphergauge.text import counted, readable

_LATEST, _ALL = "latest", "all"
_MOST_GROUPS = 50
_MOST_LINES = 4
_REFRESH_EVERY = 300  # ms, while runs keep arriving
_PURPOSE = "Every encryption and decryption is logged here, with its time, CPU, RAM and size, and charted by cipher."
_EXPORTS = {".csv": "Results CSV", ".json": "JSON"}

_Line = tuple[str, bool]  # what came of one action, and whether it failed


class HistoryPage(Page):
    title = "History"
    icon = "chart-box-outline"

    def __init__(self, shared: Shared) -> None:
        super().__init__(shared)
        self._groups: dict[str, Likeness] = {}
        self._stale = True
        self._count = Text("", "lead")
        self.message = Message()
        self.import_button = button("Import…", self._import, about="Add the runs in results CSVs that others exported.")
        self.export_button = button("Export…", self._export)
        self.clear_button = button("Clear…", self._clear)
        self.fill_button = button("Run the three ciphers on the samples", self._fill, "primary")
        self.figure = Segments("Figure", {metric.name: metric.title for metric in METRICS})
        self.figure.choose(shared.preferences.get("metric"))
        for metric in METRICS:
            self.figure.buttons[metric.name].setToolTip(tip(metric.method))
        self.group = Menu("Runs to chart")
        self.group.setToolTip(tip("Bars set side by side only runs with the same file size and key method."))
        self.chart, self.table = ChartView(shared.theme), RunTable()
        self._filling, self._acting = Task(self), Task(self)
        self._refreshing = QTimer(self, singleShot=True, interval=_REFRESH_EVERY)
        self._lay_out()

        self.chart.said.connect(self.message.say)
        self.figure.changed.connect(self._draw)
        self.group.changed.connect(self._draw)
        self._refreshing.timeout.connect(self._refresh)
        self._filling.produced.connect(shared.runs.take)
        self._filling.finished.connect(self._finish_filling)
        self._acting.produced.connect(self._report)
        self._acting.finished.connect(self._finish_acting)
        shared.runs.changed.connect(self._runs_changed)

    def _lay_out(self) -> None:
        controls = row(self.figure, self.group, self.chart.buttons())
        controls.setStretch(1, 1)
        filled = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False, handleWidth=GAP)
        filled.addWidget(frame(column(controls, self.chart, margin=GAP), "card"))
        filled.addWidget(self.table)
        filled.setSizes([580, 420])
        self._states = QStackedWidget()
        self._states.addWidget(
            frame(invitation(self.shared.theme, self.icon, "No runs yet", _PURPOSE, self.fill_button), "card")
        )
        self._states.addWidget(filled)
        actions = (self.import_button, self.export_button, self.clear_button)
        heading = row(Text(self.title, "title"), self._count, STRETCH, *actions)
        layout = column(heading, self.message, self._states, margin=MARGIN)
        layout.setStretch(2, 1)
        self.setLayout(layout)

    def drawing(self) -> drawings.Drawing | None:
        if not self._groups:
            return None
        like = next(iter(self._groups.values())) if self.group.value == _LATEST else self._groups.get(self.group.value)
        metric = next(metric for metric in METRICS if metric.name == self.figure.value)
        return drawings.of_runs(self.shared.runs.all, like, metric)

    def step(self, direction: int) -> None:
        self.figure.step(direction)

    def remember(self) -> None:
        self.shared.preferences.set("metric", self.figure.value)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()
        self.shared.runs.reload_if_changed()

    def _runs_changed(self) -> None:
        self._stale = True
        if self.isVisible() and not self._refreshing.isActive():
            self._refreshing.start()

    def _refresh(self) -> None:
        if not self._stale:
            return
        self._stale, runs = False, self.shared.runs.all
        self._count.setText(counted(len(runs), "run") if self.shared.runs.loaded else "Reading the log…")
        self._states.setCurrentIndex(int(bool(runs) or not self.shared.runs.loaded))
        for action, about in ((self.export_button, "Save every run."), (self.clear_button, "Delete every run.")):
            action.setEnabled(bool(runs))
            action.setToolTip(tip(about if runs else "There are no runs yet."))
        self.table.show_runs(runs)
        groups = dict(itertools.islice(like_groups(runs).items(), _MOST_GROUPS))
        self._groups = {repr(like): like for like in groups}
        titles = {
            repr(like): f"{describe_group(group)}: {counted(len(group), 'run')}" for like, group in groups.items()
        }
        self.group.offer({_LATEST: "Runs like the latest", _ALL: "All runs, against file size"} | titles)
        self._draw()

    def _draw(self) -> None:
        empty = "No encryption or decryption has finished yet." if self.shared.runs.loaded else ""
        self.chart.show_drawing(self.drawing(), empty)
        self.drawing_changed.emit()

    def _fill(self) -> None:
        self.setFocus()
        self.fill_button.setEnabled(False)
        self.message.say("Encrypting and decrypting the samples…", "muted")
        samples = assets.samples()
        self._filling.start(
            self.shared.runs.logging(
                lambda progress: try_each_cipher(samples, KeyMethod.ARGON2ID, data_folder(), progress, True)
            )
        )

    def _finish_filling(self, failure: Error | None) -> None:
        self.fill_button.setEnabled(True)
        self.message.say(in_words(failure, with_subject=True) if failure else "", "error")

    def _act(self, *actions: Callable[[Log], str]) -> None:
        """Do each on the log, off the GUI thread. One that fails does not stop the others."""

        def work(_: Progress) -> Iterator[list[_Line]]:
            lines = []
            with self.shared.runs.open_log() as log:
                for action in actions:
                    try:
                        lines.append((action(log), False))
                    except Error as error:
                        lines.append((in_words(error, with_subject=True), True))
            yield lines

        self.message.say("Working…", "muted")
        self._acting.start(work)

    def _report(self, produced: list[list[_Line]]) -> None:
        lines = sorted(produced[0], key=lambda line: not line[1])
        more = [f"And {len(lines) - _MOST_LINES:,} more."] if len(lines) > _MOST_LINES else []
        texts = [text for text, _ in lines[:_MOST_LINES]] + more
        self.message.say("\n".join(texts), "error" if lines[0][1] else "success")

    def _finish_acting(self, failure: Error | None) -> None:
        if failure:
            self.message.say(in_words(failure), "error")
        self.shared.runs.reload()

    def _export(self) -> None:
        path = dialogs.ask_where_to_save(self, "Export the runs", "ciphergauge-runs", _EXPORTS)
        if path is None:
            return
        question = "A name to put on these runs, such as your own (optional):"
        label, agreed = QInputDialog.getText(
            self, "Export the runs", question, text=self.shared.preferences.get("label")
        )
        if not agreed:
            return
        self.shared.preferences.set("label", label)
        runs = self.shared.runs.all

        def export(_: Log) -> str:
            export_runs(runs, path, label.strip())
            return f"Exported {counted(len(runs), 'run')} to {readable(path.name)}."

        self._act(export)

    def _import(self) -> None:
        names, _ = QFileDialog.getOpenFileNames(self, "Import runs", "", "Results CSV (*.csv);;All files (*)")
        if names:
            self._act(*(functools.partial(import_results, path=Path(name)) for name in names))

    def _clear(self) -> None:
        question = f"Delete all {counted(len(self.shared.runs.all), 'run')} from the history?"
        if dialogs.confirm(self, question, "This cannot be undone. Your files are not touched.", "Delete"):
            self._act(lambda log: f"Deleted {log.clear()}.")
