"""SIGKILL at random moments: nothing partial may be left, and no existing file harmed."""

import contextlib
import filecmp
import operator
import os
import random
import subprocess
import tempfile
import time
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import ciphergauge
from benchmarks.commands import KEY, MIB, PROGRAM, call, random_file, scratch_folder
from benchmarks.report import Report
from ciphergauge.files.temporary import is_temporary

KILLS = 100
SIZE = 256 * MIB
OLD = b"The file that was here before."


class Outcome(NamedTuple):
    """Counts, of one attempt or of many."""

    killed: int = 0  # a command may finish first
    writing: int = 0
    partial: int = 0
    hidden: int = 0
    harmed: int = 0

    def plus(self, other: "Outcome") -> "Outcome":
        return Outcome(*map(operator.add, self, other))


def _is_writing(process: subprocess.Popen[bytes], folder: Path) -> bool:
    with contextlib.suppress(OSError):
        return any(os.readlink(link).startswith(str(folder)) for link in Path(f"/proc/{process.pid}/fd").iterdir())
    return False


def _is_whole(output: Path, operation: str, plain: Path) -> bool:
    if operation == "decrypt":
        return filecmp.cmp(output, plain, shallow=False)
    try:
        run = ciphergauge.decrypt_file(output, key=bytes.fromhex(KEY[1]), output=os.devnull)
    except ciphergauge.Error:
        return False
    return run.payload_bytes == SIZE


def _kill_once(operation: str, source: Path, plain: Path, replacing: bool, after: float) -> Outcome:
    """*replacing*: whether the output's name is taken by an old file."""
    with tempfile.TemporaryDirectory(dir=source.parent) as name:
        outputs, target = Path(name), Path(name, "target")
        if replacing:
            target.write_bytes(OLD)
        command = [str(PROGRAM), operation, str(source), "-o", str(target), "--overwrite", *KEY]
        with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
            time.sleep(after)
            writing = _is_writing(process, outputs)
            process.kill()
        killed = process.returncode < 0
        untouched = replacing and target.exists() and target.stat().st_size == len(OLD) and target.read_bytes() == OLD
        new = [path for path in outputs.iterdir() if not (path == target and untouched)]
        whole = [path for path in new if _is_whole(path, operation, plain)]
        return Outcome(
            killed=killed,
            writing=killed and writing,
            partial=len(new) - len(whole),
            hidden=sum(is_temporary(path.name) for path in new),
            harmed=replacing and not untouched and target not in whole,
        )


def _states(paths: Iterable[Path]) -> list[tuple[int, int]]:
    return [(path.stat().st_mtime_ns, path.stat().st_size) for path in paths]


def run(report: Report) -> None:
    chance, total = random.Random(0), Outcome()
    with scratch_folder(in_memory=False) as folder:
        plain = random_file(folder / "plain", SIZE)
        inputs = {"encrypt": plain, "decrypt": folder / "plain.encrypted"}
        call(PROGRAM, "encrypt", plain, *KEY)
        began = time.perf_counter()
        call(PROGRAM, "decrypt", inputs["decrypt"], *KEY)
        lasts = time.perf_counter() - began
        before = _states(inputs.values())
        while total.killed < KILLS:
            operation, replacing = chance.choice(list(inputs)), chance.random() < 0.5
            total = total.plus(
                _kill_once(operation, inputs[operation], plain, replacing, chance.uniform(0, 1.1 * lasts))
            )
        total = total.plus(Outcome(harmed=before != _states(inputs.values())))
    heading = f"SIGKILL during encryption and decryption of {SIZE // MIB} MiB on disk, half over an old file"
    report.table(heading, "Kills", "While writing", "Partial files", "Hidden files", "Files harmed", "Target")
    report.row(*total, report.verdict("none partial or harmed", not total.partial and not total.harmed))
