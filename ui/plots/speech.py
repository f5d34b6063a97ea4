"""Tells a screen reader what a canvas shows, and announces a result when it has changed."""

from PySide6.QtCore import QObject, QTimer
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent
from PySide6.QtWidgets import QWidget

from app.plotting.description import describe, describe_result
from app.plotting.plot import Plot

SETTLING_MS = 400


class Speech(QObject):
    """No words are made until the plot has stood still for a moment, so a drag pays nothing."""

    def __init__(self, canvas: QWidget) -> None:
        super().__init__(canvas)
        self._canvas = canvas
        self.withholds_results = False  # while they would give away the answer to a question
        self._plot: Plot | None = None
        self._withheld = False
        self._last_result = ""
        self._timer = QTimer(self, singleShot=True, interval=SETTLING_MS)
        self._timer.timeout.connect(self._announce_result)

    def follow(self, plot: Plot | None) -> None:
        """Take note of the plot on show. None stands for a draft, or a plot that is out of date."""
        if plot is self._plot and self.withholds_results == self._withheld:
            return
        self._plot = plot
        self._withheld = self.withholds_results
        if plot is None:
            self._timer.stop()
        else:
            self._timer.start()

    def describe_now(self) -> None:
        if self._plot:
            words = describe(self._plot, with_results=not self.withholds_results)
            self._canvas.setAccessibleDescription(words)

    def say(self, text: str) -> None:
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self._canvas, text))

    def _announce_result(self) -> None:
        assert self._plot
        self.describe_now()
        result = "" if self.withholds_results else describe_result(self._plot)
        if result and result != self._last_result and self._canvas.isVisible():
            self.say(result)
        self._last_result = result
