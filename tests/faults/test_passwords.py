"""One password typed in two ways, and the wrong one."""

from pathlib import Path

import pytest

from tests.cli.inputs import CONTENT, KEY_BYTES
from tests.faults.causes import decrypted, encrypted, files_in

FROM_FILE = ("--password-file", "password")
FROM_VARIABLE = ("--password-env", "PASSWORD")
QUICK = ("--key-method", "sha256")
MODES = [(cipher, mode) for cipher in ("aes", "twofish", "blowfish") for mode in ("ctr", "cbc", "cfb", "ofb", "ecb")]


@pytest.mark.parametrize(
    ("here", "there"),
    [("caf\xe9", "cafe\u0301"), ("\ud55c", "\u1112\u1161\u11ab"), ("🔐 密码 שלום", "🔐 密码 שלום")],
    ids=["accent", "hangul", "scripts"],
)
def test_a_password_opens_however_another_machine_composes_it(cli, monkeypatch, here, there):
    monkeypatch.setenv("PASSWORD", here)
    Path("sealed").write_bytes(encrypted(cli, CONTENT, *QUICK, secret=FROM_VARIABLE))
    Path("password").write_text(there, "utf-8")
    assert decrypted(cli, "sealed", FROM_FILE) == CONTENT


@pytest.mark.parametrize("spelling", ["0x" + KEY_BYTES.hex(), KEY_BYTES.hex(" "), KEY_BYTES.hex(":").upper()])
def test_a_key_opens_however_its_hex_is_written(cli, sealed, spelling):
    assert decrypted(cli, sealed, ("--key-hex", spelling)) == CONTENT


@pytest.mark.parametrize(("typed", "count"), [("x" * 15, "15 bytes"), ("x" * 15 + "é", "17 bytes")])
def test_a_typed_key_of_the_wrong_length_is_refused_with_both_counts(cli, monkeypatch, typed, count):
    monkeypatch.setenv("PASSWORD", typed)
    outcome = cli("encrypt", "a.txt", *FROM_VARIABLE, "--key-method", "raw", "--bits", 128)
    assert count in outcome.refusal(2)
    assert "16" in outcome.refusal(2)
    assert "hash" in outcome.err.lower()
    assert files_in() == {"a.txt": CONTENT}


@pytest.mark.parametrize(("cipher", "mode"), [("aes", "gcm"), *MODES])
def test_a_wrong_password_is_status_3_in_every_cipher_and_mode(cli, monkeypatch, cipher, mode):
    Path("sealed").write_bytes(encrypted(cli, CONTENT, "-c", cipher, "--mode", mode, *QUICK, secret=FROM_VARIABLE))
    monkeypatch.setenv("PASSWORD", "another")
    assert "does not open" in cli("decrypt", "sealed", *FROM_VARIABLE, "--no-log").refusal(3)
    assert sorted(files_in()) == ["a.txt", "sealed"]
