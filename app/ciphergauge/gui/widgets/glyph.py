"""An icon on its own, and the middle of an empty page."""

from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QBoxLayout, QWidget

from ciphergauge.gui.icons import paint_icon
from ciphergauge.gui.theme import GAP, Theme
from ciphergauge.gui.widgets.basics import STRETCH, Part, Text, column, row


class Glyph(QWidget):
    def __init__(self, theme: Theme, name: str, size: int) -> None:
        super().__init__()
        self._theme, self._name = theme, name
        self.setFixedSize(size, size)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            paint_icon(painter, self.rect(), self._name, self._theme.colours.accent)


def invitation(theme: Theme, icon: str, heading: str, purpose: str, *actions: Part) -> QBoxLayout:
    """Says what a page is for, above the buttons that fill it."""
    texts = [Text(heading, "title"), Text(purpose, "lead", wrap=True)]
    for text in texts:
        text.setProperty("alignment", "AlignCenter")
    glyph, buttons = row(STRETCH, Glyph(theme, icon, 64), STRETCH), row(STRETCH, *actions, STRETCH, margin=GAP)
    return column(STRETCH, glyph, *texts, buttons, STRETCH, margin=5 * GAP)
