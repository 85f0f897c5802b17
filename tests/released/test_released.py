"""Files that CipherGauge wrote in format version 1. They must open for ever: add to them, and never replace one.

Each is named `cipher_bits_mode_mac_method.encrypted` and holds PLAINTEXT. The secret is PASSWORD or, for the raw
method, the bytes 0, 1, 2 and so on up to the key size.
"""

import hashlib
from pathlib import Path

import pytest

import ciphergauge
from tests.formats.specimens import describe, same, seal, suite_name, unseal
from tests.judges import stranger

PLAINTEXT = b"Encrypted once, readable for ever.\r\n\x00\xff"
PASSWORD = "caf\u00e9 \U0001f511 version 1"
FILES = sorted(Path(__file__).parent.glob("*.encrypted"))

# A file of several chunks is too large to keep, so its SHA-256 stands in for it.
LONG_FILES = {
    ("aes", "gcm", None): "af3931749f2ecbfb25caf34f6d22de14453ec5e270448991c35f19f25f8ae230",
    ("twofish", "cbc", "hmac-sha256"): "fc09e10f754621eefe7a8eb6f4b7621a1be20820e5aa537d7b0c1bbd7ade02f4",
    ("blowfish", "ctr", "gmac"): "9fd8b774db6e05c20da1738a2af051ae654267bb574896ff7a6ec5202f20d80b",
    ("camellia", "cbc", "gmac"): "c4820eb434928562eae4f1a515dcee0ac798d513dba22eaf5f01d66838556414",
    ("des", "ctr", "gmac"): "9b713af164a4cf6ae0ed0079f58a43add8954066d5be2c87e6058747d1e764b4",
    ("3des", "ctr", "gmac"): "0842859b0267650728ce5bc4c15ff3f8cc4dda77d17286901f96f60600d697f6",
    ("seal", "stream", "gmac"): "ac62374fb34348fbd77e292df14f1f02c45c51f7c7abeddca06404cefdac5013",
}

each_file = pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)


def secret_of(path):
    cipher, bits, _, _, method = path.stem.split("_")
    return bytes(range(stranger.Header(cipher, int(bits)).key_bytes)) if method == "raw" else PASSWORD


def test_each_cipher_is_kept_with_each_key_method_and_each_mode_and_mac_once():
    ciphers, _, modes, macs, methods = zip(*(path.stem.split("_") for path in FILES), strict=True)
    assert set(zip(ciphers, methods, strict=True)) == {(c, m) for c in stranger.CIPHERS for m in stranger.METHODS}
    assert set(modes) == set(stranger.MODES)
    assert set(macs) == {mac or "none" for mac in stranger.MACS}


@each_file
def test_a_released_file_still_opens(tmp_path, path):
    secret = secret_of(path)
    kind = "key" if isinstance(secret, bytes) else "password"
    run = ciphergauge.decrypt_file(path, output=tmp_path / "out", **{kind: secret})
    assert (tmp_path / "out").read_bytes() == PLAINTEXT
    assert f"{run.cipher}_{run.bits}_{run.mode}_{run.mac or 'none'}_{run.key_method}" == path.stem


@each_file
def test_a_released_file_opens_from_the_specification_alone(path):
    assert stranger.read(path.read_bytes(), secret_of(path)) == PLAINTEXT


@pytest.mark.parametrize("suite", LONG_FILES, ids=suite_name)
def test_a_file_of_three_chunks_keeps_its_bytes_and_still_opens(suite):
    plaintext = PLAINTEXT * 60_000
    data = seal(describe(suite), plaintext, PASSWORD)
    assert hashlib.sha256(data).hexdigest() == LONG_FILES[suite]
    assert same(unseal(data, PASSWORD), plaintext)
