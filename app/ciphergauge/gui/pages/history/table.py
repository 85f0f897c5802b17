"""The tables of runs and of comparisons."""

from collections.abc import Sequence
from typing import Any, Generic, TypeVar

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence

from ciphergauge.experiments.comparison import Comparison
from ciphergauge.gui.widgets.table import Table
from ciphergauge.history.columns import CIPHER, Column, in_use
from ciphergauge.measure.run import Run

Record = TypeVar("Record", Run, Comparison)


class _Layout:
    def __init__(self, columns: Sequence[Column[Any]]) -> None:
        self.columns = columns
        self.titles: Sequence[str] = [column.title for column in columns]

    def text(self, record: object, column: int) -> str:
        return self.columns[column].show(record)

    def about(self, record: object, column: int) -> str:
        return self.columns[column].method or self.text(record, column)

    def is_numeric(self, column: int) -> bool:
        return self.columns[column].numeric

    def cipher(self, record: Run, column: int) -> str | None:
        return record.cipher if self.columns[column] is CIPHER else None


class HistoryTable(Table, Generic[Record]):
    delete_pressed = Signal()

    def __init__(self, name: str, columns: Sequence[Column[Record]], widest: int) -> None:
        self._offered: Sequence[Column[Any]] = columns
        self._columns = in_use(columns, ())
        super().__init__(name, _Layout(self._columns), widest)
        self.records: Sequence[Record] = ()  # oldest first, however the rows are sorted
        self._sorted_by = self._columns[0]
        header = self.horizontalHeader()
        header.setSectionsClickable(True)
        header.setSortIndicatorShown(True)
        header.setSortIndicator(0, Qt.SortOrder.DescendingOrder)
        header.sortIndicatorChanged.connect(self._sort)

    def _sort(self, section: int) -> None:
        self._sorted_by = self._columns[section]
        self.fill(self.records)

    def fill(self, records: Sequence[Record]) -> None:
        self.records, self._columns, header = records, in_use(self._offered, records), self.horizontalHeader()
        column = self._sorted_by if self._sorted_by in self._columns else self._columns[0]
        ordered = sorted(records, key=column.order)
        if header.sortIndicatorOrder() == Qt.SortOrder.DescendingOrder:
            ordered.reverse()
        if column.numeric:
            ordered.sort(key=lambda each: isinstance(each, Run) and not each.ok)  # a failed run has no figures to rank
        self.show_records(ordered, _Layout(self._columns))
        header.blockSignals(True)
        header.setSortIndicator(self._columns.index(column), header.sortIndicatorOrder())
        header.blockSignals(False)

    def selected(self) -> list[Record]:
        """Oldest first."""
        selection = self.selectionModel().selection()
        spans = map(selection.at, range(selection.count()))
        ids = {each.id for span in spans for each in self.rows.records[span.top() : span.bottom() + 1]}
        return [each for each in self.records if each.id in ids]

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Delete):
            self.delete_pressed.emit()
        else:
            super().keyPressEvent(event)
