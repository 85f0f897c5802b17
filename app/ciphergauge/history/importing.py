"""Reads a results CSV back, also after a spreadsheet has saved it again."""

import csv
import functools
import io
import itertools
import re
import typing
from pathlib import Path

from ciphergauge.errors import Error
from ciphergauge.experiments.comparison import Comparison
from ciphergauge.files.source import unreadable
from ciphergauge.files.windows_names import reachable
from ciphergauge.history import cells
from ciphergauge.history.export import CSV_VERSION, VERSION_COLUMN
from ciphergauge.history.trial_rows import ADDED_COLUMNS, COLUMNS_OF, RECORD, RUN, Row, comparison_from
from ciphergauge.measure.run import FIELDS, Run
from ciphergauge.spreadsheet import unguarded
from ciphergauge.text import counted, listed, marked_encoding, readable

MAX_CSV_BYTES = 100_000_000  # about 200,000 runs
_MAX_TITLE_LINES = 100

_FIRST_COLUMNS = typing.get_type_hints(Run) | {VERSION_COLUMN: int}
_TYPES = _FIRST_COLUMNS | ADDED_COLUMNS
_FREE_TEXT = {"machine", "label", "input", "output", "processor", "version"}
_FREE_TEXT |= {"title", "input_kind", "system", "versions", "command"}
_AGAIN = "Export the runs again, and import that file without saving it in a spreadsheet."

_Row = dict[str, str]


class Results(typing.NamedTuple):
    runs: list[Run]
    comparisons: list[Comparison]


def read_results(path: Path) -> Results:
    try:
        return _results(_rows(_text(path)))
    except Error as error:
        raise error.about(readable(str(path))) from None


def _text(path: Path) -> str:
    try:
        with reachable(path).open("rb") as file:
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
    raise Error(
        "is not a results CSV: no line names the columns id and started_at",
        hint="Make one with `history --export`, or Export on the History page. A report's CSV cannot be imported.",
    )


def _is_header(row: list[str], columns: list[str]) -> bool:
    """Of a second export joined to the first, which may be of the version with fewer columns."""
    return all(_column_name(cell) == name for cell, name in zip(row, columns, strict=False)) and len(row) > 1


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
        expected = _TYPES if {RECORD, "comparison_rows"} <= set(columns) else _FIRST_COLUMNS
        if missing := [name for name in expected if columns.count(name) != 1]:
            raise Error(f"line {header_line}: missing or repeated columns: {listed(missing[:5], 'and')}", hint=_AGAIN)
        needed = max(map(columns.index, _FIRST_COLUMNS)) + 1
        for row in reader:
            line = header_line - 1 + reader.line_num
            if not any(cell.strip() for cell in row) or _is_header(row, columns):
                continue
            if len(row) < needed or any(cell.strip() for cell in row[len(columns) :]):
                raise Error(
                    f"line {line}: {counted(len(row), 'cell')}, where the header has {len(columns)}", hint=_AGAIN
                )
            rows[line] = dict(itertools.zip_longest(columns, row[: len(columns)], fillvalue=""))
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


def _results(rows: dict[int, _Row]) -> Results:
    decimals = [name for name, kind in _TYPES.items() if kind is float]
    mark = cells.decimal_mark({row[name] for row in rows.values() for name in decimals})
    day_first = cells.day_comes_first(row["started_at"] for row in rows.values())
    value_of = functools.lru_cache(4096)(functools.partial(_value, mark=mark, day_first=day_first))

    def read(line: int, name: str) -> typing.Any:
        cell = rows[line].get(name)
        if cell is None:
            raise Error(f"line {line}: the column {name} is missing", hint=_AGAIN)
        try:
            return value_of(name, cell)
        except cells.Unreadable as fault:
            raise Error(f"line {line}: {name} '{readable(cell[:40])}' {fault}", hint=_AGAIN) from None

    runs = []
    compared: dict[str, dict[int, Row]] = {}
    for line in rows:
        version = read(line, VERSION_COLUMN)
        if version > CSV_VERSION:
            raise Error(f"line {line}: made by a newer CipherGauge", hint="Update CipherGauge to import it.")
        record = read(line, RECORD) if version > 1 else RUN
        if record == RUN:
            runs.append(Run(**{name: read(line, name) for name in FIELDS}).without_folders())
        elif record in COLUMNS_OF:
            values = {name: read(line, name) for name in (RECORD, *COLUMNS_OF[record])}
            compared.setdefault(values["id"], {})[line] = values
        else:
            raise Error(f"line {line}: {RECORD} '{record[:40]}' is not {listed([RUN, *COLUMNS_OF])}", hint=_AGAIN)
    try:
        return Results(runs, [comparison_from(lines) for lines in compared.values()])
    except Error as error:
        raise Error(error.cause, hint=_AGAIN) from None
