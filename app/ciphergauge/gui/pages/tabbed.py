"""A page made of smaller pages, of which one is in sight."""

from collections.abc import Sequence

from PySide6.QtWidgets import QStackedWidget

from ciphergauge.gui.drawings import Drawing
from ciphergauge.gui.pages.page import Page, Shared
from ciphergauge.gui.theme import MARGIN, WIDE
from ciphergauge.gui.widgets.basics import STRETCH, Text, column, row
from ciphergauge.gui.widgets.choices import Segments


class TabbedPage(Page):
    def __init__(self, shared: Shared, tabs: Sequence[Page]) -> None:
        super().__init__(shared)
        self._tabs = {tab.title: tab for tab in tabs}
        self._stack = QStackedWidget()
        self.tabs = Segments(self.title, {title: title for title in self._tabs})
        self.tabs.changed.connect(self._turn)
        for tab in tabs:
            self._stack.addWidget(tab)
            tab.drawing_changed.connect(self.drawing_changed)
        heading = row(Text(self.title, "title"), STRETCH, self.tabs)
        self.setLayout(column(heading, self._stack, spacing=WIDE, margin=MARGIN))

    @property
    def tab(self) -> Page:
        return self._tabs[self.tabs.value]

    def show_tab(self, tab: Page) -> None:
        self.tabs.choose(tab.title)

    def _turn(self) -> None:
        self._stack.setCurrentWidget(self.tab)
        self.drawing_changed.emit()

    def drawing(self) -> Drawing | None:
        return self.tab.drawing()

    def step(self, direction: int) -> None:
        self.tab.step(direction)

    def busy(self) -> bool:
        return any(tab.busy() for tab in self._tabs.values())

    def remember(self) -> None:
        for tab in self._tabs.values():
            tab.remember()
