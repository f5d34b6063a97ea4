"""An axis that paints the ticks that it is given."""

from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QFont, QPainter

from ui.text_size import text_width

_TICK_LENGTH = 4  # in pixels
_TEXT_OFFSET = _TICK_LENGTH + 4
_OVERHANG = 15  # how far a tick's text may reach past the end of the axis
_UNDER = Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignTop | Qt.TextFlag.TextDontClip
_BESIDE = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextDontClip


class AxisItem(pg.AxisItem):
    """pyqtgraph's own painting works out each tick's pen and room anew, which takes a tenth of a
    frame whenever the range changes.
    """

    def __init__(self, side: str) -> None:
        self._ticks: list[tuple[float, str]] = []
        super().__init__(side)
        self.enableAutoSIPrefix(False)

    def show_ticks(self, ticks: list[tuple[float, str]]) -> None:
        """Their places are in the view's coordinates."""
        self._ticks = ticks
        self.update()

    def boundingRect(self) -> QRectF:
        across, down = (0, _OVERHANG) if self.orientation == "left" else (_OVERHANG, 0)
        box: QRectF = self.rect().adjusted(-across, -down, across, down)
        return box

    def paint(self, painter: QPainter, *_: Any) -> None:
        font = self.style["tickFont"]
        low, high = self.range
        shares = [((at - low) / (high - low), text) for at, text in self._ticks]
        on_show = [(share, text) for share, text in shares if -1e-9 <= share <= 1 + 1e-9]
        painter.setFont(font)
        painter.setPen(self.pen())
        if self.orientation == "left":
            self._paint_left(painter, on_show)
        else:
            self._paint_bottom(painter, on_show, font)

    def _paint_left(self, painter: QPainter, ticks: list[tuple[float, str]]) -> None:
        right, height = self.size().toTuple()
        places = [(height - share * height, text) for share, text in ticks]
        strokes = [QLineF(right, y, right - _TICK_LENGTH, y) for y, _ in places]
        painter.drawLines([QLineF(right - 1, -1, right - 1, height + 1), *strokes])
        painter.setPen(self.textPen())
        for y, text in places:
            painter.drawText(QRectF(0, y - 1, right - _TEXT_OFFSET, 2), _BESIDE, text)

    def _paint_bottom(self, painter: QPainter, ticks: list[tuple[float, str]], font: QFont) -> None:
        width = self.size().width()
        places = [(share * width, text) for share, text in ticks]
        strokes = [QLineF(x, 0, x, _TICK_LENGTH) for x, _ in places]
        painter.drawLines([QLineF(-1, 1, width + 1, 1), *strokes])
        painter.setPen(self.textPen())
        for x, text in places:
            if text_width(text, font) / 2 <= min(x, width - x) + _OVERHANG:
                painter.drawText(QRectF(x - 1, _TEXT_OFFSET, 2, 2), _UNDER, text)
