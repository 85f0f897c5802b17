"""The Brute force page."""

from ciphergauge.gui.pages.bruteforce.dictionary import DictionaryTab
from ciphergauge.gui.pages.bruteforce.estimates import EstimatesTab
from ciphergauge.gui.pages.bruteforce.paper import PaperTab
from ciphergauge.gui.pages.bruteforce.passwords import PasswordsTab
from ciphergauge.gui.pages.bruteforce.searching import SearchTab
from ciphergauge.gui.pages.page import Shared
from ciphergauge.gui.pages.tabbed import TabbedPage


class BruteForcePage(TabbedPage):
    def __init__(self, shared: Shared) -> None:
        tabs = EstimatesTab(shared), SearchTab(shared), PasswordsTab(shared), DictionaryTab(shared), PaperTab(shared)
        super().__init__(shared, tabs)
        self.estimator, self.search, self.passwords, self.dictionary, self.paper = tabs
