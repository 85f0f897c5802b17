"""The command's peak of resident memory, as the kernel counts it and GNU time reports it."""

from pathlib import Path

from benchmarks.commands import GIB, KEY, MIB, PROGRAM, call, random_file, scratch_folder
from benchmarks.report import Report
from ciphergauge.ciphers.catalogue import CIPHERS

LIMIT = 64 * MIB


def peak_of(folder: Path, *arguments: object) -> int:
    record = folder / "peak"
    call("/usr/bin/time", "-f", "%M", "-o", record, PROGRAM, *arguments, *KEY)
    return 1024 * int(record.read_text())


def run(report: Report) -> None:
    report.table("Peak RAM of the whole command, 1 GiB, with --key-hex", "Cipher", "Encrypt", "Decrypt", "Target")
    with scratch_folder() as folder:
        plain, sealed = random_file(folder / "plain", GIB), folder / "sealed"
        for cipher in CIPHERS:
            peaks = [
                peak_of(folder, "encrypt", plain, "-c", cipher.name, "-o", sealed),
                peak_of(folder, "decrypt", sealed, "-o", folder / "opened", "--overwrite"),
            ]
            sealed.unlink()
            verdict = report.verdict(f"< {LIMIT // MIB} MiB", max(peaks) < LIMIT)
            report.row(cipher.title, *(f"{peak / MIB:.1f} MiB" for peak in peaks), verdict)
