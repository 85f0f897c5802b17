"""From the paths that a user gives to a batch's jobs. All folders are listed before anything is written, so no
output is ever taken for an input."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from ciphergauge.errors import Cancelled, Error, UsageError
from ciphergauge.files import names
from ciphergauge.files.source import open_source
from ciphergauge.files.walk import Entry, Kind, walk
from ciphergauge.formats.encodings import encoding_of
from ciphergauge.formats.streams import Lookahead
from ciphergauge.measure.meter import Meter
from ciphergauge.measure.run import Operation
from ciphergauge.operations.job import Job
from ciphergauge.progress import Progress

MAX_FILES = 250_000

ALREADY_ENCRYPTED = "already encrypted"
NOT_ENCRYPTED = "not encrypted"


class Skip(NamedTuple):
    path: Path
    reason: str


@dataclass
class Plan:
    jobs: list[Job] = field(default_factory=list)
    skipped: list[Skip] = field(default_factory=list)
    empty_folders: list[Path] = field(default_factory=list)  # as they are to be made within an output folder
    has_folders: bool = False


def list_inputs(
    paths: Iterable[Path | None], operation: Operation, output_folder: Path | None, progress: Progress
) -> Plan:
    """A job for each file given, and for each ordinary file in the folders given, once however often it is named."""
    plan, seen = Plan(), set()
    for path in paths:
        if path is None:
            plan.jobs.append(Job(operation, None))
            continue
        is_folder = os.path.isdir(path)
        plan.has_folders |= is_folder
        folders: dict[Path, str] = {}
        for entry in walk(path, output_folder) if is_folder else [Entry(path, Path(), Kind.FILE)]:
            progress.check()
            parent = entry.path.parent
            folders[parent] = folders.get(parent) or os.path.realpath(parent)
            if (place := (folders[parent], entry.path.name)) in seen:
                continue
            seen.add(place)
            if len(seen) > MAX_FILES:
                raise UsageError(f"there are more files than the limit of {MAX_FILES:,} in a batch", hint="Split it.")
            if entry.kind in (Kind.FILE, Kind.UNREADABLE):
                plan.jobs.append(Job(operation, entry.path, entry.within if is_folder else None, entry.problem))
            elif entry.kind is Kind.EMPTY_FOLDER:
                plan.empty_folders.append(entry.within)
            else:
                plan.skipped.append(Skip(entry.path, entry.kind.value))
    return plan


def _reason_to_skip(job: Job, progress: Progress) -> str | None:
    """A name counts as well as content: a file whose first bytes are damaged must fail, not be passed over."""
    if job.path is None or job.within is None or job.problem:
        return None
    encrypted = job.path.name.lower().endswith(names.ENCRYPTED)
    try:
        if not encrypted:
            with open_source(job.path, Meter(progress)) as source:
                encrypted = encoding_of(Lookahead(source)) is not None
    except Cancelled:
        raise
    except Error:
        return None  # its run will say what is wrong
    if job.operation is Operation.ENCRYPT:
        return ALREADY_ENCRYPTED if encrypted else None
    return None if encrypted else NOT_ENCRYPTED


def make_plan(
    paths: Iterable[Path | None], operation: Operation, output_folder: Path | None, progress: Progress
) -> Plan:
    """Within folders, only the files that the operation is for. A file that is named itself is always taken."""
    plan = list_inputs(paths, operation, output_folder, progress)
    found, plan.jobs = plan.jobs, []
    for job in found:
        if job.path and (reason := _reason_to_skip(job, progress)):
            plan.skipped.append(Skip(job.path, reason))
        else:
            plan.jobs.append(job)
    return plan
