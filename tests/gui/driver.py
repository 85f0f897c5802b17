"""Uses the real window as a person does: with drops, clicks and keys."""

from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QTimer, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel

from ciphergauge.gui.task import Task
from ciphergauge.gui.widgets.chart_view import ChartView

PATIENCE = 180_000  # ms
PASSWORD = "plum cactus ladder"


def as_mime(*paths):
    data = QMimeData()
    data.setUrls([QUrl.fromEncoded(path.as_uri().encode()) for path in paths])
    return data


class Driver:
    def __init__(self, qtbot, window):
        self.qtbot, self.window = qtbot, window
        self.files, self.form = window.files, window.files.form

    def wait_until(self, condition):
        self.qtbot.waitUntil(lambda: bool(condition()), timeout=PATIENCE)

    def settle(self):
        self.wait_until(lambda: not any(task.running for task in self.window.findChildren(Task)))

    def drop(self, *paths):
        data, offer = as_mime(*paths), Qt.DropAction.MoveAction | Qt.DropAction.CopyAction
        held = (Qt.MouseButton.LeftButton, Qt.KeyboardModifier.ShiftModifier)
        entering = QDragEnterEvent(QPoint(400, 300), offer, data, *held)
        QApplication.sendEvent(self.window, entering)
        assert entering.isAccepted()
        dropping = QDropEvent(QPointF(400, 300), offer, data, *held)
        QApplication.sendEvent(self.window, dropping)
        self.settle()
        return dropping

    def button(self, text):
        (found,) = [b for b in self.window.findChildren(QAbstractButton) if b.isVisible() and b.text().strip() == text]
        return found

    def click(self, text, settle=True):
        button = self.button(text)
        assert button.isEnabled()
        self.qtbot.mouseClick(button, Qt.MouseButton.LeftButton, pos=QPoint(10, button.height() // 2))
        if settle:
            self.settle()

    def press(self, key, modifier=Qt.KeyboardModifier.NoModifier):
        self.qtbot.keyClick(QApplication.focusWidget() or self.window, key, modifier)

    def type_secret(self, text):
        for field in (self.form.secret.password, self.form.secret.again):
            field.setText("")
            if field.isVisible():
                self.qtbot.keyClicks(field, text) if text.isascii() else field.insert(text)

    def start(self, settle=True):
        self.click(self.form.start_button.text(), settle)

    def encrypt(self, *paths):
        self.drop(*paths)
        self.click("Hash key with SHA-256")
        self.type_secret(PASSWORD)
        self.start()

    def answer(self, text):
        """Press this button of the next dialog that opens."""

        def press():
            dialog = QApplication.activeModalWidget()
            if dialog is None:
                QTimer.singleShot(10, self.window, press)
                return
            next(b for b in dialog.findChildren(QAbstractButton) if b.text().replace("&", "") == text).click()

        QTimer.singleShot(0, self.window, press)

    def words(self):
        """All the text of the labels in sight."""
        labels = self.window.findChildren(QLabel)
        return "\n".join(label.text() for label in labels if label.isVisible()).replace("\u200b", "")

    def chart(self, saying=""):
        """The chart in sight, once it has been drawn with this in its title."""

        def drawn():
            views = [view for view in self.window.findChildren(ChartView) if view.isVisible() and view.up_to_date]
            return next((view for view in views if view.picture and saying in view.picture.description), None)

        self.wait_until(drawn)
        return drawn()


def cells(table):
    model = table.model()
    titles = [model.headerData(column, Qt.Orientation.Horizontal) for column in range(model.columnCount())]
    return [
        {title: model.index(row, column).data() for column, title in enumerate(titles)}
        for row in range(model.rowCount())
    ]
