"""The window: pages beside a sidebar, and the things that work everywhere, such as dropping files."""

import os
import sys
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import unquote_to_bytes, urlsplit

from PySide6.QtCore import QByteArray, QEvent, QMimeData, QObject, Qt, QTimer
from PySide6.QtGui import (
    QCloseEvent,
    QDragEnterEvent,
    QDragLeaveEvent,
    QDropEvent,
    QGuiApplication,
    QIcon,
    QKeyEvent,
    QKeySequence,
    QShortcut,
)
from PySide6.QtWidgets import QLineEdit, QMainWindow, QStackedWidget

from ciphergauge import assets
from ciphergauge.gui.pages.bruteforce.page import BruteForcePage
from ciphergauge.gui.pages.compare.page import ComparePage
from ciphergauge.gui.pages.files.page import FilesPage
from ciphergauge.gui.pages.history.page import HistoryPage
from ciphergauge.gui.pages.page import Page, Shared
from ciphergauge.gui.pages.settings import SettingsPage
from ciphergauge.gui.pages.studies import StudiesPage
from ciphergauge.gui.preferences import Preferences
from ciphergauge.gui.runs import Runs
from ciphergauge.gui.sidebar import Sidebar
from ciphergauge.gui.stage import Stage
from ciphergauge.gui.task import Task
from ciphergauge.gui.theme import GAP, Theme
from ciphergauge.gui.widgets.basics import Message, button, column, frame, row
from ciphergauge.gui.widgets.chart_view import load_matplotlib
from ciphergauge.gui.widgets.dialogs import confirm

TITLE = "CipherGauge"
USUAL_SIZE = (1280, 800)
_FRAME = 10  # pixels; the title bar takes a few times that
LEAST_SIZE = (920, 500)


def local_files(data: QMimeData | None) -> list[Path]:
    """By way of the URL's bytes, since a name need not be valid UTF-8."""
    urls = [url for url in (data.urls() if data else []) if url.isLocalFile()]
    if sys.platform == "win32":
        return [Path(url.toLocalFile()) for url in urls]
    return [Path(os.fsdecode(unquote_to_bytes(urlsplit(bytes(url.toEncoded().data())).path))) for url in urls]


