"""A table as the PDF and the web page show it, where there is less room than in a workbook."""

import itertools
import re
from collections.abc import Sequence
from typing import NamedTuple

from ciphergauge import units
from ciphergauge.reports.document import Cell, Column, Table

_LONGEST_WORD = 24  # letters
_BEFORE_A_SPREAD = re.compile(r" (?=[±(])")


class Entry(NamedTuple):
    text: str
    beneath: str = ""  # a figure's spread, interval or grade

    @property
    def may_break(self) -> bool:
        """It has a word, such as a file's name, that would crowd the other columns out."""
        return max(map(len, self.text.split()), default=0) > _LONGEST_WORD


class Group(NamedTuple):
    title: str  # a line over its rows, unless it is empty
    rows: Sequence[Sequence[Entry]]


class PagedTable(NamedTuple):
    columns: Sequence[Column]
    groups: Sequence[Group]


def paged(table: Table) -> PagedTable:
    """Where two columns name a row, the first becomes a line over each group of rows, which leaves the rest room.

    If the rows of every group differ only in their names, one row stands for each group.
    """
    first = int(table.naming == 2)
    columns = table.columns[first:]
    groups = [
        Group(title, [[_entry(*pair) for pair in zip(row[first:], columns, strict=True)] for row in rows])
        for title, rows in itertools.groupby(table.rows, lambda row: row[0].text if first else "")
    ]
    if first and all(map(_is_a_tie, groups)):
        rows = [[Entry(units.glued(title)), Entry(f"All {len(tied)}"), *tied[0][1:]] for title, tied in groups]
        return PagedTable(table.columns, [Group("", rows)])
    return PagedTable(columns, groups)


def _is_a_tie(group: Group) -> bool:
    return len(group.rows) > 1 and all(row[1:] == group.rows[0][1:] for row in group.rows)


def _entry(cell: Cell, column: Column) -> Entry:
    parts = _BEFORE_A_SPREAD.split(cell.text, maxsplit=1) if column.bounds else [cell.text]
    return Entry(*map(units.glued, parts))
