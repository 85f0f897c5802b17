"""The table of runs."""

from collections.abc import Sequence

from PySide6.QtCore import Qt

from ciphergauge.gui.widgets.table import Table
from ciphergauge.history.columns import CIPHER, COLUMNS, LABEL
from ciphergauge.measure.run import Run


class _RunLayout:
    def __init__(self, labelled: bool) -> None:
        self.columns = [column for column in COLUMNS if labelled or column is not LABEL]
        self.titles: Sequence[str] = [column.title for column in self.columns]

    def text(self, record: Run, column: int) -> str:
        return self.columns[column].show(record)

    def about(self, record: Run, column: int) -> str:
        return self.columns[column].method or self.text(record, column)

    def is_numeric(self, column: int) -> bool:
        return self.columns[column].numeric

    def cipher(self, record: Run, column: int) -> str | None:
        return record.cipher if self.columns[column] is CIPHER else None


class RunTable(Table):
    def __init__(self) -> None:
        super().__init__("Logged runs", _RunLayout(labelled=False), widest=150)
        self._runs: Sequence[Run] = ()
        header = self.horizontalHeader()
        header.setSectionsClickable(True)
        header.setSortIndicatorShown(True)
        header.setSortIndicator(0, Qt.SortOrder.DescendingOrder)
        header.sortIndicatorChanged.connect(lambda *_: self.show_runs(self._runs))

    def show_runs(self, runs: Sequence[Run]) -> None:
        self._runs, header = runs, self.horizontalHeader()
        layout = _RunLayout(labelled=any(run.label for run in runs))
        column = COLUMNS[header.sortIndicatorSection()]
        ordered = sorted(runs, key=column.order)
        if header.sortIndicatorOrder() == Qt.SortOrder.DescendingOrder:
            ordered.reverse()
        if column.numeric:
            ordered.sort(key=lambda run: not run.ok)  # a failed run has no figures to rank
        self.show_records(ordered, layout)
