"""A small file, where the time is all Python's start, against the least that any Python program with AES needs."""

import functools
import sys

from benchmarks.commands import KEY, PROGRAM, call, random_file, scratch_folder
from benchmarks.report import Report
from benchmarks.timing import Ratio, interleaved, median_time

ROUNDS = 60
WITHIN = 4.5
BARE = "import cryptography.hazmat.primitives.ciphers.aead"


def run(report: Report) -> None:
    report.table(f"A 1 kB file, whole command, logged, {ROUNDS} rounds", "Time", f"`{BARE}`", "Ratio", "Target")
    with scratch_folder() as folder:
        plain, output = random_file(folder / "plain", 1000), folder / "plain.encrypted"
        contestants = {
            "ours": functools.partial(call, PROGRAM, "encrypt", plain, *KEY),
            "bare": functools.partial(call, sys.executable, "-c", BARE),
        }
        seconds = interleaved(contestants, ROUNDS, lambda: output.unlink(missing_ok=True))
    ratio = Ratio.of(seconds["ours"], seconds["bare"])
    report.row(*map(median_time, seconds.values()), ratio, report.at_most(ratio.median, WITHIN))
