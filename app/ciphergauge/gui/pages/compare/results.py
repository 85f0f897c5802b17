"""One comparison on screen: its verdict, a chart, and the table of its figures."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QSplitter

from ciphergauge.charts import drawings
from ciphergauge.charts.deferred import Drawing
from ciphergauge.charts.views import VIEW_TITLES, views_for
from ciphergauge.experiments import tables
from ciphergauge.experiments.comparison import OPERATIONS, Comparison
from ciphergauge.experiments.figures import CPU, RAM, SIZE, SPREAD_MEANS, THROUGHPUT, TIME
from ciphergauge.experiments.verdicts import sentence_on
from ciphergauge.gui.theme import GAP, TIGHT, Theme
from ciphergauge.gui.widgets.basics import Message, column, frame, row
from ciphergauge.gui.widgets.chart_view import ChartView
from ciphergauge.gui.widgets.choices import Menu
from ciphergauge.gui.widgets.table import Table

_WORDS = 2  # columns before the figures
_ALWAYS = (TIME, THROUGHPUT, CPU, RAM, SIZE)


class _RowLayout:
    def __init__(self, comparison: Comparison | None, charted: str = "") -> None:
        """The figures that are derived from others have a column only while they are *charted*."""
        self._comparison = comparison
        figures = tables.figures_for(comparison) if comparison else ()
        self._figures = [figure for figure in figures if figure in _ALWAYS or figure.name == charted]
        first, *rest = [figure.title for figure in self._figures] or [""]
        self.titles: Sequence[str] = ["Candidate", "Action", first, tables.AGAINST_FASTEST, *rest, "Engine"]

    def _cells(self, record: tables.Row) -> list[tuple[str, str]]:
        """Each cell's text, and what is said of it on hover."""
        comparison, series = self._comparison, record.series
        assert comparison is not None
        added = ", ".join(f"{item} {count:,} B" for item, count in list(series.sizes._asdict().items())[1:] if count)
        first, *rest = [
            (figure.show(comparison, series), f"{figure.method} {added if figure is SIZE else SPREAD_MEANS}")
            for figure in self._figures
        ]
        words = [(record.title, comparison.candidates[series.candidate].spec), (series.operation, comparison.timed)]
        return [*words, first, (record.against_fastest, tables.RATIO_METHOD), *rest, (record.engine, record.engine)]

    def text(self, record: tables.Row, column: int) -> str:
        return self._cells(record)[column][0]

    def about(self, record: tables.Row, column: int) -> str:
        return self._cells(record)[column][1]

    def is_numeric(self, column: int) -> bool:
        return _WORDS <= column < len(self.titles) - 1

    def cipher(self, record: tables.Row, column: int) -> str | None:
        return None if column or not self._comparison else self._comparison.candidates[record.series.candidate].cipher


class Results(QFrame):
    drawing_changed = Signal()

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self.comparison: Comparison | None = None
        self.view, self.figure, self.input = Menu("Chart"), Menu("Figure"), Menu("Input")
        self.verdict, self.timed = Message(""), Message()
        self.chart, self.table = ChartView(theme), Table("Results", _RowLayout(None))
        self._view_chosen = False
        for menu in (self.view, self.figure, self.input):
            menu.changed.connect(self._refresh)
        self.view.activated.connect(self._keep_view)
        controls = row(self.view, self.figure, self.input, self.chart.buttons())
        for place in range(3):
            controls.setStretch(place, 1)
        parts = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False, handleWidth=GAP)
        parts.addWidget(frame(column(controls, self.chart, margin=GAP, spacing=TIGHT), "card"))
        parts.addWidget(self.table)
        parts.setSizes([660, 340])
        layout = column(self.verdict, parts, self.timed, spacing=TIGHT)
        layout.setStretch(1, 1)
        self.setLayout(layout)

    def show_comparison(self, comparison: Comparison) -> None:
        is_new = self.comparison is None or self.comparison.id != comparison.id
        self.comparison, self._view_chosen = comparison, self._view_chosen and not is_new
        begun = sorted({series.input for series in comparison.series})
        views = views_for(comparison)
        self.view.offer({view: VIEW_TITLES[view] for view in views})
        self.figure.offer({figure.name: figure.title for figure in tables.figures_for(comparison)})
        self.input.offer({str(number): comparison.input_names[number] for number in begun})
        if not self._view_chosen:
            self.view.choose(views[0])
        if is_new or (not comparison.complete and self.input.value != str(begun[-1])):
            self.chart.show_drawing(None)  # or the last verdict would stand over the new figures until they are drawn
        if not comparison.complete:
            self.input.choose(str(begun[-1]))
        self._refresh()

    def step_view(self, direction: int) -> None:
        self._keep_view()
        self.view.step(direction)

    def _keep_view(self) -> None:
        self._view_chosen = True

    def drawing(self) -> Drawing | None:
        if self.comparison is None:
            return None
        figure = next(each for each in tables.figures_for(self.comparison) if each.name == self.figure.value)
        return drawings.of_comparison(self.comparison, self.view.value, figure, int(self.input.value))

    def _refresh(self) -> None:
        if (comparison := self.comparison) is None:
            return
        input = int(self.input.value)
        rounds = min(len(series.trials) for series in comparison.select(input))
        sentences = [sentence_on(comparison, input, operation) for operation in OPERATIONS]
        # Looking at an interval after every round would find differences that are not there.
        waiting = f"{rounds} of {comparison.runs} rounds done on this input. The verdict needs them all."
        in_chart = (self.view.value, self.figure.value) == ("cipher", TIME.name)
        self.verdict.say(("" if in_chart else "\n".join(sentences)) if rounds >= comparison.runs else waiting)
        self.timed.say(comparison.timed)
        rows = [each for operation in OPERATIONS for each in tables.rows_on(comparison, input, operation)]
        self.table.show_records(rows, _RowLayout(comparison, self.figure.value))
        self.chart.show_drawing(self.drawing())
        self.drawing_changed.emit()
