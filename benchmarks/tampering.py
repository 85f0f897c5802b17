"""Wrong passwords and changed bytes: none may be accepted, reported as the other, or leave a file behind."""

import collections
import os
from collections.abc import Iterable, Iterator
from pathlib import Path

import ciphergauge
from benchmarks.commands import scratch_folder
from benchmarks.report import Report
from ciphergauge.ciphers.catalogue import CIPHERS

PASSWORD = "plum cactus ladder"
WRONG_PASSWORDS = 1000
PLAINTEXT = b"Sixteen bytes..."


def _statuses(path: Path, attempts: Iterable[tuple[bytes, str]]) -> collections.Counter[int]:
    statuses: collections.Counter[int] = collections.Counter()
    for content, password in attempts:
        path.write_bytes(content)
        try:
            os.unlink(ciphergauge.decrypt_file(path, password=password).output or "")
            statuses[0] += 1
        except ciphergauge.Error as error:
            statuses[error.status] += 1
    return statuses


def _every_change(genuine: bytes) -> Iterator[bytes]:
    """Each byte replaced by each other value, and removed; and a byte added at each place."""
    for place in range(len(genuine) + 1):
        before, byte, after = genuine[:place], genuine[place : place + 1], genuine[place + 1 :]
        yield before + b"\0" + byte + after
        if byte:
            yield before + after
            yield from (before + bytes([value]) + after for value in range(256) if value != byte[0])


def run(report: Report) -> None:
    titles = ("Cipher", "Attempts", "Tried", "Accepted", "Misreported", "Files left", "Target")
    report.table("Tampering with a small file, through decrypt_file, with the SHA-256 key method", *titles)
    for cipher in CIPHERS:
        with scratch_folder() as folder:
            plain, path = folder / "plain", folder / "plain.encrypted"
            plain.write_bytes(PLAINTEXT)
            ciphergauge.encrypt_file(plain, password=PASSWORD, cipher=cipher.name, key_method="sha256")
            genuine = path.read_bytes()
            if _statuses(path, [(genuine, PASSWORD)]) != {0: 1}:
                raise SystemExit("the genuine file does not open, so its refusals would show nothing")
            for name, right_status, attempts in (
                ("wrong passwords", 3, ((genuine, f"{PASSWORD}{number}") for number in range(WRONG_PASSWORDS))),
                ("single-byte changes", 4, ((changed, PASSWORD) for changed in _every_change(genuine))),
            ):
                statuses = _statuses(path, attempts)
                misreported = statuses.total() - statuses[0] - statuses[right_status]
                faults = (statuses[0], misreported, len(os.listdir(folder)) - 2)
                report.row(
                    cipher.title, name, f"{statuses.total():,}", *faults, report.verdict("none", not any(faults))
                )
