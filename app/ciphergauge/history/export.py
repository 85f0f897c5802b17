"""Runs and comparisons as a results CSV, or runs as JSON. docs/history.md describes the columns."""

import dataclasses
import itertools
import json
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TypeVar

from ciphergauge.ciphers.catalogue import pick
from ciphergauge.errors import UsageError
from ciphergauge.experiments.comparison import Comparison
from ciphergauge.files.saving import save
from ciphergauge.history.log import Tally
from ciphergauge.history.trial_rows import ADDED_COLUMNS, RECORD, RUN, rows_of
from ciphergauge.measure.run import FIELDS, Run
from ciphergauge.spreadsheet import csv_bytes
from ciphergauge.text import readable

Record = TypeVar("Record", Run, Comparison)

MAX_LABEL = 200
CSV_VERSION = 2
VERSION_COLUMN = "csv_version"


def results_csv(runs: Sequence[Run], comparisons: Sequence[Comparison] = ()) -> bytes:
    """Without comparisons it is of version 1, which every CipherGauge imports."""
    columns = (*FIELDS, VERSION_COLUMN, *(ADDED_COLUMNS if comparisons else ()))
    version = {VERSION_COLUMN: CSV_VERSION if comparisons else 1}
    rows = itertools.chain((vars(run) | {RECORD: RUN} for run in runs), *map(rows_of, comparisons))
    return csv_bytes(itertools.chain([columns], (map((row | version).get, columns) for row in rows)))


def results_json(runs: Sequence[Run]) -> bytes:
    return json.dumps([run.as_json() for run in runs], indent=2).encode() + b"\n"


def export_format(path: Path) -> str:
    return pick(path.suffix, (".csv", ".json"), "runs cannot be exported with the extension")


def labelled(records: Iterable[Record], label: str) -> list[Record]:
    """*label* is given to those that have none; imported ones keep their owner's."""
    return [each if each.label or not label else dataclasses.replace(each, label=readable(label)) for each in records]


def export_runs(runs: Sequence[Run], path: Path, label: str = "", comparisons: Sequence[Comparison] = ()) -> str:
    """Say what was written."""
    if len(label) > MAX_LABEL:
        raise UsageError(f"the label is longer than the limit of {MAX_LABEL} characters", hint="Use a short name.")
    runs, timed = labelled(runs, label), labelled((each for each in comparisons if each.series), label)
    as_csv = export_format(path) == ".csv"
    save(path, results_csv(runs, timed) if as_csv else results_json(runs))
    left_out = " Only a .csv carries comparisons." if timed and not as_csv else ""
    return f"Exported {Tally(len(runs), len(timed) * as_csv)} to {readable(path.name)}.{left_out}"
