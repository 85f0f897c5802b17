"""The command's peak of resident memory, as the kernel counts it and GNU time reports it."""

import os
import shutil
from pathlib import Path

from benchmarks.commands import GIB, KEY, MIB, PROGRAM, call, scratch_folder
from benchmarks.report import Report
from ciphergauge.ciphers.catalogue import MAIN_CIPHERS
from ciphergauge.measure.machine import MAX_DEFAULT_THREADS

LIMIT = 48 * MIB
SIZES = (GIB, 10 * GIB)


def peak_of(folder: Path, *arguments: object) -> int:
    record = folder / "peak"
    call("/usr/bin/time", "-f", "%M", "-o", record, PROGRAM, *arguments, *KEY, "--threads", MAX_DEFAULT_THREADS)
    return 1024 * int(record.read_text())


def run(report: Report) -> None:
    titles = [f"{operation} {size // GIB} GiB" for size in SIZES for operation in ("Encrypt", "Decrypt")]
    report.table(
        f"Peak RAM of the whole command, --key-hex, {MAX_DEFAULT_THREADS} threads", "Cipher", *titles, "Target"
    )
    with scratch_folder(in_memory=False) as folder:
        plain, sealed = folder / "plain", folder / "sealed"
        plain.touch()
        if shutil.disk_usage(folder).free < 2.1 * max(SIZES):
            raise SystemExit(f"{folder} has too little room")
        for cipher in MAIN_CIPHERS:
            peaks = []
            for size in SIZES:
                os.truncate(plain, size)
                peaks.append(peak_of(folder, "encrypt", plain, "-c", cipher.name, "-o", sealed))
                peaks.append(peak_of(folder, "decrypt", sealed, "-o", plain, "--overwrite"))
                os.truncate(plain, 0)
                sealed.unlink()
            verdict = report.verdict(
                f"< {LIMIT // MIB} MiB, and within 1 MiB", max(peaks) < min(LIMIT, min(peaks) + MIB)
            )
            report.row(cipher.title, *(f"{peak / MIB:.1f} MiB" for peak in peaks), verdict)
