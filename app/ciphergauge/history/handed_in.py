"""Finds the results CSVs that a class has handed in, loose or in folders."""

import contextlib
import itertools
import os
from collections.abc import Iterator, Sequence
from pathlib import Path

_MOST_LOOKED_AT = 5000  # entries in one folder, which keeps the search too short to notice
_MOST_OPENED, _HEAD = 5, 4096  # files, and bytes of each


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


def _has_our_columns(path: Path) -> bool:
    with contextlib.suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return b"cipher_seconds" in file.read(_HEAD).replace(b"\0", b"")  # a spreadsheet may save UTF-16
    return False


def exported_results(files: Sequence[Path]) -> list[Path]:
    """The CSVs among *files*, if one of the first few of them is an export of ours."""
    tables = [path for path in files if _is_results(path)]
    return tables if any(map(_has_our_columns, tables[:_MOST_OPENED])) else []
