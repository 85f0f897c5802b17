"""The window's pages, in the sidebar's order. Each is imported and built when it is first visited."""

import importlib
from typing import NamedTuple

from ciphergauge.gui.pages.page import Page, Shared


class Entry(NamedTuple):
    title: str
    icon: str
    module: str  # in this package
    maker: str  # the class in that module

    def make(self, shared: Shared) -> Page:
        maker: type[Page] = getattr(importlib.import_module(f"ciphergauge.gui.pages.{self.module}"), self.maker)
        maker.title, maker.icon = self.title, self.icon
        return maker(shared)


# The window opens on the first, and the last sits at the foot of the sidebar.
PAGES = (
    Entry("Files", "file-lock-outline", "files.page", "FilesPage"),
    Entry("Compare", "scale-balance", "compare.page", "ComparePage"),
    Entry("History", "chart-box-outline", "history.page", "HistoryPage"),
    Entry("Brute force", "timer-sand", "bruteforce.page", "BruteForcePage"),
    Entry("Lessons", "school-outline", "lessons.page", "LessonsPage"),
    Entry("Network", "lan", "network.page", "NetworkPage"),
    Entry("Studies", "book-open-variant", "studies.page", "StudiesPage"),
    Entry("Settings", "cog-outline", "settings", "SettingsPage"),
)
