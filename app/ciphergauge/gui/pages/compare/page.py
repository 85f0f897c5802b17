"""The Compare page."""

import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QGridLayout, QPushButton, QStackedWidget

from ciphergauge.charts.deferred import Drawing
from ciphergauge.errors import Error
from ciphergauge.experiments.comparison import Comparison
from ciphergauge.experiments.design import Design
from ciphergauge.experiments.presets import PRESETS, Preset, is_lab_report
from ciphergauge.experiments.rounds import run_comparison
from ciphergauge.gui.pages.compare.editor import Editor
from ciphergauge.gui.pages.compare.results import Results
from ciphergauge.gui.pages.page import Cue, Page, Shared
from ciphergauge.gui.reporting import ReportButton
from ciphergauge.gui.task import in_turns
from ciphergauge.gui.theme import GAP, MARGIN, TIGHT
from ciphergauge.gui.widgets.basics import STRETCH, Message, Text, button, column, frame, in_words, row
from ciphergauge.gui.widgets.choices import Menu
from ciphergauge.gui.widgets.glyph import invitation
from ciphergauge.gui.widgets.working import Working
from ciphergauge.progress import Progress
from ciphergauge.reports.contents import Contents, usual_estimates

_PURPOSE = "Times ciphers again and again on the same data, in shuffled order, and says which differences hold up."
_HOW = "Choose a comparison above, or drop your own files here."
_SHORT = {"ciphers": "Three ciphers", "engines": "Engines", "portable": "Portable code", "file-sizes": "File sizes"}
_SHOW_EVERY = 1.0  # seconds; drawing takes its turn between rounds
_MOST_SAVED, _LONGEST_CAPTION = 200, 100


def _short(preset: Preset) -> str:
    return _SHORT.get(preset.name, preset.title)


