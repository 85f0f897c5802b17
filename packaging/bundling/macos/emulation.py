"""The C core's known answers on aarch64, under qemu. It is the bundle's source, but built by GCC for Linux."""

import hashlib
import json
import subprocess
from pathlib import Path

from bundling.commands import apt_install, call, say
from bundling.release import PACKAGING, ROOT
from bundling.smoke import expect
from bundling.sources import CORE_FLAGS, NATIVE

_CIPHERS = {"twofish", "blowfish", "seal"}
_SEARCHES = {"aes", "twofish", "blowfish", "des"}
_UNKNOWN_BITS = 11
_LONG_MESSAGE = hashlib.shake_128(b"CipherGauge").digest(4096 + 1024 + 48)  # as in ciphers/selftest.py


def _ask(driver: Path, *words: object) -> str:
    line = " ".join(str(word) or "-" for word in words)
    done = subprocess.run(["qemu-aarch64-static", driver], input=line, stdout=subprocess.PIPE, text=True, check=True)
    return done.stdout.strip()


def _check_cipher(driver: Path, answer: dict[str, str]) -> None:
    case = [answer[name] for name in ("cipher", "mode", "key", "iv")]
    plaintext = answer.get("plaintext", _LONG_MESSAGE.hex())
    ciphertext = _ask(driver, "encrypt", *case, plaintext)
    digest = hashlib.sha256(bytes.fromhex(ciphertext)).hexdigest()
    expect(ciphertext == answer.get("ciphertext") or digest == answer.get("ciphertext_sha256"), f"{case} encrypts")
    expect(_ask(driver, "decrypt", *case, ciphertext) == plaintext, f"{case} decrypts")


def _check_search(driver: Path, answer: dict[str, str]) -> None:
    cipher, key = answer["cipher"], bytes.fromhex(answer["key"])
    tail = key[-2] >> 1 << 7 | key[-1] >> 1 if cipher == "des" else int.from_bytes(key[-2:])  # DES has parity bits
    wrong_key = key[:-1] + bytes([key[-1] ^ 255])
    place = _ask(driver, "search", cipher, _UNKNOWN_BITS, wrong_key.hex(), answer["plaintext"], answer["ciphertext"])
    expect(int(place) == tail % 2**_UNKNOWN_BITS, f"the search finds the {cipher} key {key.hex()}")


def check_core(scratch: Path) -> None:
    apt_install("gcc-aarch64-linux-gnu", "libc6-dev-arm64-cross", "qemu-user-static")
    driver = scratch / "core_driver"
    sources = [
        PACKAGING / "macos" / "core_driver.c",
        *(c for c in NATIVE.glob("*.c") if not c.name.startswith("module")),
    ]
    # Apple's char is signed, unlike that of Linux on the same processor.
    call("aarch64-linux-gnu-gcc", *CORE_FLAGS, "-fsigned-char", "-static", "-I", NATIVE, *sources, "-o", driver)
    answers = json.loads((ROOT / "resources" / "known_answers.json").read_text(encoding="utf-8"))
    of_ciphers = [answer for answer in answers if answer["cipher"] in _CIPHERS]
    of_searches = [answer for answer in answers if answer["cipher"] in _SEARCHES and "ciphertext" in answer]
    expect({answer["cipher"] for answer in of_ciphers} == _CIPHERS, "each cipher has a known answer")
    expect({answer["cipher"] for answer in of_searches} == _SEARCHES, "each search has a known answer")
    for answer in of_ciphers:
        _check_cipher(driver, answer)
    for answer in of_searches:
        _check_search(driver, answer)
    say(f"on aarch64 the C core gave {len(of_ciphers)} known answers both ways, and found {len(of_searches)} keys")
