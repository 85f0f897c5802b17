"""The part of a report on runs chosen from the history."""

import functools
import shlex
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from ciphergauge import units
from ciphergauge.charts.likeness import Candidate, chartable, describe_group, like_groups
from ciphergauge.charts.look import Look
from ciphergauge.ciphers.catalogue import spec_title
from ciphergauge.experiments.figures import NOT_TAKEN
from ciphergauge.keys.methods import KeyMethod
from ciphergauge.measure.metrics import METRICS, SIZE, THROUGHPUT, Metric
from ciphergauge.measure.run import Operation, Run
from ciphergauge.reports.document import (
    Block,
    Cell,
    Column,
    Facts,
    Heading,
    Illustration,
    Paragraph,
    Section,
    Table,
    height_for_bars,
)
from ciphergauge.text import counted

if TYPE_CHECKING:
    from ciphergauge.charts.chart import Chart

MOST_ROWS, MOST_COMMANDS = 300, 30


def runs_section(runs: Sequence[Run]) -> Section:
    span = " to ".join(dict.fromkeys(units.moment(pick(run.started_at for run in runs)) for pick in (min, max)))
    commands = list(dict.fromkeys(_command(run) for run in runs if run.ok))
    blocks: list[Block] = [
        Paragraph(f"{counted(len(runs), 'run')}, {span}. Each was timed once, so they are a record, not a ranking."),
        _table(runs),
        *_illustrations(runs),
        Heading("Machine and settings"),
        _machines(runs),
        *([_settings(runs)] if commands else []),
        Heading("How each figure is obtained"),
        Facts([(metric.title, metric.method) for metric in METRICS]),
    ]
    if commands:
        blocks += [Heading("To repeat them"), *(Paragraph(each, "command") for each in commands[-MOST_COMMANDS:])]
    if len(commands) > MOST_COMMANDS:
        blocks.append(Paragraph(f"The last {MOST_COMMANDS} of {len(commands):,} commands.", "note"))
    return Section("Logged runs", blocks)


def _table(runs: Sequence[Run]) -> Table:
    whose = len({run.label or run.machine for run in runs}) > 1
    columns = [Column(title) for title in ("File", "Cipher", "Action", *["Whose"] * whose)]
    columns += [Column("Input", "bytes"), *(Column(each.title, _unit(each), charted=True) for each in METRICS)]
    rows = []
    for run in runs[-MOST_ROWS:]:
        action = run.operation if run.ok else f"{run.operation}: {run.outcome.replace('-', ' ')}"
        cipher = spec_title(run.cipher, run.bits, run.mode) or NOT_TAKEN
        names = (run.input, cipher, action, *[run.label or run.machine] * whose)
        figures = (Cell(each.show(run), each.of(run)) if run.ok else Cell(NOT_TAKEN) for each in METRICS)
        rows.append([*map(Cell, names), Cell(units.size(run.input_bytes), run.input_bytes), *figures])
    note = f"The latest {MOST_ROWS} of {len(runs):,}; the raw data of an XLSX or CSV report has all."
    note *= len(runs) > MOST_ROWS
    ciphers = [run.cipher for run in runs[-MOST_ROWS:]]
    return Table("The runs, without key derivation.", columns, rows, note, naming=3, ciphers=ciphers)


def _unit(metric: Metric) -> str:
    if metric is SIZE:
        return "bytes that encryption adds"
    return "bytes a second" if metric is THROUGHPUT else "seconds" if metric.spell is units.duration else "bytes"


def _draw(runs: Sequence[Run], metric: Metric, alike: bool, look: Look) -> "Chart":
    from ciphergauge.charts.runs import against_size, by_cipher

    return (by_cipher if alike else against_size)(runs, metric, look)


def _illustrations(runs: Sequence[Run]) -> Iterator[Illustration]:
    """Bars for the fullest group of like runs, and points if there are others."""
    groups = list(like_groups(runs).values())
    fullest = max(groups, key=len, default=[])
    for metric in METRICS:
        if len(groups) == 1 or len(fullest) > 1:
            height = height_for_bars(len(set(map(Candidate.of, fullest)))) + 20
            draw = functools.partial(_draw, fullest, metric, True)
            yield Illustration(f"{metric.title} by cipher, on {describe_group(fullest)}.", draw, height)
        if len(groups) > 1:
            draw = functools.partial(_draw, chartable(runs), metric, False)
            yield Illustration(f"{metric.title} against the size of the file.", draw, 300)


def _distinct(caption: str, titles: Sequence[str], rows: Iterator[tuple[object, ...]]) -> Table:
    cells = [[Cell(str(value or NOT_TAKEN)) for value in row] for row in dict.fromkeys(rows)]
    return Table(caption, [Column(title) for title in titles], cells)


def _machines(runs: Sequence[Run]) -> Table:
    rows = ((run.machine, run.label, f"{run.processor}, {counted(run.cores, 'core')}", run.version) for run in runs)
    return _distinct("The machines.", ("Machine", "Label", "Processor", "CipherGauge"), rows)


def _settings(runs: Sequence[Run]) -> Table:
    rows = (
        (
            spec_title(run.cipher, run.bits, run.mode),
            *(run.engine, run.kernel, run.mac, run.key_method, f"{run.format}, {run.encoding}"),
            counted(run.threads, "thread"),
        )
        for run in runs
        if run.ok
    )
    return _distinct("The settings.", ("Cipher", "Engine", "Kernel", "MAC", "Key method", "Format", "Threads"), rows)


def _command(run: Run) -> str:
    """A container says how it was made, so decrypting one takes no settings."""
    options: dict[str, object] = {}
    if run.operation == Operation.ENCRYPT or run.format != "container":
        options = {"cipher": run.cipher, "bits": run.bits, "mode": run.mode, "mac": run.mac}
        options |= {"key-method": run.key_method, "format": run.format, "encoding": run.encoding}
    options |= {"engine": run.engine, "threads": run.threads, "key-hex": run.key_method == KeyMethod.RAW and "KEY"}
    options["iv"] = run.format == "raw" and run.mode != "ecb" and "IV"
    given = {name: value for name, value in options.items() if value and value not in ("container", "binary")}
    words = [word for name, value in given.items() for word in (f"--{name}", str(value))]
    return shlex.join(["ciphergauge", run.operation, "./" * run.input.startswith("-") + run.input, *words])
