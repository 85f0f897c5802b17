"""Print the self-test's table: `python -m tools.known_answers > resources/known_answers.json`. Needs Nettle."""

import hashlib
import json

from ciphergauge.ciphers.catalogue import CIPHERS
from ciphergauge.ciphers.selftest import LONG_MESSAGE
from tests.judges import nettle

Row = dict[str, str]

KEY = bytes(range(32))
NONCE_SIZE = 12
# Odd, so that the carry falls inside a kernel's batch, with whole batches on both sides of it.
BLOCKS_BEFORE_CARRY = 131

_FIPS = "FIPS 197"
_FIPS_PLAINTEXT = "00112233445566778899aabbccddeeff"
_TWOFISH = "the Twofish authors"
_YOUNG = "Eric Young"
_YOUNG_KEY = "f0e1d2c3b4a5968778695a4b3c2d1e0f0011223344556677"  # his set has no longer one

# Cipher, source, key, plaintext and ciphertext.
PUBLISHED = (
    ("aes", _FIPS, KEY[:16].hex(), _FIPS_PLAINTEXT, "69c4e0d86a7b0430d8cdb78070b4c55a"),
    ("aes", _FIPS, KEY[:24].hex(), _FIPS_PLAINTEXT, "dda97ca4864cdfe06eaf70a0ec0d7191"),
    ("aes", _FIPS, KEY.hex(), _FIPS_PLAINTEXT, "8ea2b7ca516745bfeafc49904b496089"),
    (
        "twofish",
        _TWOFISH,
        "bca724a54533c6987e14aa827952f921",
        "6b459286f3ffd28d49f15b1581b08e42",
        "5d9d4eeffa9151575524f115815a12e0",
    ),
    (
        "twofish",
        _TWOFISH,
        "fb66522c332fcc4c042abe32fa9e902fdea4f3da75ec7a8e",
        "f0ab73301125fa21ef70be5385fb76b6",
        "e75449212beef9f4a390bd860a640941",
    ),
    (
        "twofish",
        _TWOFISH,
        "248a7f3528b168acfdd1386e3f51e30c2e2158bc3e5fc714c1eeeca0ea696d48",
        "431058f4dbc7f734da4f02f04cc4f459",
        "37fe26ff1cf66175f5ddf4c33b97a205",
    ),
    ("blowfish", _YOUNG, _YOUNG_KEY[:32], "fedcba9876543210", "93142887ee3be15c"),
    ("blowfish", _YOUNG, _YOUNG_KEY, "fedcba9876543210", "05044b62fa52d080"),
)


def published_row(cipher: str, source: str, key: str, plaintext: str, ciphertext: str) -> Row:
    if nettle.encrypt(cipher, "ecb", bytes.fromhex(key), b"", bytes.fromhex(plaintext)).hex() != ciphertext:
        raise SystemExit(f"Nettle disagrees with the {cipher} vector for the key {key}")
    row = {"cipher": cipher, "mode": "ecb", "key": key, "iv": ""}
    return row | {"plaintext": plaintext, "ciphertext": ciphertext, "source": source}


def iv_for(mode: str, block_size: int) -> bytes:
    iv = bytes(range(0xA0, 0xA0 + block_size))
    below_carry = iv[:-8] + (2**64 - BLOCKS_BEFORE_CARRY).to_bytes(8)
    return {"ecb": b"", "gcm": iv[:NONCE_SIZE], "ctr": below_carry}.get(mode, iv)


def long_row(cipher: str, mode: str) -> Row:
    iv = iv_for(mode, nettle.BLOCK_BYTES[cipher])
    if mode == "gcm":
        ciphertext = b"".join(nettle.gcm_encrypt(KEY, iv, LONG_MESSAGE))
    else:
        ciphertext = nettle.encrypt(cipher, mode, KEY, iv, LONG_MESSAGE)
    row = {"cipher": cipher, "mode": mode, "key": KEY.hex(), "iv": iv.hex()}
    return row | {"ciphertext_sha256": hashlib.sha256(ciphertext).hexdigest(), "source": "Nettle"}


def table() -> str:
    rows = [published_row(*vector) for vector in PUBLISHED]
    rows += [long_row(cipher.name, mode.value) for cipher in CIPHERS for mode in cipher.modes]
    return "[\n" + ",\n".join(json.dumps(row) for row in rows) + "\n]"


if __name__ == "__main__":
    if not nettle.available():
        raise SystemExit(nettle.ABSENT)
    print(table())
