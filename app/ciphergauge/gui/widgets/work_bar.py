"""A progress bar in the window's style."""

from PySide6.QtWidgets import QProgressBar

from ciphergauge.progress import Step


class WorkBar(QProgressBar):
    def __init__(self) -> None:
        super().__init__(textVisible=False, maximum=1000)
        self.setAccessibleName("Progress")

    def show_share(self, share: float) -> None:
        self.setValue(round(share * self.maximum()))

    def follow(self, step: Step) -> None:
        self.show_share(step.fraction or 0.0)
