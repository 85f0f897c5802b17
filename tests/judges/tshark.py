"""Wireshark's dissectors, given the very key files that a student is given."""

import os
import shutil
import subprocess
from pathlib import Path

from ciphergauge.netlab.capture import export_capture, profile_folder
from ciphergauge.netlab.lab import Lab
from tests.judges import need

ABSENT = "tshark is not installed"
FAULTY = "_ws.malformed || _ws.expert.severity == error"  # a filter; a bad checksum is such an error


def dissect(path: Path, lab: Lab, *fields: str, only: str = "") -> list[dict[str, str]]:
    """Exports *lab* to *path*, and gives the *fields* of each packet that the display filter *only* lets through.

    A field that is absent is empty, and one that occurs several times has its values joined by commas, outermost first.
    """
    need(shutil.which("tshark"), ABSENT)
    export_capture(lab, path)
    fields = fields or ("frame.number",)
    command = ["tshark", "-n", "-r", str(path), "-Y", only, "-T", "fields", *(f"-e{field}" for field in fields)]
    environment = os.environ | {"WIRESHARK_CONFIG_DIR": str(profile_folder(path))}
    done = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=120, check=False)
    # A key file that it cannot load is only a complaint to tshark, which goes on without it.
    complaints = [line for line in done.stderr.splitlines() if line and not line.startswith("Running as user")]
    assert done.returncode == 0 and not complaints, done.stderr
    return [dict(zip(fields, line.split("\t"), strict=True)) for line in done.stdout.splitlines()]
