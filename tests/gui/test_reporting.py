import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QWidget

from ciphergauge.gui.pages.page import Shared
from ciphergauge.gui.preferences import Preferences
from ciphergauge.gui.reporting import ReportButton, ReportDialog
from ciphergauge.gui.runs import Runs
from ciphergauge.reports.contents import Contents
from tests.comparisons import make_comparison
from tests.reports.reading import text_of


@pytest.fixture
def page(qtbot):
    page = QWidget()
    qtbot.addWidget(page)
    page.shared = Shared(None, Preferences(), Runs(page))
    page.shared.runs.comparisons = [make_comparison(title=title) for title in ("Oldest", "Middle", "Newest")]
    return page


def ask(qtbot, monkeypatch, page, fill, names):
    """Fills in the dialog, gives *names* in turn when asked where to save, and returns the last thing said."""
    names, said = iter(names), []
    monkeypatch.setattr(ReportDialog, "exec", lambda dialog: fill(dialog) or 1)
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(next(names)), ""))
    button = ReportButton(page.shared, lambda: Contents(comparisons=page.shared.runs.comparisons[1:2]))
    button.setParent(page)
    button.said.connect(lambda *words: said.append(words))
    button.click()
    qtbot.waitUntil(lambda: len(said) == 2, timeout=60_000)
    return said[-1]


def test_a_lab_report_holds_what_was_ticked_and_the_name_is_remembered(qtbot, monkeypatch, page, tmp_path, opened):
    def fill(dialog):
        dialog.parts.findItems("Oldest", Qt.MatchFlag.MatchContains)[0].setCheckState(Qt.CheckState.Checked)
        dialog.brute_force.setChecked(True)
        dialog.author.setText("A Student")
        dialog.notes.setPlainText("<b>Mine</b>")

    path = tmp_path / "lab.xlsx"
    assert ask(qtbot, monkeypatch, page, fill, ["", path]) == (
        f"Saved lab.xlsx in the folder {tmp_path.name}.",
        "success",
    )
    assert opened == [path]
    text = text_of(path)
    assert all(each in text for each in ("Oldest", "Middle", "Brute force", "A Student", "<b>Mine</b>"))
    assert "Newest" not in text
    again = ReportDialog(page, page.shared._replace(preferences=Preferences()), Contents())
    assert (again.author.text(), again.notes.toPlainText()) == ("A Student", "")


def test_the_title_and_notes_are_there_for_the_next_report(monkeypatch, page):
    def look_and_type(dialog):
        seen.append((dialog.title.text(), dialog.notes.toPlainText()))
        dialog.title.setText("Lab 3")
        dialog.notes.setPlainText("One.\nTwo.")

    seen, button = [], ReportButton(page.shared, Contents)
    button.setParent(page)
    monkeypatch.setattr(ReportDialog, "exec", look_and_type)
    button.click()
    button.click()
    assert seen == [("", ""), ("Lab 3", "One.\nTwo.")]


def test_a_report_that_cannot_be_saved_says_so(qtbot, monkeypatch, page, tmp_path):
    assert ask(qtbot, monkeypatch, page, lambda _: None, [tmp_path / "missing" / "lab.csv"])[1] == "error"


def test_a_report_is_not_opened_for_one_who_has_said_no(qtbot, monkeypatch, page, tmp_path, opened):
    ask(qtbot, monkeypatch, page, lambda dialog: dialog.opening.setChecked(False), [tmp_path / "a.csv"])
    ask(qtbot, monkeypatch, page, lambda _: None, [tmp_path / "b.csv"])
    assert (tmp_path / "b.csv").exists()
    assert opened == []


def test_an_empty_report_cannot_be_saved(page):
    dialog = ReportDialog(page, page.shared, Contents())
    assert not dialog.save.isEnabled()
    dialog.parts.item(0).setCheckState(Qt.CheckState.Checked)
    assert dialog.save.isEnabled()
