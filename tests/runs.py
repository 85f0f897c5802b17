"""Runs with round figures, for tests of what stores and shows them."""

import itertools

from ciphergauge.measure.run import Run

_NUMBERS = itertools.count(1)


def make_run(**fields) -> Run:
    """A 1 MB encryption with its own id. Key derivation apart, it takes 50 ms, 40 ms of CPU and 2 MB, at 100 MB/s."""
    payload = fields.get("payload_bytes", 1_000_000)
    usual = {
        "id": f"00000000-00000000-00000000-{next(_NUMBERS):08x}",
        "started_at": "2025-03-14T09:26:53.000+00:00",
        "machine": "lab-1",
        "operation": "encrypt",
        "outcome": "ok",
        "input": "thesis.pdf",
        "output": "thesis.pdf.encrypted",
        "input_bytes": payload,
        "output_bytes": payload + 144,
        "cipher": "aes",
        "bits": 256,
        "mode": "gcm",
        "key_method": "argon2id",
        "engine": "cryptography",
        "kernel": "openssl",
        "threads": 2,
        "seconds": 0.25,
        "key_seconds": 0.2,
        "cipher_seconds": 0.01,
        "cpu_seconds": 0.34,
        "key_cpu_seconds": 0.3,
        "cpu_percent": 136.0,
        "machine_cpu_percent": 34.0,
        "peak_ram_bytes": 100_000_000,
        "added_ram_bytes": 67_000_000,
        "key_added_ram_bytes": 67_000_000,
        "file_added_ram_bytes": 2_000_000,
        "payload_bytes": payload,
        "header_bytes": 128,
        "tag_bytes": 16,
        "processor": "x86_64",
        "cores": 4,
        "version": "0.1.0",
    }
    return Run(**usual | fields)
