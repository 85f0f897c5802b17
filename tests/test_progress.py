"""What a listener is told."""

import time

from ciphergauge.progress import Progress


def test_work_before_the_first_stage_is_timed_from_the_start(monkeypatch):
    """A header is read before any stage begins, and a bar appears by how long the work has lasted."""
    steps = []
    monkeypatch.setattr(time, "monotonic", lambda: 100.0)
    progress = Progress(steps.append)
    monkeypatch.setattr(time, "monotonic", lambda: 100.25)
    progress.advance(128)
    assert [(step.done, step.seconds) for step in steps] == [(128, 0.25)]
