"""Presentation mode: one chart in the whole window, in large type, without the names of the user's files."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFont, QKeyEvent
from PySide6.QtWidgets import QFrame

from ciphergauge.charts.look import Look
from ciphergauge.gui.pages.page import Page
from ciphergauge.gui.theme import MARGIN, Theme
from ciphergauge.gui.widgets.basics import STRETCH, Text, button, column, row
from ciphergauge.gui.widgets.chart_view import ChartView

_MOVES: dict[int, tuple[str, int]] = {
    Qt.Key.Key_Left: ("step", -1),
    Qt.Key.Key_Right: ("step", 1),
    Qt.Key.Key_Up: ("vary", -1),
    Qt.Key.Key_Down: ("vary", 1),
    Qt.Key.Key_PageUp: ("turn", -1),
    Qt.Key.Key_PageDown: ("turn", 1),
}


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
        leave = button("Esc to leave", self.left.emit, "link")
        leave.setStyleSheet(f"font-size: {points}pt")
        leave.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._keys = Text("", "lead")
        self._keys.setStyleSheet(leave.styleSheet())
        self.setLayout(column(self.chart, row(self._keys, STRETCH, leave), spacing=0, margin=MARGIN))

    def present(self, page: Page | None) -> None:
        if self._page:
            self._page.drawing_changed.disconnect(self._refresh)
        self._page = page
        self.chart.show_drawing(None)
        if page:
            self._keys.setText(page.keys)
            page.drawing_changed.connect(self._refresh)
            self._refresh()

    def _refresh(self) -> None:
        if self._page:
            self.chart.show_drawing(self._page.drawing(), "This page has no chart to present.")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.left.emit()
        elif self._page and event.key() in _MOVES:
            move, direction = _MOVES[event.key()]
            getattr(self._page, move)(direction)
