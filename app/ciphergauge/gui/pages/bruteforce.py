"""The Brute force page."""

from collections.abc import Iterator, Sequence

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QCheckBox, QLineEdit

from ciphergauge.bruteforce import estimator
from ciphergauge.bruteforce.attackers import DEFAULT_ATTACKER, Attacker, ThisMachine, TypedRate, cited_attackers
from ciphergauge.bruteforce.estimator import Estimate
from ciphergauge.errors import Error
from ciphergauge.gui import drawings
from ciphergauge.gui.pages.page import Page, Shared
from ciphergauge.gui.task import Task, in_turn
from ciphergauge.gui.theme import GAP, MARGIN
from ciphergauge.gui.widgets.basics import STRETCH, Message, Text, button, column, frame, in_words, row, tip
from ciphergauge.gui.widgets.chart_view import ChartView
from ciphergauge.gui.widgets.choices import Menu
from ciphergauge.gui.widgets.table import Table
from ciphergauge.progress import Progress


class _EstimateLayout:
    def __init__(self, estimates: Sequence[Estimate]) -> None:
        columns = estimator.columns_for(estimates)
        self.titles: Sequence[str] = list(columns)
        self._cells = list(columns.values())

    def text(self, record: Estimate, column: int) -> str:
        return self._cells[column](record)

    def about(self, record: Estimate, column: int) -> str:
        return record.describe()

    def is_numeric(self, column: int) -> bool:
        return False

    def cipher(self, record: Estimate, column: int) -> str | None:
        return None if column else record.cipher.name


class BruteForcePage(Page):
    title = "Brute force"
    icon = "timer-sand"

    def __init__(self, shared: Shared) -> None:
        super().__init__(shared)
        self.estimates: list[Estimate] = []
        self._attackers: dict[str, Attacker] = {each.name: each for each in (*cited_attackers(), ThisMachine())}
        titles = {name: attacker.title for name, attacker in self._attackers.items()}
        self.attacker = Menu(
            "Attacker", titles | {ThisMachine.name: "This machine, measured", TypedRate.name: TypedRate.title}
        )
        self.attacker.setMinimumContentsLength(31)
        self.attacker.choose(shared.preferences.get("attacker", DEFAULT_ATTACKER))
        self.rate = QLineEdit(shared.preferences.get("rate", "1e9"), maxLength=40, placeholderText="such as 1e9")
        self.rate.setAccessibleName("Keys a second")
        self.rate.setFixedWidth(140)
        self._typed = frame(row(self.rate, Text("keys a second")))
        self.again = button("Measure again", self._measure_again)
        self._typed.hide()
        self.again.hide()
        self.own_rates = QCheckBox("Each cipher at its own rate")
        self.own_rates.setToolTip(tip(estimator.WHY_ONE_RATE))
        self.message = Message()
        self.chart = ChartView(shared.theme)
        self.chart.said.connect(self.message.say)
        self.table = Table("Brute-force times", _EstimateLayout([]))
        self.lesson = Text(estimator.HASHING_ADDS_NOTHING, "muted", wrap=True)
        self._estimating = Task(self)
        self._estimating.produced.connect(lambda produced: self._show(produced[0]))
        self._estimating.finished.connect(self._finish)
        for signal in (self.attacker.changed, self.rate.textChanged, self.own_rates.toggled):
            signal.connect(self._estimate)

        heading = row(Text("How long would trying every key take?", "title"), STRETCH, self.chart.buttons())
        controls = row(Text("Attacker", "field"), self.attacker, self._typed, self.again, self.own_rates, STRETCH)
        layout = column(heading, controls, self.message, margin=MARGIN)
        layout.addWidget(frame(column(self.chart, margin=GAP), "card"), 1)
        layout.addWidget(self.table)
        layout.addWidget(self.lesson)
        self.setLayout(layout)

    def drawing(self) -> drawings.Drawing | None:
        return drawings.of_estimates(self.estimates) if self.estimates else None

    def step(self, direction: int) -> None:
        self.attacker.setCurrentIndex((self.attacker.currentIndex() + direction) % self.attacker.count())

    def remember(self) -> None:
        self.shared.preferences.set("attacker", self.attacker.value)
        self.shared.preferences.set("rate", self.rate.text())

    def showEvent(self, event: QShowEvent) -> None:
        if not self.estimates:
            self._estimate()

    def _measure_again(self) -> None:
        self._attackers[ThisMachine.name] = ThisMachine()
        self._estimate()

    def _estimate(self) -> None:
        typed, measured = self.attacker.value == TypedRate.name, self.attacker.value == ThisMachine.name
        self._typed.setVisible(typed)
        self.again.setVisible(measured)
        self.own_rates.setVisible(not typed)
        own = self.own_rates.isChecked() and not typed
        try:
            attacker = TypedRate(self.rate.text()) if typed else self._attackers[self.attacker.value]
        except Error as error:
            self._estimating.abandon()
            self._finish(error)
            return

        def work(progress: Progress) -> Iterator[list[Estimate]]:
            with in_turn(progress, 3.0 if measured else 0.0):
                yield [estimator.estimate_key(cipher, bits, attacker, own) for cipher, bits in estimator.key_sizes()]

        self.message.say("Measuring…" if measured else "", "muted")
        self._estimating.start(work)

    def _show(self, estimates: list[Estimate]) -> None:
        self.estimates = estimates
        self.table.show_records(estimates, _EstimateLayout(estimates))
        if estimates:
            self.table.setFixedHeight(self.table.height_of_all_rows())
        self.chart.show_drawing(self.drawing(), "The chart needs a rate.")
        self.drawing_changed.emit()

    def _finish(self, failure: Error | None) -> None:
        differing = len({estimate.rate for estimate in self.estimates}) > 1
        self.message.say(estimator.WHY_ONE_RATE if differing else "", "muted")
        if failure:
            self.message.say(in_words(failure), "error")
            self._show([])
