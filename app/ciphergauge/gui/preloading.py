"""Loads what the first paint did without, while the user is still finding a file."""

import importlib
from collections.abc import Iterator

from ciphergauge.gui.task import WAIT_FOR_A_RUN, in_turn, matplotlib_lock
from ciphergauge.progress import Progress

# In the order of need. None uses Qt, whose types are not safe to make on another thread.
_MODULES = ("operations.survey", "operations.batch", "operations.trying", "bruteforce.estimator", "charts.views")


def preload(progress: Progress) -> Iterator[None]:
    with in_turn(progress, WAIT_FOR_A_RUN):
        for name in _MODULES:
            importlib.import_module(f"ciphergauge.{name}")
    with in_turn(progress, WAIT_FOR_A_RUN), matplotlib_lock:
        importlib.import_module("ciphergauge.charts.runs")
    yield None