class ComparePage(Page):
    def __init__(self, shared: Shared) -> None:
        super().__init__(shared)
        self._own: Sequence[Path] = ()
        self._next = PRESETS[0]  # that Enter runs in presentation mode
        self._last: Design | None = None
        self.results, self.message, self.heading = Results(shared.theme), Message(), Text(self.title, "title")
        self.saved = Menu("Saved comparisons")
        self.saved.setMinimumContentsLength(17)
        self.report_button = ReportButton(shared, self._reportable)
        self.preset_buttons = {preset.name: self._preset_button(preset) for preset in PRESETS}
        self.back = button("Back to the samples", self._use_samples, "link")
        self._working = Working()
        self._lay_out()
        self._working.task.produced.connect(lambda produced: self._show(produced[-1]))
        self._working.task.finished.connect(self._finish)
        self.results.drawing_changed.connect(self.drawing_changed)
        self.results.chart.said.connect(self.message.say)
        self.report_button.said.connect(self.message.say)
        self.saved.activated.connect(self._open_saved)
        shared.runs.changed.connect(self._offer_saved)
        self._offer_saved()
        self._refresh()

    def _preset_button(self, preset: Preset) -> QPushButton:
        return button(_short(preset), lambda: self.run_preset(preset), "link", preset.point)

    def _lay_out(self) -> None:
        first = button("Compare the three ciphers on a sample", lambda: self.run_preset(PRESETS[0]), "primary")
        self._states = QStackedWidget()
        self._states.addWidget(
            frame(invitation(self.shared.theme, self.icon, "Which is faster?", f"{_PURPOSE}\n{_HOW}", first), "card")
        )
        self._states.addWidget(self.results)
        presets = QGridLayout()
        presets.setSpacing(0)
        for place, preset in enumerate(self.preset_buttons.values()):
            presets.addWidget(preset, 0, place)
        presets.setContentsMargins(TIGHT, 2, TIGHT, 2)
        actions = (button("Your files…", self._choose_files), button("Custom…", self._edit), self.report_button)
        top = row(self.heading, STRETCH, self.saved, *actions)
        remarks = row(self.message, STRETCH, self.back)
        remarks.setStretch(0, 1)
        layout = column(
            top, frame(presets, "card"), remarks, self._working, self._states, spacing=GAP - 2, margin=MARGIN
        )
        layout.setStretch(4, 1)
        self.setLayout(layout)

    def drawing(self) -> Drawing | None:
        return self.results.drawing()

    def cue(self) -> Cue:
        return Cue(f"← → figure · ↑ ↓ choose · Enter runs: {_short(self._next)}", _PURPOSE)

    def step(self, direction: int) -> None:
        self.results.figure.step(direction)

    def vary(self, direction: int) -> None:
        self._next = PRESETS[(PRESETS.index(self._next) + direction) % len(PRESETS)]

    def turn(self, direction: int) -> None:
        self.results.step_view(direction)

    def begin(self) -> None:
        self.run_preset(self._next)

    def long_work(self) -> Working:
        return self._working

    def claim(self, paths: Sequence[Path]) -> bool:
        self.take_files(paths)
        return True

    def take_files(self, paths: Sequence[Path]) -> None:
        """They stay the input of the presets that work on files."""

        def design() -> Design:
            made, self._own = PRESETS[0].design_on(paths), paths
            return made

        self._start(design, PRESETS[0].point)

    def run_preset(self, preset: Preset) -> None:
        self._next = preset
        self._start(lambda: preset.design_on(self._own), preset.point)

    def _use_samples(self) -> None:
        self._own = ()
        self.message.say("The comparisons above now run on the samples.", "muted")
        self._refresh()

    def _choose_files(self) -> None:
        if names := QFileDialog.getOpenFileNames(self, "Choose files to compare on")[0]:
            self.take_files([Path(name) for name in names])

    def _edit(self) -> None:
        editor = Editor(self, self._last or PRESETS[0].design())
        editor.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        editor.accepted.connect(lambda: self._start(lambda: editor.design or PRESETS[0].design(), ""))
        editor.open()

    def _start(self, make_design: Callable[[], Design], point: str) -> None:
        try:
            self._last = design = make_design()
        except Error as error:
            self._own = ()
            self._refresh()
            self.message.say(in_words(error, with_subject=True), "error")
            return
        runs = self.shared.runs

        def work(progress: Progress) -> Iterator[Comparison]:
            shown = float("-inf")
            for comparison in in_turns(run_comparison(design, progress), progress):
                if comparison.complete:
                    with runs.open_log() as log:
                        log.record_comparison(comparison)
                    yield comparison
                elif time.monotonic() - shown >= _SHOW_EVERY:
                    yield comparison
                    time.sleep(0.15)  # for the chart to take its turn now, and not in the next round
                    shown = time.monotonic()

        self.message.say(point, "muted")
        self.heading.setText(design.title)
        self._working.start(work)
        self._refresh()

    def _show(self, comparison: Comparison) -> None:
        self.heading.setText(comparison.title[:30])
        self.results.show_comparison(comparison)
        self._states.setCurrentWidget(self.results)
        if self.busy() and comparison.complete:
            self.shared.runs.take_comparison(comparison)

    def _finish(self, failure: Error | None) -> None:
        self.heading.setText(self.results.comparison.title[:30] if self.results.comparison else self.title)
        if ending := self._working.ending(failure, "An unfinished comparison has no verdict, and is not saved."):
            self.message.say(*ending)
        self._refresh()

    def _offer_saved(self) -> None:
        saved = self.shared.runs.comparisons[-_MOST_SAVED:]
        self.saved.offer(
            {"": f"Open saved ({len(saved)})"} | {each.id: each.caption[:_LONGEST_CAPTION] for each in reversed(saved)}
        )
        self.saved.view().setMinimumWidth(self.saved.view().sizeHintForColumn(0) + 2 * MARGIN)

    def _open_saved(self) -> None:
        chosen = next((each for each in self.shared.runs.comparisons if each.id == self.saved.value), None)
        self.saved.setCurrentIndex(0)
        if chosen:
            self._working.abandon()
            self._show(chosen)
            self.message.say(f"{chosen.caption}, on {chosen.processor}.", "muted")
            self._refresh()

    def _reportable(self) -> Contents:
        comparison = self.results.comparison
        assert comparison
        return Contents(comparisons=(comparison,), estimates=usual_estimates() if is_lab_report(comparison) else ())

    def _refresh(self) -> None:
        self.back.setVisible(bool(self._own))
        ready = bool(self.results.comparison and self.results.comparison.complete) and not self.busy()
        self.report_button.allow("" if ready else "Finish a comparison first.")
