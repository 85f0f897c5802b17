import os
import shlex
import statistics
from pathlib import Path

import pytest


def test_json_has_every_result_and_pair_and_the_same_spec_may_be_given_twice(cli):
    found = cli("compare", "a.txt", "--size", "2kB", "-c", "AES-128", "-c", "aes-128", "--runs", 3, "--json").json()
    assert [(each["input"], each["operation"]) for each in found["results"][::2]] == [
        (name, operation) for name in ("a.txt", "2 kB of random data") for operation in ("encrypt", "decrypt")
    ]
    for result in found["results"]:
        assert (result["cipher"], result["bits"], result["mode"], result["engine"]) == (
            "aes",
            128,
            "gcm",
            "cryptography",
        )
        assert len(result["samples"]) == 3 and result["median_seconds"] == statistics.median(result["samples"])
    assert [(each["a"], each["b"]) for each in found["verdicts"]] == [(0, 1), (2, 3), (4, 5), (6, 7)]
    assert all(each["low"] <= each["ratio"] <= each["high"] for each in found["verdicts"])
    assert os.listdir() == ["a.txt"]


def test_a_comparison_is_saved_opens_again_and_its_command_repeats_it(cli):
    first = cli("speed", "-c", "twofish-cbc,kernel=portable", "--size", "4KiB", "--runs", 2, "--json").json()
    assert first["results"][0]["mb_per_second"] == pytest.approx(4096 / first["results"][0]["median_seconds"] / 1e6)
    assert cli("compare", "--open", first["id"][:8], "--json").json() == first
    again = cli(*shlex.split(first["command"])[1:], "--json").json()
    assert [each["spec"] for each in again["results"]] == ["twofish-256-cbc@native,kernel=portable"] * 2


def test_the_text_says_what_is_timed_and_a_chart_and_a_report_are_written(cli):
    outcome = cli("speed", "--size", 4096, "--runs", 2, "--chart", "c.png", "--report", "r.html")
    assert outcome.status == 0 and "Not timed" in " ".join(outcome.out.split())
    assert Path("c.png").read_bytes().startswith(b"\x89PNG")
    assert "Twofish-256" in Path("r.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("compare -c aes--", "not a candidate"),
        ("compare -c aes,colour=red", "no option 'colour'"),
        ("compare -c twofish-gcm", "no mode 'gcm'"),
        ("compare -c aes,mac=gmac", "takes no MAC"),
        ("compare -c twofish,kernel=quantum", "no kernel"),
        ("compare --runs 1", "from 2"),
        ("compare --runs 1001", "limit of 1,000"),
        ("compare --size lots", "not a size"),
        ("compare --size 5GB", "limit of 4 GiB"),
        ("compare --report r.doc", ".doc"),
        ("compare --open feed", "no saved comparison has"),
        ("speed -c aes,encoding=hex", "no MAC, encoding or key method"),
        ("speed -c aes-cbc --size 17", "whole blocks"),
    ],
)
def test_a_request_that_cannot_be_met_is_refused_before_any_work(cli, arguments, cause):
    assert cause in cli(*arguments.split()).refusal(2)


def test_the_command_of_a_comparison_on_a_sample_runs_from_any_folder(cli):
    first = cli("compare", "-c", "aes", "--runs", 2, "--json").json()
    assert cli(*shlex.split(first["command"])[1:], "--json").json()["results"][0]["input"] == "clip.mp4"
