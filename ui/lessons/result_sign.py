"""The sign of a result. Each has a shape of its own, so that none is told by colour alone."""

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from app.lessons.stored_answers.sheets import Outcome
from ui.appearance import Appearance
from ui.theme import Colours

# Strokes on a 10 × 10 grid.
_TICK = [[(2.7, 5.2), (4.3, 6.8), (7.3, 3.4)]]
_STROKES = {
    Outcome.RIGHT: _TICK,
    Outcome.SECOND_TRY: _TICK,
    Outcome.WRONG: [[(3.0, 3.0), (7.0, 7.0)], [(3.0, 7.0), (7.0, 3.0)]],
    Outcome.UNMARKED: [[(3.2, 5.0), (6.8, 5.0)]],
    Outcome.OPEN: [],
    Outcome.TO_ANSWER: [],
    Outcome.ANSWERED: [],
}


def colour_of(result: Outcome, colours: Colours) -> QColor:
    named = {
        Outcome.RIGHT: colours.good,
        Outcome.SECOND_TRY: colours.good,
        Outcome.WRONG: colours.bad,
    }
    return QColor(named.get(result, colours.muted))


def paint_sign(painter: QPainter, square: QRectF, result: Outcome, colours: Colours) -> None:
    """A tick in a full disc or, after a second try, in a ring. A cross lies in a square."""
    colour = colour_of(result, colours)
    is_filled = result in (Outcome.RIGHT, Outcome.WRONG, Outcome.ANSWERED)
    corner = 1.0 if result is Outcome.WRONG else 4.5
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.translate(square.topLeft())
    painter.scale(square.width() / 10, square.height() / 10)
    painter.setPen(QPen(colour, 0.8))
    painter.setBrush(colour if is_filled else Qt.BrushStyle.NoBrush)
    painter.drawRoundedRect(QRectF(0.5, 0.5, 9, 9), corner, corner)
    pen = QPen(QColor(colours.page) if is_filled else colour, 1.3)
    pen.setCapStyle(Qt.PenCapStyle.RoundCap)
    pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
    painter.setPen(pen)
    for stroke in _STROKES[result]:
        painter.drawPolyline([QPointF(x, y) for x, y in stroke])
    painter.restore()


class ResultSign(QWidget):
    def __init__(self, appearance: Appearance, ems: float) -> None:
        super().__init__()
        self._appearance = appearance
        self._ems = ems
        self.result = Outcome.OPEN
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        side = round(self._ems * self._appearance.em)
        return QSize(side, side)

    def show_result(self, result: Outcome) -> None:
        if result is not self.result:
            self.result = result
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            paint_sign(painter, QRectF(self.rect()), self.result, self._appearance.colours)
