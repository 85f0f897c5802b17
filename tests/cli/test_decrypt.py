"""`decrypt` and `verify`."""

import os
from pathlib import Path

import pytest

from tests.cli.inputs import CONTENT, KEY, RUN_FIELDS, WRONG_KEY

either = pytest.mark.parametrize("command", ["decrypt", "verify"])


@pytest.mark.parametrize(
    ("flags", "output"),
    [
        ("", "a.txt.decrypted"),
        ("--restore-name", "a (2).txt"),
        ("--restore-name -d back", "back/a.txt"),
        ("-o plain --engine pycryptodome-soft --threads 1", "plain"),
    ],
)
def test_the_output_goes_where_the_flags_say(cli, sealed, flags, output):
    assert cli("decrypt", sealed, *flags.split(), *KEY).status == 0
    assert Path(output).read_bytes() == CONTENT


@pytest.mark.parametrize(("command", "output"), [("decrypt", "a.txt.decrypted"), ("verify", None)])
def test_json_names_the_operation_and_all_that_was_written(cli, sealed, command, output):
    (run,) = cli(command, sealed, *KEY, "--json").json()
    assert run.keys() >= RUN_FIELDS
    assert (run["operation"], run["output"], run["input_bytes"], run["outcome"]) == (command, output, 1144, "ok")
    assert set(os.listdir()) == {"a.txt", sealed.name, output} - {None}


@either
@pytest.mark.parametrize(
    ("name", "secret", "status"),
    [
        ("a.txt.encrypted", WRONG_KEY, 3),
        ("a.txt.encrypted", ("--password-env", "PASSWORD"), 3),
        ("damaged.encrypted", KEY, 4),
        ("a.txt", KEY, 4),
        ("gone.encrypted", KEY, 1),
    ],
)
def test_a_failure_has_its_status_names_the_file_and_leaves_nothing(cli, damaged, command, name, secret, status):
    before = set(os.listdir())
    assert cli(command, name, *secret).refusal(status).startswith(f"error: {name}: ")
    assert set(os.listdir()) == before


@either
def test_json_still_lists_a_run_that_failed(cli, sealed, command):
    assert [run["outcome"] for run in cli(command, sealed, *WRONG_KEY, "--json").json(3)] == ["wrong-key"]


def test_a_batch_exits_with_its_one_kind_of_failure_and_otherwise_with_1(cli, sealed, damaged):
    assert cli("verify", sealed, damaged, "a.txt", *KEY).status == 4
    assert cli("verify", sealed, damaged, *WRONG_KEY).status == 3
    assert cli("verify", sealed, "a.txt", *WRONG_KEY).status == 1


@pytest.mark.parametrize(
    ("saved", "status"),
    [
        (b"caf\xc3\xa9 au lait", 0),
        (b"caf\xc3\xa9 au lait\r\n\r\n", 0),
        (b"caf\xc3\xa9 au lait\r", 0),
        (b"\xef\xbb\xbfcafe\xcc\x81 au lait\n", 0),
        ("\ufeffcafé au lait\n".encode("utf-16-be"), 0),
        (b"caf\xc3\xa9 au lait \n", 3),
        (b"caf\xe9 au lait\n", 2),
        ("café au lait\n".encode("utf-16-le"), 2),
        (b"", 2),
    ],
)
def test_a_password_file_opens_however_an_editor_saved_it_or_is_refused(cli, monkeypatch, saved, status):
    monkeypatch.setenv("PASSWORD", "café au lait")
    cli("encrypt", "a.txt", "--key-method", "sha256", "--password-env", "PASSWORD")
    Path("password").write_bytes(saved)
    assert cli("verify", "a.txt.encrypted", "--password-file", "password").status == status
