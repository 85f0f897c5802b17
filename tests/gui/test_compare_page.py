import time

import pytest

from ciphergauge.experiments.rounds import run_comparison
from ciphergauge.gui.pages.compare.editor import Editor
from ciphergauge.gui.reporting import ReportDialog
from ciphergauge.history.log import Log
from tests.comparisons import make_comparison
from tests.gui.driver import cells


def saved():
    with Log(pytest.fail) as log:
        return log.comparisons()


def test_the_empty_page_compares_a_sample_and_the_result_opens_again_later(open_window):
    user = open_window()
    user.click("Compare")
    user.click("Compare the three ciphers on a sample")
    rows = cells(user.window.compare.results.table)
    assert sorted(row["Candidate"] for row in rows[:3]) == ["AES-256 GCM", "Blowfish-256 CTR", "Twofish-256 CTR"]
    assert all("±" in row["Time"] and row["Size"] == "+144 B" for row in rows)
    assert "Not timed" in user.words()
    assert user.chart("to encrypt").picture.spots
    user.window.close()

    later = open_window()
    later.click("Compare")
    menu = later.window.compare.saved
    menu.setCurrentIndex(1)
    menu.activated.emit(1)
    assert cells(later.window.compare.results.table) == rows


def test_results_fill_in_without_a_verdict_and_cancel_saves_nothing(user, monkeypatch):
    def only_the_first_round(design, progress):
        yield next(iter(run_comparison(design, progress)))
        while True:
            progress.check()
            time.sleep(0.01)

    monkeypatch.setattr("ciphergauge.gui.pages.compare.page.run_comparison", only_the_first_round)
    user.click("Compare")
    user.click("File sizes", settle=False)
    user.wait_until(lambda: cells(user.window.compare.results.table))
    assert "The verdict needs them all" in user.words()
    user.click("Cancel")
    assert saved() == []
    assert not user.window.compare.report_button.isEnabled()


def test_a_file_just_encrypted_is_handed_to_the_page_and_a_drop_there_stays_there(user, thesis):
    user.encrypt(thesis)
    user.click("Compare all three on this file")
    assert user.window.page is user.window.compare
    assert [each.inputs[0].name for each in saved()] == ["thesis.pdf"]
    user.click("Back to the samples")
    user.click("Three ciphers")
    assert saved()[-1].inputs[0].name == "clip.mp4"
    (empty := thesis.with_name("empty")).touch()
    user.drop(empty)
    assert "empty: is empty" in user.words()


def test_candidates_are_chosen_by_every_setting(user):
    user.click("Compare")
    user.click("Custom…")
    editor = user.window.findChild(Editor)
    for _ in range(3):
        user.click("Remove candidate")
    user.click("Remove input")
    editor.size_field.setText("8kB")
    user.click("Add size")
    choices = {
        "cipher": "twofish",
        "bits": "128",
        "mode": "cbc",
        "mac": "hmac-sha256",
        "kernel": "portable",
        "encoding": "hex",
    }
    for menu, value in choices.items():
        getattr(editor.menus, menu).choose(value)
    user.click("Add candidate")
    editor.runs.setValue(2)
    user.click("Run it")
    (comparison,) = saved()
    assert comparison.candidates[0].spec.startswith("twofish-128-cbc@native,mac=hmac-sha256,encoding=hex")
    assert (comparison.inputs[0].size, comparison.runs) == (8000, 2)


def test_the_lab_report_is_three_ciphers_at_three_sizes_on_five_kinds_with_the_brute_force_table(user, monkeypatch):
    designs, offered = [], []

    def run(design, progress):
        designs.append(design)
        yield make_comparison(title=design.title)

    monkeypatch.setattr("ciphergauge.gui.pages.compare.page.run_comparison", run)
    monkeypatch.setattr(ReportDialog, "exec", lambda dialog: offered.append(dialog.brute_force.isChecked()))
    for text in ("Compare", "Lab report", "Report…", "Modes", "Report…"):
        user.click(text)
    lab = designs[0]
    assert {(each.cipher, each.bits) for each in lab.candidates} == {
        (cipher, bits) for cipher in ("aes", "twofish", "blowfish") for bits in (128, 192, 256)
    }
    assert {each.input.kind for each in lab.materials} == {"document", "PDF", "image", "audio", "video"}
    assert (lab.runs, offered) == (10, [True, False])


def test_a_dropped_folder_stands_for_its_files_that_can_be_timed(user, thesis):
    thesis.with_name("empty").touch()
    thesis.with_name(".DS_Store").write_text("hidden")
    user.click("Compare")
    user.drop(thesis.parent)
    assert [each.name for each in saved()[0].inputs] == ["thesis.pdf"]
    for number in range(50):
        thesis.with_name(f"{number}.txt").write_text("x")
    user.drop(thesis.parent)
    assert "more files than the limit of 50" in user.words()
