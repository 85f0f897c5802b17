"""Slips of the hand that would cost data or a secret."""

import os
from pathlib import Path

from tests.cli.inputs import KEY


def test_standard_input_cannot_be_the_password_file_and_the_data(process):
    outcome = process("encrypt", "-", "--password-file", "/dev/stdin", "-o", "out", stdin=b"pw\n" + bytes(100_000))
    assert "both the password and the data" in outcome.refusal(2)
    assert os.listdir() == ["a.txt"]


def test_json_is_not_mixed_into_output_that_names_standard_output(process):
    assert "--json" in process("encrypt", "a.txt", *KEY, "-o", "/dev/stdout", "--json").refusal(2)


def test_the_password_file_is_never_overwritten(cli):
    Path("pw").write_text("secret")
    cli("encrypt", "a.txt", "--password-file", "pw", "--key-method", "sha256", "-o", "pw", "--overwrite").refusal(1)
    assert Path("pw").read_text() == "secret"


def test_a_spaced_key_without_quotes_is_not_taken_for_files(cli):
    line = cli("encrypt", "a.txt", "-c", "blowfish", "--key-hex", "11111111", "22222222").refusal(2)
    assert "2222" not in line
    assert cli("history", "--json").json() == []


def test_an_input_named_like_a_temporary_file_is_not_swept_away(cli):
    leftover = Path(".ciphergauge-0123456789abcdef.tmp")
    leftover.write_text("rescued")
    assert cli("encrypt", "a.txt", leftover, *KEY).status == 0
    assert leftover.read_text() == "rescued"


def test_a_failure_takes_away_the_folders_made_for_it(cli, damaged):
    cli("decrypt", damaged, *KEY, "-d", "new/deep").refusal(4)
    assert not Path("new").exists()
