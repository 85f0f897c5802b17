"""SIGKILL at random moments: nothing partial may be left, and no existing file harmed."""

import collections
import contextlib
import filecmp
import os
import random
import shutil
import subprocess
import time
from pathlib import Path

import ciphergauge
from benchmarks.commands import KEY, MIB, PROGRAM, call, random_file, scratch_folder
from benchmarks.report import Report
from ciphergauge.files.temporary import is_temporary

KILLS = 100
SIZE = 256 * MIB
OLD = b"The file that was here before."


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


def run(report: Report) -> None:
    chance, counts = random.Random(0), collections.Counter[str]()
    with scratch_folder(in_memory=False) as folder:
        inputs = {"encrypt": random_file(folder / "plain", SIZE), "decrypt": folder / "plain.encrypted"}
        call(PROGRAM, "encrypt", inputs["encrypt"], *KEY)
        began = time.perf_counter()
        call(PROGRAM, "decrypt", inputs["decrypt"], *KEY)
        lasts, before = (
            time.perf_counter() - began,
            [(path.stat().st_mtime_ns, path.stat().st_size) for path in inputs.values()],
        )
        while counts["kills"] < KILLS:
            operation, replacing, outputs = chance.choice(list(inputs)), chance.random() < 0.5, folder / "outputs"
            outputs.mkdir()
            target = outputs / "target"
            if replacing:
                target.write_bytes(OLD)
            command = [str(PROGRAM), operation, str(inputs[operation]), "-o", str(target), "--overwrite", *KEY]
            with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
                time.sleep(chance.uniform(0, 1.1 * lasts))
                writing = _is_writing(process, outputs)
                process.kill()
            counts["kills"] += process.returncode < 0
            counts["writing"] += writing and process.returncode < 0
            untouched = (
                replacing and target.exists() and target.stat().st_size == len(OLD) and target.read_bytes() == OLD
            )
            left = [path for path in outputs.iterdir() if not (path == target and untouched)]
            counts["partial"] += sum(not _is_whole(path, operation, inputs["encrypt"]) for path in left)
            counts["hidden"] += sum(is_temporary(path.name) for path in left)
            counts["harmed"] += (
                replacing and not untouched and not (target in left and _is_whole(target, operation, inputs["encrypt"]))
            )
            shutil.rmtree(outputs)
        counts["harmed"] += before != [(path.stat().st_mtime_ns, path.stat().st_size) for path in inputs.values()]
    titles = ("Kills", "While writing", "Partial files", "Hidden files", "Files harmed", "Target")
    report.table(
        f"SIGKILL during encryption and decryption of {SIZE // MIB} MiB on disk, half over an old file", *titles
    )
    figures = (counts[name] for name in ("kills", "writing", "partial", "hidden", "harmed"))
    report.row(*figures, report.verdict("none partial or harmed", not counts["partial"] and not counts["harmed"]))