class Window(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        preferences = Preferences()
        self.shared = shared = Shared(Theme(self, preferences.get("theme")), preferences, Runs(self))
        icon = QIcon(str(assets.resource("icon.svg")))
        self.setWindowTitle(TITLE)
        self.setWindowIcon(icon)
        self.setAcceptDrops(True)
        self.setMinimumSize(*LEAST_SIZE)

        self.files, self.history = FilesPage(shared), HistoryPage(shared)
        self.brute_force, self.settings = BruteForcePage(shared), SettingsPage(shared)
        self.compare, self.studies = ComparePage(shared), StudiesPage(shared)
        self.pages: list[Page] = [self.files, self.compare, self.history, self.brute_force, self.studies, self.settings]
        self.files.outcome.comparing.connect(self._compare_on)
        self._stack = QStackedWidget()
        for page in self.pages:
            self._stack.addWidget(page)
        self.sidebar = Sidebar(shared.theme, TITLE, icon, self.pages)
        self.sidebar.chosen.connect(self._stack.setCurrentIndex)
        self.notice = Message("")
        banner = row(self.notice, button("Dismiss", self._dismiss, "link"), margin=GAP)
        banner.setStretch(0, 1)
        self._banner = frame(banner, "notice")
        self._banner.hide()
        self.stage = Stage(shared.theme)
        self.stage.left.connect(self.toggle_presenting)
        self._modes = QStackedWidget()
        self._modes.addWidget(frame(row(self.sidebar, column(self._banner, self._stack, spacing=0), spacing=0)))
        self._modes.addWidget(self.stage)
        self.setCentralWidget(self._modes)

        for field in self.findChildren(QLineEdit):
            field.setAcceptDrops(False)
            field.installEventFilter(self)
        QShortcut(QKeySequence.StandardKey.Open, self, self._choose_files)
        QShortcut(QKeySequence.StandardKey.Paste, self, self._paste)
        QShortcut(QKeySequence("Ctrl+Q"), self, self.close)
        QShortcut(QKeySequence(Qt.Key.Key_F5), self, self.toggle_presenting)
        shared.runs.noticed.connect(self._notify)
        shared.runs.reload()
        QTimer.singleShot(200, self, lambda: Task(self).start(load_matplotlib))
        if not self.restoreGeometry(QByteArray.fromBase64(preferences.get("geometry").encode())):
            room = self.screen().availableGeometry()
            self.resize(min(USUAL_SIZE[0], room.width() - _FRAME), min(USUAL_SIZE[1], room.height() - 4 * _FRAME))
        self.files.setFocus()

    @property
    def page(self) -> Page:
        return self.pages[self._stack.currentIndex()]

    @property
    def presenting(self) -> bool:
        return self._modes.currentWidget() is self.stage

    def go_to(self, page: Page) -> None:
        if self.presenting:
            self.toggle_presenting()
        self.sidebar.buttons[self.pages.index(page)].setChecked(True)

    def take_files(self, paths: Sequence[Path]) -> None:
        """They are for the Files page, unless the page in sight has its own use for them."""
        if not paths:
            return
        if self.page is self.compare:
            self._compare_on(paths)
        elif self.page is self.history and all(path.suffix.lower() == ".csv" for path in paths):
            self.history.import_files(paths)
        elif self.page is self.brute_force and self.brute_force.tab is self.brute_force.dictionary and len(paths) == 1:
            self.brute_force.dictionary.take_file(paths[0])
        else:
            self.go_to(self.files)
            self.files.take_files(paths)

    def _compare_on(self, paths: Sequence[Path]) -> None:
        self.go_to(self.compare)
        self.compare.take_files(paths)

    def toggle_presenting(self) -> None:
        entering = not self.presenting
        self.stage.present(self.page if entering else None)
        self._modes.setCurrentIndex(int(entering))
        (self.stage if entering else self.page).setFocus()

    def close_now(self) -> None:
        """Without asking: work is cancelled, and leaves nothing behind."""
        self._wind_up()
        QGuiApplication.exit()

    def stop_work(self) -> None:
        for task in self.findChildren(Task):
            task.cancel()
        for task in self.findChildren(Task):
            task.stop()

    def _wind_up(self) -> None:
        self.stop_work()
        preferences = self.shared.preferences
        for page in self.pages:
            page.remember()
        preferences.set("geometry", bytes(self.saveGeometry().toBase64().data()).decode())
        preferences.save()

    def _choose_files(self) -> None:
        self.go_to(self.files)
        self.files.choose_files()

    def _paste(self) -> None:
        data = QGuiApplication.clipboard().mimeData()
        typed = [Path(line.strip().strip('"')) for line in data.text().splitlines()] if data else []
        self.take_files(local_files(data) or [path for path in typed if path.is_absolute() and os.path.exists(path)])

    def _notify(self, notice: str) -> None:
        self.notice.say(notice)
        self._banner.show()

    def _dismiss(self) -> None:
        self._banner.hide()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        # Copied files are meant for the queue even while the cursor is in the password field.
        pasting = isinstance(event, QKeyEvent) and event.matches(QKeySequence.StandardKey.Paste)
        if pasting and event.type() == QEvent.Type.KeyPress and local_files(QGuiApplication.clipboard().mimeData()):
            self._paste()
            return True
        return False

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow() and self.page is self.history:
            self.shared.runs.reload_if_changed()
        super().changeEvent(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if local_files(event.mimeData()):
            # Never as a move: the file manager would then delete the original.
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()
            self.files.drop_zone.set_hovering(True)

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        self.files.drop_zone.set_hovering(False)

    def dropEvent(self, event: QDropEvent) -> None:
        self.files.drop_zone.set_hovering(False)
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        self.take_files(local_files(event.mimeData()))

    def closeEvent(self, event: QCloseEvent) -> None:
        consequence = "Any unfinished output is discarded. Finished files and all originals stay as they are."
        busy = any(page.busy() for page in self.pages)
        if busy and not confirm(self, "Stop the work and close?", consequence, "Stop and close", "Keep working"):
            event.ignore()
            return
        self._wind_up()
        event.accept()
