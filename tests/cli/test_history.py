"""`history`, and the logging that the other commands do."""

import csv
import json
import os
from pathlib import Path

import pytest

from ciphergauge.history.export import export_runs
from ciphergauge.history.log import Log
from tests.cli.inputs import KEY, RUN_FIELDS, WRONG_KEY
from tests.runs import make_run


@pytest.fixture
def logged():
    with Log(pytest.fail) as log:
        log.add(make_run(input=f"file-{number:02}") for number in range(25))


def test_an_empty_history_says_so(cli):
    assert "No runs yet" in cli("history").out
    assert cli("history", "--json").json() == []


def test_every_run_is_logged_as_it_was_printed_newest_last(cli):
    printed = cli("encrypt", "a.txt", *KEY, "--json").json()
    printed += cli("decrypt", "a.txt.encrypted", *KEY, "--json").json()
    printed += cli("verify", "a.txt.encrypted", *WRONG_KEY, "--json").json(3)
    runs = cli("history", "--json").json()
    assert "does not open" in printed[-1].pop("error")
    assert runs == printed
    assert all(run.keys() >= RUN_FIELDS for run in runs)
    assert "verify: wrong key" in cli("history").out


@pytest.mark.parametrize("command", ["encrypt", "decrypt", "verify"])
def test_no_log_leaves_the_data_folder_untouched(cli, sealed, home, command):
    assert cli(command, sealed, *KEY, "--no-log").status == 0
    assert os.listdir(home) == []


def test_a_log_that_cannot_be_written_is_a_note_and_not_a_failure(cli, monkeypatch):
    monkeypatch.setenv("CIPHERGAUGE_HOME", "a.txt/home")
    outcome = cli("encrypt", "a.txt", *KEY, "--json")
    assert outcome.json()[0]["outcome"] == "ok"
    assert outcome.err.startswith("note: ")
    assert "the log cannot be used" in cli("history").refusal(1)


def test_the_table_shows_the_latest_twenty_unless_all_are_asked_for(cli, logged):
    latest = cli("history").out
    assert latest.count("file-") == 20
    assert "file-24" in latest
    assert cli("history", "--all").out.count("file-") == 25


def test_the_extension_picks_the_exports_format(cli, logged):
    assert cli("history", "--export", "runs.CSV", "--label", "Group A").status == 0
    assert cli("history", "--export", "runs.json").status == 0
    with open("runs.CSV", encoding="utf-8-sig", newline="") as file:
        assert [row["label"] for row in csv.DictReader(file)] == ["Group A"] * 25
    assert [run["label"] for run in json.loads(Path("runs.json").read_text())] == [""] * 25


def test_clearing_comes_after_the_export(cli, logged):
    assert cli("history", "--export", "runs.csv", "--clear", "--json").json() == []
    assert len(cli("history", "--import", "runs.csv", "--json").json()) == 25


def test_nothing_is_cleared_if_the_export_fails(cli, logged):
    assert cli("history", "--export", "a.txt/runs.csv", "--clear").status == 1
    assert len(cli("history", "--json").json()) == 25


def test_import_takes_many_files_and_goes_on_past_a_bad_one(cli):
    for name in ("one", "two"):
        export_runs([make_run(input=name)], Path(f"{name}.csv"))
    outcome = cli("history", "--import", "one.csv", "a.txt", "two.csv", "--json")
    assert [run["input"] for run in outcome.json(1)] == ["one", "two"]
    assert "error: a.txt: is not a results CSV" in outcome.err


def test_a_chart_is_drawn_for_the_chosen_metric(cli, logged):
    assert cli("history", "--chart", "chart.svg", "--metric", "RAM").status == 0
    drawn = Path("chart.svg").read_text(encoding="utf-8")
    assert "RAM, encrypting" in drawn
    assert "Throughput" not in drawn


def test_a_chart_of_nothing_is_refused(cli):
    assert "nothing to chart" in cli("history", "--chart", "chart.png").refusal(1)
    assert os.listdir() == ["a.txt"]
