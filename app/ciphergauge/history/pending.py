"""Runs that could not go into the log wait beside it, one file each, until it can be written again."""

import contextlib
import json
import os
from collections.abc import Iterator
from pathlib import Path

from ciphergauge.measure.run import Run


class Pending:
    def __init__(self, data_folder: Path) -> None:
        self._folder = data_folder / "pending"

    def add(self, run: Run) -> None:
        self._folder.mkdir(exist_ok=True)
        unfinished = self._folder / f"{run.id}.part"
        try:
            unfinished.write_text(json.dumps(run.as_json()), encoding="utf-8")
            unfinished.replace(unfinished.with_suffix(".json"))
        finally:
            unfinished.unlink(missing_ok=True)

    def waiting(self) -> Iterator[tuple[Path, Run]]:
        """Passes over a file that cannot be read, such as a newer version's, and leaves it in place."""
        names = []
        with contextlib.suppress(OSError):
            names = [name for name in os.listdir(self._folder) if name.endswith(".json")]
        for name in names:
            try:
                run = Run(**json.loads((self._folder / name).read_bytes()))
            except (OSError, ValueError, TypeError):
                continue
            yield self._folder / name, run
