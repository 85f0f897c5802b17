"""Reads a results CSV back, also after a spreadsheet has saved it again."""

import csv
import io
import re
import typing
from pathlib import Path

from ciphergauge.errors import Error
from ciphergauge.files.source import unreadable
from ciphergauge.history import cells
from ciphergauge.history.export import CSV_VERSION, VERSION_COLUMN
from ciphergauge.history.log import Log
from ciphergauge.measure.run import FIELDS, Run
from ciphergauge.spreadsheet import unguarded
from ciphergauge.text import counted, listed, marked_encoding, readable

MAX_CSV_BYTES = 100_000_000  # about 200,000 runs
_MAX_TITLE_LINES = 100

_TYPES = typing.get_type_hints(Run) | {VERSION_COLUMN: int}
_FREE_TEXT = {"machine", "label", "input", "output", "processor", "version"}
_AGAIN = "Export the runs again, and import that file without saving it in a spreadsheet."

_Row = dict[str, str]


def import_results(log: Log, path: Path) -> str:
    """Add the file's runs, all or none, and say what came of it. A run that is there already is not added again."""
    runs = read_results(path)
    added = log.add(runs)
    known = f"; {len(runs) - added:,} already in the history" if added < len(runs) else ""
    return f"{readable(path.name)}: imported {counted(added, 'run')}{known}."


def read_results(path: Path) -> list[Run]:
    try:
        rows = _rows(_text(path))
        mark = cells.decimal_mark(row[name] for row in rows.values() for name in FIELDS if _TYPES[name] is float)
        day_first = cells.day_comes_first(row["started_at"] for row in rows.values())
        return [_run(line, row, mark, day_first) for line, row in rows.items()]
    except Error as error:
        raise error.about(readable(str(path))) from None


def _text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_CSV_BYTES + 1)
    except OSError as error:
        raise unreadable(error) from None
    if len(data) > MAX_CSV_BYTES:
        raise Error(f"is larger than the limit of {MAX_CSV_BYTES // 10**6} MB for a results file", hint="Split it.")
    try:
        return data.decode(marked_encoding(data) or "utf-8")
    except UnicodeDecodeError:
        return data.decode("cp1252", "replace")  # Excel's plain "CSV" in Western locales


def _column_name(cell: str) -> str:
    return re.sub(r"[\s-]+", "_", cell.strip().lower())


def _find_header(text: str) -> tuple[int, str]:
    """The number of the header's line, and the delimiter that it uses."""
    for line_number, line in zip(range(1, _MAX_TITLE_LINES + 1), io.StringIO(text, newline=""), strict=False):
        for delimiter in ",;\t|":
            if {"id", "started_at"} <= {_column_name(cell.strip().strip('"')) for cell in line.split(delimiter)}:
                return line_number, delimiter
    raise Error("is not a results CSV: no line names the columns id and started_at", hint="Make one with Export.")


def _rows(text: str) -> dict[int, _Row]:
    header_line, delimiter = _find_header(text)
    lines = io.StringIO(text, newline="")
    for _ in range(header_line - 1):
        lines.readline()
    start = lines.tell()
    # A file's name may begin with a space, so spaces after the delimiter are dropped only if the header has them too.
    spaced = f"{delimiter} " in lines.readline()
    lines.seek(start)
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=spaced)
    rows = {}
    try:
        columns = [_column_name(cell) for cell in next(reader)]
        if missing := [name for name in _TYPES if columns.count(name) != 1]:
            raise Error(f"line {header_line}: missing or repeated columns: {listed(missing[:5], 'and')}", hint=_AGAIN)
        needed = max(map(columns.index, _TYPES)) + 1
        for row in reader:
            line = header_line - 1 + reader.line_num
            if not any(cell.strip() for cell in row) or [_column_name(cell) for cell in row] == columns:
                continue
            if len(row) < needed or any(cell.strip() for cell in row[len(columns) :]):
                raise Error(
                    f"line {line}: {counted(len(row), 'cell')}, where the header has {len(columns)}", hint=_AGAIN
                )
            rows[line] = dict(zip(columns, row, strict=False))
    except csv.Error as error:
        raise Error(f"line {header_line - 1 + reader.line_num}: {error}", hint=_AGAIN) from None
    return rows


def _value(name: str, cell: str, mark: str | None, day_first: bool | None) -> object:
    kinds = typing.get_args(_TYPES[name]) or (_TYPES[name],)
    if not cell.strip():
        if type(None) in kinds:
            return None
        if name not in _FREE_TEXT:
            raise cells.Unreadable("is empty")
    if name == "started_at":
        return cells.moment(cell, day_first)
    if int in kinds:
        return cells.whole_number(cell, mark)
    if float in kinds:
        return cells.number(cell, mark)
    return readable(unguarded(cell)) if name in _FREE_TEXT else cells.keyword(cell)


def _run(line: int, row: _Row, mark: str | None, day_first: bool | None) -> Run:
    values: dict[str, typing.Any] = {}
    for name in (VERSION_COLUMN, *FIELDS):
        try:
            values[name] = _value(name, row[name], mark, day_first)
        except cells.Unreadable as fault:
            raise Error(f"line {line}: {name} '{readable(row[name][:40])}' {fault}", hint=_AGAIN) from None
        if values[VERSION_COLUMN] > CSV_VERSION:
            raise Error(f"line {line}: made by a newer CipherGauge", hint="Update CipherGauge to import it.")
    del values[VERSION_COLUMN]
    return Run(**values).without_folders()
