"""What floats over a canvas: small boxes of text, and the pointer that the keys move."""

from PySide6.QtCore import QLineF, QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QLabel, QWidget

from ui.appearance import Appearance


class FloatingText(QLabel):
    """Its look is in resources/theme.qss."""

    def __init__(self, parent: QWidget, *, name: str) -> None:
        super().__init__(parent, textFormat=Qt.TextFormat.PlainText)
        self.setObjectName(name)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.hide()


class KeyMarker(QWidget):
    """A crosshair, which leaves clear what it points at. While it drags, it has a ring."""

    def __init__(self, parent: QWidget, appearance: Appearance) -> None:
        super().__init__(parent)
        self._appearance = appearance
        self._holding = False
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.hide()

    def show_at(self, pixel: QPointF, *, holding: bool) -> None:
        reach = round(1.7 * self._appearance.em)
        self._holding = holding
        self.setGeometry(round(pixel.x()) - reach, round(pixel.y()) - reach, 2 * reach, 2 * reach)
        self.show()
        self.raise_()
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        em = self._appearance.em
        palette = self._appearance.palette
        directions = QPointF(1, 0), QPointF(-1, 0), QPointF(0, 1), QPointF(0, -1)
        arms = [QLineF(each * 0.9 * em, each * 1.45 * em) for each in directions]
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.translate(self.width() / 2, self.height() / 2)
            # The wider stroke is an outline, so that it shows on any colour.
            for colour, width in ((palette["paper"], 0.38 * em), (palette["ink"], 0.16 * em)):
                pen = QPen(QColor(colour), width)
                pen.setCapStyle(Qt.PenCapStyle.RoundCap)
                painter.setPen(pen)
                painter.drawLines(arms)
                if self._holding:
                    painter.drawEllipse(QPointF(), 0.95 * em, 0.95 * em)
