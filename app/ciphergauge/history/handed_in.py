"""Finds the results CSVs that a class has handed in, loose or in folders."""

import itertools
import os
from collections.abc import Iterator, Sequence
from pathlib import Path

_MOST_LOOKED_AT = 5000  # entries in one folder, which keeps the search too short to notice


def _is_results(path: Path) -> bool:
    return path.suffix.lower() == ".csv" and not path.name.startswith(".")  # macOS leaves "._x.csv" beside "x.csv"


def _within(folder: Path) -> Iterator[Path]:
    for parent, folders, names in os.walk(folder):
        yield from (Path(parent, name) for name in (*folders, *names))


def results_among(paths: Sequence[Path]) -> list[Path]:
    """The CSVs that are named or lie in the named folders; none at all if one of *paths* is or has none."""
    results = []
    for path in paths:
        entries = itertools.islice(_within(path), _MOST_LOOKED_AT) if path.is_dir() else [path]
        found = sorted(entry for entry in entries if _is_results(entry) and not entry.is_dir())
        if not found:
            return []
        results += found
    return results
