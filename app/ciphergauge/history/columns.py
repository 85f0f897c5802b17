"""The columns in which runs are shown, the same in the window and on the command line."""

from collections.abc import Callable
from datetime import datetime
from typing import Any, NamedTuple

from ciphergauge import units
from ciphergauge.ciphers.catalogue import spec_title
from ciphergauge.keys.methods import caption_of
from ciphergauge.measure.metrics import CPU, RAM, SIZE, THROUGHPUT, TIME, Metric
from ciphergauge.measure.run import Run

NOTHING = "–"
_TOO_SMALL = '"Too small" is too small to measure.'


class Column(NamedTuple):
    title: str
    show: Callable[[Run], str]
    order: Callable[[Run], Any]
    numeric: bool = False
    method: str = ""


def _when(run: Run) -> str:
    return datetime.fromisoformat(run.started_at).astimezone().strftime("%Y-%m-%d %H:%M:%S")


def _text(title: str, show: Callable[[Run], str]) -> Column:
    return Column(title, show, lambda run: show(run).casefold())


def _figure(metric: Metric) -> Column:
    def show(run: Run) -> str:
        return NOTHING if not run.ok else metric.show(run) if metric.of(run) else "too small"

    return Column(metric.title, show, metric.raw, True, f"{metric.method} {_TOO_SMALL}")


WHEN = Column("When", _when, lambda run: run.started_at)
FILE = _text("File", lambda run: run.input)
ACTION = _text("Action", lambda run: run.operation if run.ok else f"{run.operation}: {run.outcome.replace('-', ' ')}")
CIPHER = _text("Cipher", lambda run: spec_title(run.cipher, run.bits, run.mode) or NOTHING)
INPUT = Column("Input", lambda run: units.size(run.input_bytes), lambda run: run.input_bytes, True, "Counted.")
KEY = _text("Key", lambda run: caption_of(run.key_method or NOTHING))
KEY_TIME = Column(
    "Key time",
    lambda run: units.duration(run.key_seconds) if run.key_seconds else NOTHING,
    lambda run: run.key_seconds,
    True,
    "Measured: the time to derive the key. A batch pays it once, in its first run.",
)
ENGINE = _text("Engine", lambda run: f"{run.engine} · {run.kernel}" if run.engine else NOTHING)
LABEL = _text("Label", lambda run: run.label)

SPEED = _figure(THROUGHPUT)._replace(title="Cipher throughput")

COLUMNS = (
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
