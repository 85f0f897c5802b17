"""The list of files, as it looks."""

from PySide6.QtCore import QRect, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFont, QKeyEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from ciphergauge import units
from ciphergauge.gui.icons import paint_icon
from ciphergauge.gui.pages.files.queue import Item, Queue, State
from ciphergauge.gui.theme import GAP, Theme
from ciphergauge.gui.widgets.table import Index
from ciphergauge.measure.run import Operation

ROW_HEIGHT = 44
_ICON = 22
_SIZE_WIDTH = 64
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


def cross_of(row: QRect) -> QRect:
    return QRect(row.right() - _ICON - GAP, row.center().y() - _ICON // 2 + 1, _ICON, _ICON)


class _Row(QStyledItemDelegate):
    def __init__(self, view: QListView, queue: Queue, theme: Theme) -> None:
        super().__init__(view)
        self._queue, self._theme = queue, theme

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(0, ROW_HEIGHT)

    def _mark(self, item: Item) -> tuple[str, str]:
        colours = self._theme.colours
        if item.caution:
            return "alert-circle", colours.caution
        if item.state is State.DONE:
            return "check-circle", colours.success
        if item.state is State.FAILED:
            return "alert-circle", colours.danger
        if item.state is State.SKIPPED:
            return "minus-circle-outline", colours.faint
        icon = "file-outline" if item.job.operation is Operation.ENCRYPT else "file-lock-outline"
        return icon, colours.accent if item.step else colours.muted

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        item, colours, area = self._queue.items[index.row()], self._theme.colours, option.rect
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        if option.state & QStyle.StateFlag.State_Selected:
            painter.setBrush(QColor(colours.accent_wash))
            painter.drawRoundedRect(area, 7, 7)
        cross = cross_of(area)
        paint_icon(painter, QRect(area.left() + GAP, cross.top(), _ICON, _ICON), *self._mark(item))
        if item.state is not State.QUEUED or item.step:
            paint_icon(painter, cross.adjusted(3, 3, -3, -3), "close", colours.muted)
        left = area.left() + _ICON + 2 * GAP
        name = QRect(left, area.top() + 4, cross.left() - GAP - left, 18)
        status = name.translated(0, 16)
        if item.step and item.step.fraction is not None:
            for colour, share in ((colours.edge, 1.0), (colours.accent, item.step.fraction)):
                painter.setBrush(QColor(colour))
                painter.drawRoundedRect(QRect(left, area.bottom() - 4, round(name.width() * share), 3), 1.5, 1.5)

        painter.setPen(colours.text)
        shown = painter.fontMetrics().elidedText(item.name, Qt.TextElideMode.ElideMiddle, name.width() - _SIZE_WIDTH)
        painter.drawText(name, _LEFT, shown)
        small = QFont(painter.font())
        small.setPixelSize(11)
        painter.setFont(small)
        painter.setPen(colours.muted)
        painter.drawText(name, _RIGHT, "" if item.state is State.SKIPPED else units.size(item.size))
        painter.setPen(
            colours.danger if item.state is State.FAILED else colours.caution if item.caution else colours.muted
        )
        painter.drawText(
            status, _LEFT, painter.fontMetrics().elidedText(item.status, Qt.TextElideMode.ElideRight, status.width())
        )
        painter.restore()


class QueueView(QListView):
    dismissed = Signal(int)  # a row's cross was clicked, or Delete pressed on it
    selected = Signal()

    def __init__(self, queue: Queue, theme: Theme) -> None:
        super().__init__()
        self._queue = queue
        self.setObjectName("queue")
        self.setAccessibleName("Files")
        self.setUniformItemSizes(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setModel(queue)
        self.setItemDelegate(_Row(self, queue, theme))
        self.selectionModel().currentChanged.connect(self.selected)

    @property
    def current(self) -> Item | None:
        row = self.currentIndex().row()
        return self._queue.items[row] if 0 <= row < len(self._queue.items) else None

    def select(self, item: Item) -> None:
        if item in self._queue.items:
            self.setCurrentIndex(self._queue.index(self._queue.items.index(item)))

    def dataChanged(self, *_: object) -> None:
        # Rows have one height, so there is no need for QListView to lay them all out again.
        self.viewport().update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        index = self.indexAt(point)
        if index.isValid() and cross_of(self.visualRect(index)).contains(point):
            self.dismissed.emit(index.row())
        else:
            super().mousePressEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace) and self.current:
            self.dismissed.emit(self.currentIndex().row())
        else:
            super().keyPressEvent(event)
