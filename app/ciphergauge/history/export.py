"""Runs as a results CSV or as JSON. docs/history.md describes the columns."""

import dataclasses
import json
from collections.abc import Sequence
from pathlib import Path

from ciphergauge.ciphers.catalogue import pick
from ciphergauge.errors import UsageError
from ciphergauge.files.saving import save
from ciphergauge.measure.run import FIELDS, Run
from ciphergauge.spreadsheet import csv_bytes
from ciphergauge.text import readable

MAX_LABEL = 200
CSV_VERSION = 1
VERSION_COLUMN = "csv_version"


def results_csv(runs: Sequence[Run]) -> bytes:
    return csv_bytes(
        [(*FIELDS, VERSION_COLUMN), *((*(getattr(run, name) for name in FIELDS), CSV_VERSION) for run in runs)]
    )


def results_json(runs: Sequence[Run]) -> bytes:
    return json.dumps([run.as_json() for run in runs], indent=2).encode() + b"\n"


_WRITERS = {".csv": results_csv, ".json": results_json}


def export_format(path: Path) -> str:
    return pick(path.suffix, list(_WRITERS), "runs cannot be exported with the extension")


def export_runs(runs: Sequence[Run], path: Path, label: str = "") -> None:
    """*label* is given to the runs that have none; imported runs keep their owner's."""
    if len(label) > MAX_LABEL:
        raise UsageError(f"the label is longer than the limit of {MAX_LABEL} characters", hint="Use a short name.")
    labelled = [run if run.label or not label else dataclasses.replace(run, label=readable(label)) for run in runs]
    save(path, _WRITERS[export_format(path)](labelled))
