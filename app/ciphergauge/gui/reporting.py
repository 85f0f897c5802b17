"""The dialog that puts a report together, for any page."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QCheckBox,
    QDialog,
    QFormLayout,
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QPlainTextEdit,
    QWidget,
)

from ciphergauge.errors import Error
from ciphergauge.experiments.comparison import Comparison
from ciphergauge.gui.pages.page import Shared
from ciphergauge.gui.task import Task, in_turn, matplotlib_lock
from ciphergauge.gui.widgets.basics import STRETCH, Text, button, column, in_words, row
from ciphergauge.gui.widgets.dialogs import ask_where_to_save
from ciphergauge.netlab.plan import SCENARIOS
from ciphergauge.progress import Progress
from ciphergauge.reports.contents import Contents, usual_estimates
from ciphergauge.reports.document import local_time
from ciphergauge.reports.writing import KINDS, write_report
from ciphergauge.text import counted, readable

_AUTHOR, _COURSE = "report.author", "report.course"
_WAIT_FOR_A_RUN = 3.0  # seconds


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
        self._compared = [self._offer(_describe(each), each.id in given) for each in self._comparisons]
        self.brute_force = QCheckBox("Add the brute-force table")
        self.brute_force.setChecked(bool(offered.estimates))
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
        buttons = row(Text("As PDF, HTML, XLSX or CSV.", "muted"), STRETCH, button("Cancel", self.reject), self.save)
        self.setLayout(column(Text("Include"), self.parts, self.brute_force, form, buttons, margin=16))
        self.resize(560, 500)
        self.parts.itemChanged.connect(self._allow_saving)
        self.brute_force.toggled.connect(self._allow_saving)
        self._allow_saving()

    def contents(self) -> Contents:
        """Without the estimates, which may take a measurement."""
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


def _describe(comparison: Comparison) -> str:
    inputs = comparison.inputs[0].name if len(comparison.inputs) == 1 else counted(len(comparison.inputs), "input")
    return " · ".join(filter(None, (local_time(comparison.started_at), comparison.label, comparison.title, inputs)))


def ask_for_report(parent: QWidget, shared: Shared, said: Callable[[str, str], None], offered: Contents) -> None:
    dialog = ReportDialog(parent, shared, offered)
    path = None
    # Backing out of the choice of file returns to the dialog, so that typed notes are not lost.
    while path is None and dialog.exec():
        path = ask_where_to_save(parent, "Save the report", "report", KINDS)
    contents, brute_force = dialog.contents(), dialog.brute_force.isChecked()
    dialog.deleteLater()
    if path is None:
        return
    shared.preferences.set(_AUTHOR, contents.author)
    shared.preferences.set(_COURSE, contents.course)
    shared.preferences.save()
    name = readable(path.name)

    def work(progress: Progress) -> Iterator[None]:
        with in_turn(progress, _WAIT_FOR_A_RUN), matplotlib_lock:
            write_report(
                path, replace(contents, estimates=(offered.estimates or usual_estimates()) if brute_force else ())
            )
        yield None

    def finish(failure: Error | None) -> None:
        said(*((in_words(failure, with_subject=True), "error") if failure else (f"Saved {name}.", "success")))
        task.deleteLater()

    task = Task(parent)
    task.finished.connect(finish)
    said(f"Writing {name}…", "muted")
    task.start(work)
