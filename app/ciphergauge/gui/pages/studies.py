"""The Studies page."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractItemView, QStackedWidget

from ciphergauge.charts import views
from ciphergauge.charts.deferred import drawn_by
from ciphergauge.charts.look import Look
from ciphergauge.errors import Error
from ciphergauge.experiments.figures import RAM, TIME
from ciphergauge.gui.drawings import Drawing
from ciphergauge.gui.pages.page import Page, Shared
from ciphergauge.gui.reporting import ask_for_report
from ciphergauge.gui.task import in_turn
from ciphergauge.gui.theme import GAP, MARGIN, WIDE
from ciphergauge.gui.widgets.basics import STRETCH, Message, Text, button, column, frame, row, tip
from ciphergauge.gui.widgets.chart_view import ChartView
from ciphergauge.gui.widgets.choices import Menu, Segments
from ciphergauge.gui.widgets.table import Table
from ciphergauge.gui.widgets.working import Working
from ciphergauge.netlab.figures import MEANINGS
from ciphergauge.netlab.lab import Figure, Lab
from ciphergauge.progress import Progress
from ciphergauge.reports.contents import Contents
from ciphergauge.studies.outcome import Finding, StudyOutcome
from ciphergauge.studies.running import run_study
from ciphergauge.studies.study import Study, find_study, studies

if TYPE_CHECKING:
    from ciphergauge.charts.chart import Chart

# Each column's field, and its share of the width.
_BEFORE = {"Claim": ("claim", 50), "Published": ("published", 50)}
_AFTER = {
    "Claim": ("claim", 20),
    "Engines": ("engines", 13),
    "Verdict": ("verdict", 13),
    "Measured": ("measured", 33),
    "Published": ("published", 21),
}
_PARTS = {"claims": "Claims", "chart": "Chart", "set-up": "What differs"}
_NOT_RUN = "Run the study first."


def _lab_charts(study: Study, outcome: StudyOutcome | None) -> dict[str, tuple[Lab, Figure]]:
    """By title: each lab, with each figure that a claim takes from it."""
    charts = {}
    for claim in (claim for claim in study.claims if claim.figures):
        simulation = study.simulations[claim.simulation]
        plans = [plan for quick in (True, False) for plan in simulation.plans(study.rounds(quick), quick)]
        labs = [lab for lab in (outcome.labs if outcome else ()) if lab.plan in plans]
        for lab in labs:
            size = f", {lab.plan.packet_bytes:,} B" * (len(labs) > 1)
            charts[f"{simulation.title}{size}: {MEANINGS[claim.figures[0]].title}"] = lab, claim.figures[0]
    return charts


class _FindingLayout:
    def __init__(self, columns: dict[str, tuple[str, int]]) -> None:
        self.titles: Sequence[str] = list(columns)
        self._fields = [field for field, _ in columns.values()]

    def text(self, record: Finding, column: int) -> str:
        return str(getattr(record, self._fields[column]))

    def about(self, record: Finding, column: int) -> str:
        return "Ratios come with their 95% interval." if self._fields[column] == "measured" else ""

    def is_numeric(self, column: int) -> bool:
        return False

    def cipher(self, record: Finding, column: int) -> str | None:
        return None


class _Findings(Table):
    """Its text wraps, so that nothing is cut or off to the side."""

    def __init__(self) -> None:
        super().__init__("Claims", _FindingLayout(_BEFORE))
        self._columns = _BEFORE
        self.setWordWrap(True)
        self.setTextElideMode(Qt.TextElideMode.ElideNone)
        self.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def show_findings(self, findings: Sequence[Finding], columns: dict[str, tuple[str, int]]) -> None:
        self._columns = columns
        self.show_records(findings, _FindingLayout(columns))

    def _spread_columns(self) -> None:
        for place, (_, share) in enumerate(self._columns.values()):
            self.setColumnWidth(place, self.viewport().width() * share // 100)
        for place in range(self.rows.rowCount()):
            self.setRowHeight(place, self.sizeHintForRow(place) + WIDE)


class StudiesPage(Page):
    def __init__(self, shared: Shared) -> None:
        super().__init__(shared)
        self._outcomes: dict[str, StudyOutcome] = {}
        self._lab_charts: dict[str, tuple[Lab, Figure]] = {}
        self.choice = Menu("Study", {study.name: study.name for study in studies()})
        self.choice.setMinimumContentsLength(17)
        self.choice.choose(shared.preferences.get("study", ""))
        self.heading, self.citation = Text("", "heading", wrap=True), Text("", "muted", wrap=True)
        self.summary, self.set_up, self.message = Text(wrap=True), Text(wrap=True), Message()
        self.quick_button = button("Run quick", lambda: self._run(True), "primary", "Fewer rounds and inputs.")
        self.full_button = button("Run in full", lambda: self._run(False), "secondary", "Can take a few minutes.")
        self.report_button = button("Report…", self._report, "secondary")
        self.part, self.experiment = Segments("Show", _PARTS), Menu("Experiment")
        self.experiment.setMinimumContentsLength(26)
        self.table, self.chart = _Findings(), ChartView(shared.theme)
        self._working = Working((self.choice, self.quick_button, self.full_button))
        self._lay_out()
        self.part.choose("claims")
        self._working.task.produced.connect(lambda produced: self._take(produced[-1]))
        self._working.task.finished.connect(self._finish)
        self.choice.changed.connect(self._show)
        self.part.changed.connect(self._refresh)
        self.experiment.changed.connect(self._draw)
        self.chart.said.connect(self.message.say)
        self._show()

    def _lay_out(self) -> None:
        self._chart_tools = frame(row(self.experiment, self.chart.buttons()))
        self._parts = QStackedWidget()
        self._parts.addWidget(self.table)
        self._parts.addWidget(frame(column(self.chart, margin=GAP), "card"))
        self._parts.addWidget(frame(column(self.set_up, STRETCH, margin=MARGIN), "card"))
        top = row(
            Text(self.title, "title"), self.choice, STRETCH, self.quick_button, self.full_button, self.report_button
        )
        about = frame(column(self.heading, self.citation, self.summary, spacing=GAP - 2, margin=WIDE), "card")
        tools = row(self.part, STRETCH, self._chart_tools)
        layout = column(top, about, self.message, self._working, tools, margin=MARGIN)
        layout.addWidget(self._parts, 1)
        self.setLayout(layout)

    @property
    def study(self) -> Study:
        return find_study(self.choice.value)

    @property
    def outcome(self) -> StudyOutcome | None:
        return self._outcomes.get(self.choice.value)

    def drawing(self) -> Drawing | None:
        if not self.outcome:
            return None
        if chosen := self._lab_charts.get(self.experiment.value):
            return drawn_by("network.figures", "figure_chart", *chosen)
        comparison = self.outcome.comparisons[self.experiment.currentIndex()]
        figure = RAM if comparison.series[0].added_ram else TIME
        largest = comparison.inputs.index(max(comparison.inputs, key=lambda each: each.size))

        def draw(look: Look) -> "Chart":
            return views.draw(comparison, views.views_for(comparison)[0], figure, largest, look)

        return draw

    def step(self, direction: int) -> None:
        if count := self.experiment.count():
            self.experiment.setCurrentIndex((self.experiment.currentIndex() + direction) % count)

    def busy(self) -> bool:
        return self._working.task.running

    def remember(self) -> None:
        self.shared.preferences.set("study", self.choice.value)

    def _run(self, quick: bool) -> None:
        study = self.study

        def work(progress: Progress) -> Iterator[StudyOutcome]:
            with in_turn(progress, 3.0):
                outcome = run_study(study, quick, progress)
            yield outcome

        self.message.say("")
        self._working.start(work)
        self._refresh()

    def _take(self, outcome: StudyOutcome) -> None:
        self._outcomes[outcome.name] = outcome
        self._show()

    def _finish(self, failure: Error | None) -> None:
        if ending := self._working.ending(failure, "An unfinished study has no verdicts."):
            self.message.say(*ending)
        self._refresh()

    def _report(self) -> None:
        if self.outcome:
            ask_for_report(self, self.shared, self.message.say, Contents(studies=(self.outcome,)))

    def _show(self) -> None:
        study, outcome = self.study, self.outcome
        self.message.say("")
        self.heading.setText(study.title)
        self.citation.setText(study.citation)
        self.summary.setText(outcome.summary if outcome else f"{study.about} Run it to test the claims below.")
        self.set_up.setText(outcome.differences if outcome else study.set_up)
        claims = [Finding(claim.text, claim.published, "", "", "") for claim in study.claims]
        self.table.show_findings(outcome.findings if outcome else claims, _AFTER if outcome else _BEFORE)
        self._lab_charts = _lab_charts(study, outcome)
        self.experiment.offer(
            {name: each.title[0].upper() + each.title[1:] for name, each in study.experiments.items()}
            | {title: title for title in self._lab_charts}
        )
        self._draw()
        self._refresh()

    def _draw(self) -> None:
        self.chart.show_drawing(self.drawing(), _NOT_RUN)
        self.drawing_changed.emit()

    def _refresh(self) -> None:
        self._parts.setCurrentIndex(list(_PARTS).index(self.part.value))
        self._chart_tools.setVisible(self.part.value == "chart" and bool(self.outcome))
        ready = bool(self.outcome) and not self.busy()
        self.report_button.setEnabled(ready)
        self.report_button.setToolTip(tip("Save it as HTML, PDF, XLSX or CSV." if ready else _NOT_RUN))
