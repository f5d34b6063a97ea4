"""Scrolling areas for a lesson's text."""

from PySide6.QtCore import QEvent, QObject, QSize
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from ui.widgets import ScrollArea


class TextScrollArea(ScrollArea):
    """Its content has the same width with the scroll bar and without.

    A wide formula shrinks to fit, so the bar could make the text low enough to need no bar.
    Qt would then try the two widths in turn until the stack overflowed.
    """

    def resizeEvent(self, event: QResizeEvent) -> None:
        if content := self.widget():
            bar = self.verticalScrollBar().sizeHint()
            content.setMaximumWidth(max(self.width() - bar.width(), 0))
        super().resizeEvent(event)


class FittedScrollArea(TextScrollArea):
    """It is no taller than its content, so that buttons can stand right below."""

    def __init__(self, content: QWidget) -> None:
        super().__init__()
        self._content = content
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Maximum)
        self.setWidget(content)
        content.setAutoFillBackground(False)
        self.viewport().setAutoFillBackground(False)

    def sizeHint(self) -> QSize:
        return self._content.sizeHint()

    def minimumSizeHint(self) -> QSize:
        return QSize(0, 0)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self.updateGeometry()
        return super().eventFilter(watched, event)
