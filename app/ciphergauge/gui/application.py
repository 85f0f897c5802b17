"""Starts Qt and opens the window."""

import os
import signal
import sys
from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QMessageLogContext, QTimer, QtMsgType, qInstallMessageHandler
from PySide6.QtWidgets import QApplication

from ciphergauge.errors import Error
from ciphergauge.gui.window import TITLE, Window

_WAKE_EVERY = 200  # ms; Python runs its signal handlers only when Qt calls into it


def _make_application(hint: str) -> QApplication:
    """Qt aborts, with a core dump, if it cannot reach the display. Leave with an error of ours instead."""
    said: list[str] = []

    def listen(kind: QtMsgType, _: QMessageLogContext, message: str) -> None:
        said.append(message.splitlines()[0] if message else "")
        if kind == QtMsgType.QtFatalMsg:
            print(f"error: the window cannot be opened: {said[0]}\nhint: {hint}", file=sys.stderr, flush=True)
            os._exit(Error.status)

    previous = qInstallMessageHandler(listen)
    application = QApplication([TITLE])
    qInstallMessageHandler(previous)
    application.setApplicationName(TITLE)
    return application


def start(paths: Sequence[Path], hint: str) -> int:
    application = _make_application(hint)
    window = Window()
    window.show()
    window.take_files(paths)
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: QTimer.singleShot(0, window.close_now))
    waker = QTimer(window, interval=_WAKE_EVERY)
    waker.timeout.connect(lambda: None)
    waker.start()
    status = application.exec()
    # All is saved by now. A chart or an abandoned key derivation may still be running, and must not hold up or
    # crash the interpreter's shutdown.
    sys.stderr.flush()
    os._exit(status)
