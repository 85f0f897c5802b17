"""Secrets, contents and folders stay out of what is printed and stored."""

import hashlib
from pathlib import Path

from tests.cli.inputs import CONTENT, KEY, KEY_BYTES, PASSWORD


def test_no_secret_is_printed_or_logged_and_no_folder_is_logged(cli, home, folder):
    typed = ("--password-env", "PASSWORD")
    outcomes = [
        cli("encrypt", folder / "a.txt", *KEY, "-o", "keyed", "--json"),
        cli("encrypt", folder / "a.txt", *typed, "--key-method", "sha256", "-o", "hashed"),
        cli("encrypt", "a.txt", *typed, "--key-method", "raw", "--bits", 256),
        cli("encrypt", "a.txt", "--key-hex", KEY_BYTES.hex() + "z"),
        cli("encrypt", "a.txt", "--password-env", PASSWORD),
        cli("encrypt", "a.txt", f"--password={PASSWORD}"),
        cli("decrypt", "keyed", *typed, "--json"),
        cli("verify", "hashed", *KEY),
        cli("inspect", "keyed", "hashed", "--json"),
        cli("history", "--json", "--export", "runs.csv"),
    ]
    assert [outcome.status for outcome in outcomes] == [0, 0, 2, 2, 2, 2, 3, 3, 0, 0]
    printed = "".join(outcome.out + outcome.err for outcome in outcomes).encode()
    stored = b"".join(path.read_bytes() for path in [*home.iterdir(), Path("runs.csv")])
    assert b"a.txt" in stored
    assert folder.name.encode() not in stored
    for secret in (PASSWORD.encode(), hashlib.sha256(PASSWORD.encode()).digest(), KEY_BYTES, CONTENT[:20]):
        assert secret not in printed + stored
        assert secret.hex().encode() not in printed + stored
