"""One card of the Contents page: a picture, a question and a title."""

from PySide6.QtCore import QRect, QRectF, Qt, Signal
from PySide6.QtGui import (
    QFocusEvent,
    QFont,
    QFontMetrics,
    QKeyEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QPixmap,
)
from PySide6.QtWidgets import QAbstractButton, QWidget

from app.lessons.contents import Entry
from ui.appearance import Appearance

_ASPECT = 250 / 400
_WRAPPED = Qt.TextFlag.TextWordWrap
_ARROWS: dict[int, tuple[int, int]] = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}


class Card(QAbstractButton):
    stepped = Signal(int, int)  # by an arrow key: across, and down
    focused = Signal()

    def __init__(self, entry: Entry, appearance: Appearance, parent: QWidget) -> None:
        super().__init__(parent)
        self.entry = entry
        self._appearance = appearance
        self.on_show = False
        self.picture = QPixmap(str(entry.picture))  # null, if there is no such file
        self.setAccessibleName(f"{entry.question} {entry.title}")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)

    def set_on_show(self, on_show: bool) -> None:
        self.on_show = on_show
        self.setAccessibleDescription("On show" if on_show else "")
        self.update()

    def _font(self, large: bool) -> QFont:
        font = QFont(self.font())
        font.setPixelSize(round(self._appearance.em * (1.15 if large else 0.93)))
        font.setBold(large)
        return font

    def _places(self, width: int) -> tuple[QRect, QRect, QRect]:
        """Where the picture, the question and the title lie in a card of this width."""
        margin = round(0.6 * self._appearance.em)
        inner = width - 2 * margin
        places = [QRect(margin, margin, inner, round(inner * _ASPECT))]
        for text, large in ((self.entry.question, True), (self.entry.title, False)):
            needed = QFontMetrics(self._font(large)).boundingRect(0, 0, inner, 0, _WRAPPED, text)
            top = places[-1].bottom() + (margin if large else margin // 2)
            places.append(QRect(margin, top, inner, needed.height()))
        return places[0], places[1], places[2]

    def heightForWidth(self, width: int) -> int:
        picture, _, title = self._places(width)
        return title.bottom() + picture.top()

    def paintEvent(self, event: QPaintEvent) -> None:
        palette = self.palette()
        em = self._appearance.em
        picture, question, title = self._places(self.width())
        edge = palette.text() if self.hasFocus() else palette.highlight()
        strong = self.hasFocus() or self.on_show or self.underMouse()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(edge, em / 5) if strong else QPen(palette.mid(), 1))
            painter.setBrush(palette.base())
            inset = em / 10
            outline = QRectF(self.rect()).adjusted(inset, inset, -inset, -inset)
            painter.drawRoundedRect(outline, em / 2, em / 2)
            self._paint_picture(painter, picture)
            painter.setPen(palette.text().color())
            painter.setFont(self._font(large=True))
            painter.drawText(question, _WRAPPED, self.entry.question)
            painter.setFont(self._font(large=False))
            painter.drawText(title, _WRAPPED, self.entry.title)
            if self.on_show:
                self._paint_badge(painter, picture)

    def _paint_picture(self, painter: QPainter, place: QRect) -> None:
        if self.picture.isNull():
            painter.fillRect(place, self.palette().window())
            return
        size = place.size() * self.devicePixelRatioF()
        smooth = Qt.TransformationMode.SmoothTransformation
        painter.drawPixmap(place, self.picture.scaled(size, mode=smooth))

    def _paint_badge(self, painter: QPainter, picture: QRect) -> None:
        em = self._appearance.em
        words = "On show"
        badge = QRect(0, 0, painter.fontMetrics().horizontalAdvance(words) + em, round(1.6 * em))
        badge.moveTopRight(picture.topRight())
        painter.fillRect(badge, self.palette().highlight())
        painter.setPen(self.palette().highlightedText().color())
        painter.drawText(badge, Qt.AlignmentFlag.AlignCenter, words)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if event.reason() != Qt.FocusReason.ActiveWindowFocusReason:  # or a click would miss
            self.focused.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.click()
        elif step := _ARROWS.get(event.key()):
            self.stepped.emit(*step)
        else:
            super().keyPressEvent(event)
