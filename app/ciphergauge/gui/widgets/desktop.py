"""Hands files and folders to the desktop's own programs."""

import sys
from pathlib import Path

from PySide6.QtCore import QProcess, QUrl
from PySide6.QtGui import QDesktopServices


def open_file(path: Path) -> bool:
    return QDesktopServices.openUrl(QUrl.fromEncoded(path.absolute().as_uri().encode()))


def show_in_folder(path: Path) -> bool:
    """With the file selected, where the system has a way to ask for that."""
    if sys.platform == "win32":
        return bool(QProcess.startDetached("explorer.exe", ["/select,", str(path.absolute())])[0])
    if sys.platform == "darwin":
        return bool(QProcess.startDetached("open", ["-R", str(path.absolute())])[0])
    return open_file(path.parent)
