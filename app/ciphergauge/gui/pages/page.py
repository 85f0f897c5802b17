"""What the window and its pages know of each other."""

from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from ciphergauge.gui.preferences import Preferences
from ciphergauge.gui.runs import Runs
from ciphergauge.gui.theme import Theme

if TYPE_CHECKING:
    from ciphergauge.gui.drawings import Drawing


class Shared(NamedTuple):
    theme: Theme
    preferences: Preferences
    runs: Runs


class Page(QWidget):
    # Those of the sidebar's pages come from `contents.PAGES`.
    title = ""
    icon = ""
    keys = ""  # what presentation mode says of them

    drawing_changed = Signal()

    def __init__(self, shared: Shared) -> None:
        super().__init__()
        self.shared = shared

    def drawing(self) -> "Drawing | None":
        """The chart that presentation mode shows for this page."""
        return None

    def step(self, direction: int) -> None:
        """Go to the page's next or previous chart."""

    def vary(self, direction: int) -> None:
        """Move a second control, in presentation mode."""

    def turn(self, direction: int) -> None:
        """What Page Up and Page Down do there, as a presenter's remote sends them."""
        self.step(direction)

    def busy(self) -> bool:
        """Whether closing the window would cut work short."""
        return False

    def remember(self) -> None:
        """Put the page's choices into the preferences."""
