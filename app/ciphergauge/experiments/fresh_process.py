"""A candidate's RAM, from a process of its own: in this one, memory that others have freed would hide its needs."""

import json
import subprocess
import sys
from pathlib import Path
from subprocess import DEVNULL, PIPE

from ciphergauge.errors import Error
from ciphergauge.experiments.benches import file_bench
from ciphergauge.experiments.candidate import Candidate
from ciphergauge.experiments.comparison import Input
from ciphergauge.experiments.inputs import Material
from ciphergauge.measure.meter import Meter
from ciphergauge.progress import Progress

TRIPS = 3
MOST_BYTES = 16 << 20  # memory does not grow with the file beyond a few chunks


def added_ram(candidate: Candidate, material: Material, threads: int, progress: Progress) -> list[tuple[int, ...]]:
    """For encrypting and for decrypting, one figure a round trip."""
    request = json.dumps([candidate.spec, material.path and str(material.path), material.input.size, threads])
    # A bundle has no `python -m`: frozen.py answers to this flag.
    command = [
        sys.executable,
        *(["--measure-ram"] if getattr(sys, "frozen", False) else ["-P", "-m", __name__]),
        request,
    ]
    with subprocess.Popen(command, stdin=DEVNULL, stdout=PIPE, stderr=DEVNULL) as process:
        while not progress.cancelled:
            try:
                said, _ = process.communicate(timeout=0.05)
                break
            except subprocess.TimeoutExpired:
                continue
        process.kill()
    progress.check()
    if process.returncode:
        raise Error(f"the process that measures RAM for {candidate.spec} failed", hint="Run the self-test.")
    return [tuple(figures) for figures in json.loads(said)]


def _weigh(spec: str, path: str | None, size: int, threads: int) -> list[tuple[int, ...]]:
    material = Material(Input("", "", min(size, MOST_BYTES)), Path(path) if path else None)
    candidate = Candidate.parse(spec)
    with Meter(Progress()) as meter, file_bench(material, threads, meter, cold=True) as bench:
        trips = [bench.round_trip(candidate) for _ in range(TRIPS)]
    return [tuple(trip.timings[way].added_ram for trip in trips) for way in range(2)]


def answer(request: str) -> None:
    print(json.dumps(_weigh(*json.loads(request))), flush=True)


if __name__ == "__main__":
    answer(sys.argv[1])
