"""The questions that the window asks."""

import os
from collections.abc import Mapping
from pathlib import Path

from PySide6.QtCore import QStandardPaths, Qt
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from ciphergauge.text import readable

_saved_in: list[Path] = []  # the folder last chosen, once there is one


def confirm(parent: QWidget, question: str, consequence: str, yes: str, no: str = "Cancel") -> bool:
    box = QMessageBox(parent)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.setWindowTitle(parent.window().windowTitle())
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(f"{question}\n\n{consequence}")
    box.addButton(yes, QMessageBox.ButtonRole.AcceptRole).clicked.connect(lambda: agreed.append(True))
    box.setDefaultButton(box.addButton(no, QMessageBox.ButtonRole.RejectRole))
    agreed: list[bool] = []
    box.exec()
    return bool(agreed)


def _folder_to_save_in() -> Path:
    """Not the working folder, which for a program started from a menu may be its own."""
    documents = Path(QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation))
    return next((folder for folder in (*_saved_in, documents) if os.path.isdir(folder)), Path.home())


def ask_where_to_save(parent: QWidget, title: str, stem: str, kinds: Mapping[str, str]) -> Path | None:
    """*kinds* maps extensions to their names. A name typed without one of them gets the chosen kind's."""
    filters = {f"{name} (*{extension})": extension for extension, name in kinds.items()}
    name, chosen = QFileDialog.getSaveFileName(parent, title, str(_folder_to_save_in() / stem), ";;".join(filters))
    if not name:
        return None
    _saved_in[:] = [Path(name).parent]
    if Path(name).suffix.lower() in kinds:
        return Path(name)
    path = Path(name + filters.get(chosen, next(iter(kinds))))
    # The dialog asked only about the name as it was typed.
    if path.exists() and not confirm(parent, f"Replace {readable(path.name)}?", "A file has that name.", "Replace"):
        return None
    return path
