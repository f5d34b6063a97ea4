"""The sign of each kind of mark. Each has a shape of its own, so none is told by colour alone."""

from enum import Enum
from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPixmap

from app.homework.marking.class_rows import Cell, State
from app.lessons.stored_answers.sheets import Outcome
from ui.lessons.result_sign import paint_sign
from ui.theme import Colours


class Sign(Enum):
    RIGHT = "Right"
    WRONG = "Wrong"
    UNANSWERED = "No answer"
    OPEN = "Open"
    BY_HAND = "Marked by you"


_RESULTS = {
    Sign.RIGHT: Outcome.RIGHT,
    Sign.WRONG: Outcome.WRONG,
    Sign.UNANSWERED: Outcome.UNMARKED,
    Sign.OPEN: Outcome.OPEN,
}
_SIGNS = {State.RIGHT: Sign.RIGHT, State.WRONG: Sign.WRONG, State.UNANSWERED: Sign.UNANSWERED}


def sign_of(cell: Cell) -> Sign:
    return Sign.BY_HAND if cell.by_hand else _SIGNS.get(cell.state, Sign.OPEN)


@lru_cache(maxsize=32)
def picture_of(sign: Sign, colours: Colours, side: int, pixel_ratio: float) -> QPixmap:
    """A lesson's own signs, and a diamond for a mark that was given by hand."""
    picture = QPixmap(round(side * pixel_ratio), round(side * pixel_ratio))
    picture.setDevicePixelRatio(pixel_ratio)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        if sign is Sign.BY_HAND:
            corners = (0.5, 0), (1, 0.5), (0.5, 1), (0, 0.5)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(colours.accent))
            painter.drawPolygon([QPointF(x * side, y * side) for x, y in corners])
        else:
            paint_sign(painter, QRectF(0, 0, side, side), _RESULTS[sign], colours)
    return picture
