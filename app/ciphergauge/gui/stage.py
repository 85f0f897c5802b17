"""Presentation mode: one chart in the whole window, in large type, without the names of the user's files."""

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QFont, QKeyEvent
from PySide6.QtWidgets import QFrame, QSizePolicy

from ciphergauge.charts.look import Look
from ciphergauge.gui.pages.page import Page
from ciphergauge.gui.theme import MARGIN, Theme
from ciphergauge.gui.widgets.basics import Text, button, column, row
from ciphergauge.gui.widgets.chart_view import ChartView

_MOVES: dict[int, tuple[str, int]] = {
    Qt.Key.Key_Left: ("step", -1),
    Qt.Key.Key_Right: ("step", 1),
    Qt.Key.Key_Up: ("vary", -1),
    Qt.Key.Key_Down: ("vary", 1),
    Qt.Key.Key_PageUp: ("turn", -1),
    Qt.Key.Key_PageDown: ("turn", 1),
}
_WATCH_EVERY = 200  # ms
_FAILED = "That did not work. The page says why."  # the reason may name a file


class Stage(QFrame):
    left = Signal()

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self.setObjectName("stage")
        self.setAccessibleName("Presentation")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self._page: Page | None = None
        self.chart = ChartView(theme, presenting=True)
        points = Look(presenting=True).points
        self.chart.setFont(QFont(self.font().family(), round(points)))
        self._escape = button("", self._back_out, "link")
        self._escape.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.foot = Text("", "lead")
        self.foot.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        for part in (self._escape, self.foot):
            part.setStyleSheet(f"font-size: {points}pt")
        line = row(self.foot, self._escape)
        line.setStretch(0, 1)
        self.setLayout(column(self.chart, line, spacing=0, margin=MARGIN))
        self._watching = QTimer(self, interval=_WATCH_EVERY)
        self._watching.timeout.connect(self._prompt)

    def present(self, page: Page | None) -> None:
        if self._page:
            self._page.drawing_changed.disconnect(self._refresh)
        self._page = page
        self.chart.show_drawing(None)
        self._watching.stop()
        if page:
            if working := page.long_work():
                working.failed = False  # the page has said so already
            page.drawing_changed.connect(self._refresh)
            self._refresh()
            self._watching.start()

    def _refresh(self) -> None:
        if self._page:
            self.chart.show_drawing(self._page.drawing(), self._page.cue().lacking)
            self._prompt()

    def _prompt(self) -> None:
        if not self._page:
            return
        working, keys = self._page.long_work(), self._page.cue().keys
        if self._page.busy():
            self.foot.setText(f"Working… {working.share:.0%}" if working and working.share else "Working…")
            self._escape.setText("Esc cancels")
        else:
            self.foot.setText(_FAILED if working and working.failed else keys)
            self._escape.setText("Esc leaves")

    def _back_out(self) -> None:
        if self._page and self._page.busy():
            self._page.cancel()
        else:
            self.left.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self._page is None:
            return
        if event.key() == Qt.Key.Key_Escape:
            self._back_out()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and not self._page.busy():
            self._page.begin()
        elif event.key() in _MOVES:
            move, direction = _MOVES[event.key()]
            getattr(self._page, move)(direction)
        self._prompt()
