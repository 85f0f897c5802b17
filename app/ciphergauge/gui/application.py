"""Starts Qt and opens the window."""

import gc
import os
import signal
import sys
from collections.abc import Sequence
from pathlib import Path

_WAKE_EVERY = 200  # ms; Python runs its signal handlers only when Qt calls into it


def start(paths: Sequence[Path], hint: str) -> int:
    """A windowed program on Windows calls this with `sys.stdout` and `sys.stderr` set to None."""
    gc.disable()  # nearly all that starting makes lasts to the end, so looking through it for garbage is time lost
    from PySide6.QtCore import QTimer

    from ciphergauge.gui.qt_application import make_application
    from ciphergauge.gui.window import Window

    application = make_application(hint)
    window = Window()
    window.show()
    gc.freeze()
    gc.enable()
    window.take_files(paths)
    application.hand_files_to(window.take_files)
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: QTimer.singleShot(0, window.close_now))
    waker = QTimer(window, interval=_WAKE_EVERY)
    waker.timeout.connect(lambda: None)
    waker.start()
    status = application.exec()
    # All is saved by now. A chart or an abandoned key derivation may still be running, and must not hold up or
    # crash the interpreter's shutdown.
    if sys.stderr:
        sys.stderr.flush()
    os._exit(status)
