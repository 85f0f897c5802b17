import shlex
from dataclasses import replace
from pathlib import Path

import pytest

from ciphergauge.history.log import Log
from tests.comparisons import make_comparison
from tests.reports.reading import cells_of, records_of, text_of


@pytest.fixture
def saved():
    with Log(print) as log:
        for day, id in enumerate(("aa11", "aa22", "bb33"), 1):
            comparison = make_comparison(("aes",), runs=2)
            log.record_comparison(replace(comparison, id=id, started_at=f"2025-03-0{day}T09:00:00.000+00:00"))


@pytest.mark.parametrize(
    ("options", "ids"),
    [
        ((), ["bb33"]),
        (("--brute-force",), ["bb33"]),
        (("--latest", 2), ["aa22", "bb33"]),
        (("--latest", 9), ["aa11", "aa22", "bb33"]),
        (("--comparison", "B", "--comparison", "aa1"), ["bb33", "aa11"]),
    ],
)
def test_comparisons_are_chosen_by_id_or_by_age(cli, saved, options, ids):
    assert cli("report", "r.csv", *options).status == 0
    assert [each["comparison"] for each in records_of(Path("r.csv"))] == [id for id in ids for _ in range(4)]


@pytest.mark.parametrize("arguments", [("r.csv", "--comparison", start) for start in ("aa", "c", "")] + [("r.doc",)])
def test_an_unclear_id_or_extension_is_a_usage_error(cli, saved, arguments):
    assert cli("report", *arguments).status == 2
    assert not Path(arguments[0]).exists()


def test_with_nothing_saved_only_the_brute_force_table_can_be_reported(cli):
    assert cli("report", "r.xlsx").status == 1
    assert cli("report", "r.xlsx", "--runs").status == 1
    assert cli("report", "r.xlsx", "--brute-force", "--author", "A Student", "--course", "Security").status == 0
    assert "A Student · Security" in text_of(Path("r.xlsx"))


def test_the_commands_in_a_report_can_be_run(cli):
    key = "00" * 32
    assert cli("encrypt", "a.txt", "-c", "twofish", "--encoding", "hex", "--key-hex", key).status == 0
    assert cli("verify", "a.txt.encrypted", "--key-hex", key).status == 0
    assert cli("report", "r.xlsx", "--runs", "--brute-force").status == 0
    Path("a.txt.encrypted").unlink()
    commands = [cell.value for cell in cells_of(Path("r.xlsx")) if str(cell.value).startswith("ciphergauge ")]
    assert [cli(*shlex.split(command.replace("KEY", key))[1:]).status for command in commands] == [0, 0, 0]
