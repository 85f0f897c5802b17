"""The files in released/ were written by earlier code, and must open for ever. Add to them; never change one."""

import shutil
from pathlib import Path

from ciphergauge.history.importing import read_results
from ciphergauge.history.intake import import_results
from tests.runs import make_run

RELEASED = Path(__file__).with_name("released")
RUNS = [
    ("encrypt", "ok", "photo.jpg", "aes", 256, "argon2id", 439_670),
    ("decrypt", "ok", "photo.jpg.encrypted", "aes", 256, "argon2id", 439_526),
    ("encrypt", "ok", "=1+1 café, 2.txt", "twofish", 128, "raw", 1392),
    ("encrypt", "ok", "photo.jpg", "blowfish", 256, "sha256", 439_670),
    ("verify", "wrong-key", "photo.jpg.encrypted", "aes", 256, "argon2id", 0),
    ("decrypt", "damaged", "photo.jpg", None, None, None, 0),
]


def facts(runs):
    return [(r.operation, r.outcome, r.input, r.cipher, r.bits, r.key_method, r.output_bytes) for r in runs]


def test_the_first_log_opens_and_takes_new_runs(log, home, notices):
    shutil.copyfile(RELEASED / "history_1.sqlite3", home / "history.sqlite3")
    assert facts(log.runs()) == RUNS
    assert log.runs()[0].seconds == 0.7713277220000236
    log.record(make_run())
    assert (len(log.runs()), notices) == (7, [])


def test_the_first_results_csv_opens():
    runs = read_results(RELEASED / "results_1.csv").runs
    assert facts(runs) == RUNS
    assert (runs[0].seconds, runs[0].machine, runs[0].label) == (0.7713277220000236, "lab-1", "Group A")


def test_the_first_log_knows_its_own_export(log, home):
    shutil.copyfile(RELEASED / "history_1.sqlite3", home / "history.sqlite3")
    assert "nothing new; 6 runs already" in str(import_results(log, RELEASED / "results_1.csv"))


def check_second_comparison(comparison):
    assert comparison.titles == ["AES-256 GCM", "Twofish-256 CTR"]
    assert (comparison.machine, comparison.runs, comparison.inputs[0].size) == ("lab-1", 3, 10**6)
    assert [round(each.median_seconds, 3) for each in comparison.series] == [0.001, 0.002] * 2
    assert comparison.series[0].added_ram == (524_288, 786_432)


def test_the_first_log_takes_comparisons(log, home):
    shutil.copyfile(RELEASED / "history_1.sqlite3", home / "history.sqlite3")
    assert import_results(log, RELEASED / "results_2.csv").added == (0, 1)
    check_second_comparison(*log.comparisons())


def test_the_second_log_opens_and_knows_its_own_export(log, home):
    shutil.copyfile(RELEASED / "history_2.sqlite3", home / "history.sqlite3")
    assert facts(log.runs()) == RUNS
    check_second_comparison(*log.comparisons())
    said = str(import_results(log, RELEASED / "results_2.csv"))
    assert said == "results_2.csv: nothing new; 6 runs and 1 comparison already in the history."
