"""The Report button that pages share, and the dialog in which a report is put together."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import (
    QCheckBox,
    QDialog,
    QFormLayout,
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QPlainTextEdit,
    QPushButton,
    QWidget,
)

from ciphergauge.errors import Error
from ciphergauge.gui.pages.page import Shared
from ciphergauge.gui.task import Task, in_turn, matplotlib_lock
from ciphergauge.gui.theme import MARGIN
from ciphergauge.gui.widgets.basics import STRETCH, Text, button, column, in_words, row, tip
from ciphergauge.gui.widgets.desktop import open_file
from ciphergauge.gui.widgets.dialogs import ask_where_to_save
from ciphergauge.netlab.plan import SCENARIOS
from ciphergauge.progress import Progress
from ciphergauge.reports.contents import Contents, usual_estimates
from ciphergauge.reports.writing import KINDS, write_report
from ciphergauge.text import counted, folder_of, readable

_AUTHOR, _COURSE, _OPENING = "report.author", "report.course", "report.open"
_FORMATS = "as PDF, HTML, XLSX or CSV."


class ReportDialog(QDialog):
    """What is in *offered* starts ticked, above the other saved comparisons."""

    def __init__(self, parent: QWidget, shared: Shared, offered: Contents) -> None:
        super().__init__(parent)
        self.setWindowTitle("Report")
        self._offered = offered
        given = {each.id for each in offered.comparisons}
        self._comparisons = [*offered.comparisons, *(c for c in reversed(shared.runs.comparisons) if c.id not in given)]
        self.parts = QListWidget()
        self.parts.setAccessibleName("What the report includes")
        self.parts.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._runs = self._offer(counted(len(offered.runs), "logged run"), True) if offered.runs else None
        self._studies = [self._offer(f"Study: {study.title}", True) for study in offered.studies]
        self._lessons = [self._offer(f"Lesson: {taught.lesson.title}", True) for taught in offered.lessons]
        self._labs = [self._offer(f"Network: {SCENARIOS[lab.plan.scenario]}", True) for lab in offered.labs]
        self._compared = [self._offer(each.caption, each.id in given) for each in self._comparisons]
        self.brute_force = QCheckBox("Add the brute-force table")
        self.brute_force.setChecked(bool(offered.estimates))
        self.opening = QCheckBox("Open it when it is saved")
        self.opening.setChecked(shared.preferences.get(_OPENING) != "no")
        self.title = QLineEdit(placeholderText="Optional")
        self.author = QLineEdit(shared.preferences.get(_AUTHOR))
        self.course = QLineEdit(shared.preferences.get(_COURSE))
        self.notes = QPlainTextEdit(tabChangesFocus=True)
        self.notes.setFixedHeight(84)
        form = QFormLayout()
        form.addRow("&Title", self.title)
        form.addRow("Your &name", self.author)
        form.addRow("&Course", self.course)
        form.addRow("N&otes", self.notes)
        self.save = button("Save…", self.accept, "primary")
        self.save.setDefault(True)
        self.save.setToolTip(tip(f"Save it {_FORMATS}"))
        buttons = row(self.opening, STRETCH, button("Cancel", self.reject), self.save)
        self.setLayout(column(Text("Include"), self.parts, self.brute_force, form, buttons, margin=MARGIN))
        self.resize(560, 500)
        self.parts.itemChanged.connect(self._allow_saving)
        self.brute_force.toggled.connect(self._allow_saving)
        self._allow_saving()

    def contents(self) -> Contents:
        """Without the estimates."""
        offered = self._offered
        return Contents(
            title=self.title.text(),
            comparisons=[each for each, item in zip(self._comparisons, self._compared, strict=True) if _ticked(item)],
            runs=offered.runs if self._runs is not None and _ticked(self._runs) else (),
            studies=[each for each, item in zip(offered.studies, self._studies, strict=True) if _ticked(item)],
            author=self.author.text(),
            course=self.course.text(),
            notes=self.notes.toPlainText(),
            within=offered.within,
            labs=[each for each, item in zip(offered.labs, self._labs, strict=True) if _ticked(item)],
            lessons=[each for each, item in zip(offered.lessons, self._lessons, strict=True) if _ticked(item)],
        )

    def _offer(self, text: str, ticked: bool) -> QListWidgetItem:
        item = QListWidgetItem(readable(text), self.parts)
        item.setCheckState(Qt.CheckState.Checked if ticked else Qt.CheckState.Unchecked)
        return item

    def _allow_saving(self) -> None:
        self.save.setEnabled(self.brute_force.isChecked() or not self.contents().empty)


def _ticked(item: QListWidgetItem) -> bool:
    return item.checkState() == Qt.CheckState.Checked


class ReportButton(QPushButton):
    """Asks what to put beside what the page *offers*, and writes the report off the GUI thread."""

    said = Signal(str, str)  # text, and its role

    def __init__(self, shared: Shared, offers: Callable[[], Contents]) -> None:
        super().__init__("Report…", autoDefault=True)
        self._shared, self._offers = shared, offers
        self._title = self._notes = ""  # as last typed, for another format or a correction
        self.clicked.connect(self._ask)
        self.allow()

    def allow(self, obstacle: str = "") -> None:
        """With an *obstacle* it is disabled, and says why."""
        self.setEnabled(not obstacle)
        self.setToolTip(tip(obstacle or f"Save a report {_FORMATS}"))

    def _ask(self) -> None:
        offered, preferences = self._offers(), self._shared.preferences
        dialog = ReportDialog(self.window(), self._shared, offered)
        dialog.title.setText(self._title)
        dialog.notes.setPlainText(self._notes)
        path = None
        # Backing out of the choice of file returns to the dialog, so that typed notes are not lost.
        while path is None and dialog.exec():
            path = ask_where_to_save(self.window(), "Save the report", "report", KINDS)
        contents, brute_force, opening = dialog.contents(), dialog.brute_force.isChecked(), dialog.opening.isChecked()
        dialog.deleteLater()
        self._title, self._notes = contents.title, contents.notes
        if path is None:
            return
        preferences.set(_AUTHOR, contents.author)
        preferences.set(_COURSE, contents.course)
        preferences.set(_OPENING, "yes" if opening else "no")
        preferences.save()
        estimates = (offered.estimates or usual_estimates()) if brute_force else ()
        self._write(path, replace(contents, estimates=estimates), opening)

    def _write(self, path: Path, contents: Contents, opening: bool) -> None:
        name = readable(path.name)

        def work(progress: Progress) -> Iterator[None]:
            with in_turn(progress), matplotlib_lock:
                write_report(path, contents)
            yield None

        def finish(failure: Error | None) -> None:
            task.deleteLater()
            if failure:
                self.said.emit(in_words(failure, with_subject=True), "error")
                return
            self.said.emit(f"Saved {name} in the folder {folder_of(path)}.", "success")
            if opening:
                open_file(path)

        task = Task(self, vital=True)
        task.finished.connect(finish)
        self.said.emit(f"Writing {name}…", "muted")
        task.start(work)
