"""Qt's application object: the link to the display, and to the files that the system asks us to open."""

import os
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import QEvent, QMessageLogContext, QTimer, QtMsgType, qInstallMessageHandler
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from ciphergauge.errors import Error

TITLE = "CipherGauge"
_LAUNCHING = 2000  # ms


class Application(QApplication):
    """macOS gives a program its files as events, one for each, and the first may come before there is a window."""

    def __init__(self) -> None:
        self._opened: list[Path] = []
        self._launched = False
        self._take: Callable[[Sequence[Path]], None] | None = None
        super().__init__([TITLE, "-style", "Fusion"])
        self.setApplicationName(TITLE)
        self.setDesktopFileName("ciphergauge")  # by which a Linux desktop finds the window's icon and menu entry

    def hand_files_to(self, take: Callable[[Sequence[Path]], None]) -> None:
        self._take = take
        self._hand_over()
        QTimer.singleShot(_LAUNCHING, self, lambda: setattr(self, "_launched", True))

    def _hand_over(self) -> None:
        if self._take and self._opened:
            paths, self._opened = self._opened, []
            self._take(paths)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent) and event.file():
            # While it launches, macOS also sends the words of the command line, which have been dealt with.
            if self._launched or event.file() not in (*sys.argv, *sys.orig_argv):
                self._opened.append(Path(event.file()))
            QTimer.singleShot(0, self, self._hand_over)  # so that files opened together are taken together
            return True
        return super().event(event)


def make_application(hint: str) -> Application:
    """Qt aborts, with a core dump, if it cannot reach the display. Leave with an error of ours instead."""
    said: list[str] = []

    def listen(kind: QtMsgType, _: QMessageLogContext, message: str) -> None:
        said.append(message.splitlines()[0] if message else "")
        if kind == QtMsgType.QtFatalMsg:
            print(f"error: the window cannot be opened: {said[0]}\nhint: {hint}", file=sys.stderr, flush=True)
            os._exit(Error.status)

    previous = qInstallMessageHandler(listen)
    application = Application()
    qInstallMessageHandler(previous)
    return application
