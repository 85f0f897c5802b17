"""The columns in which runs and comparisons are shown, the same in the window and on the command line."""

from collections.abc import Callable, Sequence
from datetime import datetime
from typing import Any, Generic, NamedTuple, TypeVar

from ciphergauge import units
from ciphergauge.ciphers.catalogue import spec_title, title_of
from ciphergauge.experiments.comparison import Comparison
from ciphergauge.keys.methods import caption_of
from ciphergauge.measure.metrics import CPU, RAM, SIZE, THROUGHPUT, TIME, Metric
from ciphergauge.measure.run import Run
from ciphergauge.text import readable

Record = TypeVar("Record")

NOTHING = "–"
_TOO_SMALL = '"Too small" is too small to measure.'


class Column(NamedTuple, Generic[Record]):
    title: str
    show: Callable[[Record], str]
    order: Callable[[Record], Any]
    numeric: bool = False
    method: str = ""


def _when(run: Run | Comparison) -> str:
    return datetime.fromisoformat(run.started_at).astimezone().strftime("%Y-%m-%d %H:%M:%S")


def _text(title: str, show: Callable[[Run], str]) -> Column[Run]:
    return Column(title, show, lambda run: show(run).casefold())


def _figure(metric: Metric) -> Column[Run]:
    def show(run: Run) -> str:
        return NOTHING if not run.ok else metric.show(run) if metric.of(run) else "too small"

    return Column(metric.title, show, metric.raw, True, f"{metric.method} {_TOO_SMALL}")


WHEN: Column[Any] = Column("When", _when, lambda run: run.started_at)
FILE = _text("File", lambda run: run.input)
ACTION = _text("Action", lambda run: run.operation if run.ok else f"{run.operation}: {run.outcome.replace('-', ' ')}")
CIPHER = _text("Cipher", lambda run: spec_title(run.cipher, run.bits, run.mode) or NOTHING)
INPUT: Column[Run] = Column(
    "Input", lambda run: units.size(run.input_bytes), lambda run: run.input_bytes, True, "Counted."
)
KEY = _text("Key", lambda run: caption_of(run.key_method or NOTHING))
KEY_TIME: Column[Run] = Column(
    "Key time",
    lambda run: units.duration(run.key_seconds) if run.key_seconds else NOTHING,
    lambda run: run.key_seconds,
    True,
    "Measured: the time to derive the key. A batch pays it once, in its first run.",
)
ENGINE = _text("Engine", lambda run: f"{run.engine} · {run.kernel}" if run.engine else NOTHING)
MACHINE: Column[Any] = _text("Machine", lambda run: run.machine)
LABEL: Column[Any] = _text("Label", lambda run: run.label)

SPEED = _figure(THROUGHPUT)._replace(title="Cipher throughput")

COLUMNS: tuple[Column[Run], ...] = (
    WHEN,
    FILE,
    ACTION,
    CIPHER,
    *map(_figure, (TIME, CPU, RAM, SIZE)),
    SPEED,
    INPUT,
    KEY,
    KEY_TIME,
    ENGINE,
    LABEL,
)


def _about(title: str, show: Callable[[Comparison], str]) -> Column[Comparison]:
    return Column(title, lambda each: readable(show(each)), lambda each: show(each).casefold())


def _inputs(comparison: Comparison) -> str:
    first, *rest = comparison.inputs
    return f"{first.name} and {len(rest)} more" if rest else first.name


def _ciphers(comparison: Comparison) -> str:
    return ", ".join(dict.fromkeys(title_of(candidate.cipher) for candidate in comparison.candidates))


def _rounds(comparison: Comparison) -> str:
    return str(comparison.runs) if comparison.complete else "cut short"


COMPARISON_COLUMNS: tuple[Column[Comparison], ...] = (
    WHEN,
    _about("Comparison", lambda each: each.title),
    _about("Inputs", _inputs),
    _about("Ciphers", _ciphers),
    Column("Rounds", _rounds, lambda each: (each.complete, each.runs), True),
    MACHINE,
    LABEL,
)


def in_use(columns: Sequence[Column[Any]], records: Sequence[Run | Comparison]) -> list[Column[Any]]:
    """Whose a record is matters most once there are other people's, and not at all before."""
    when, *rest = (column for column in columns if column is not LABEL)
    return [when, LABEL, *rest] if any(each.label for each in records) else [when, *rest]
