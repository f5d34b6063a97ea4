"""One card of Home: a title and a line of detail, perhaps under a picture."""

from functools import cache
from pathlib import Path

from PySide6.QtCore import QRect, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetrics,
    QImage,
    QKeyEvent,
    QPainter,
    QPaintEvent,
    QPen,
)
from PySide6.QtWidgets import QAbstractButton

from app.scenes import thumbnails
from app.words import unbroken
from ui.appearance import Appearance
from ui.theme import RADIUS, SMALL_GAP, SMALL_TEXT, text_font

_WRAPPED = Qt.TextFlag.TextWordWrap
_ARROWS: dict[int, tuple[int, int]] = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}


@cache
def _picture_on(path: Path, paper: str) -> QImage:
    """A picture is drawn on white. On dark paper its light and dark change places."""
    picture = QImage(str(path))  # null, if there is no such file
    darkest = QColor(paper).lightnessF()
    if darkest < 0.5:
        for index in range(picture.colorCount()):
            colour = QColor(picture.color(index))
            lightness = 1 - (1 - darkest) * colour.lightnessF()
            saturation = colour.hslSaturationF() * min(1.5 * lightness, 1)
            turned = QColor.fromHslF(colour.hslHueF(), saturation, lightness)
            picture.setColor(index, (QColor(paper) if colour == QColor("white") else turned).rgb())
    return picture


class Card(QAbstractButton):
    stepped = Signal(int, int)  # by an arrow key: across, and down

    def __init__(
        self, appearance: Appearance, title: str, detail: str = "", *, picture: Path | None = None
    ) -> None:
        super().__init__()
        self._appearance = appearance
        self._picture = picture  # read when the card first comes into sight
        self.set_words(title, detail)
        self.is_current = False
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)

    def set_words(self, title: str, detail: str, *, is_done: bool = False) -> None:
        self.title = unbroken(title)
        self.detail = detail
        self._is_done = is_done
        self.setAccessibleName(title)
        self.setAccessibleDescription(detail)
        self.update()

    @property
    def _title_font(self) -> QFont:
        return text_font(self._appearance.em, strong=True)

    @property
    def _detail_font(self) -> QFont:
        return text_font(self._appearance.em, SMALL_TEXT, strong=self._is_done)

    def _places(self, width: int) -> tuple[QRect, QRect, QRect]:
        """Where the picture, the title and the detail lie in a card of this width."""
        margin = self._appearance.em
        inner = width - 2 * margin
        picture = QRect(margin, round(0.8 * margin), inner, 0)
        title_top = picture.top()
        if self._picture:
            picture.setHeight(inner * thumbnails.HEIGHT // thumbnails.WIDTH)
            title_top = picture.bottom() + margin // 2
        title = QRect(margin, title_top, inner, _height(self.title, self._title_font, inner))
        detail_height = _height(self.detail, self._detail_font, inner)
        detail = QRect(margin, title.bottom() + SMALL_GAP, inner, detail_height)
        return picture, title, detail

    def height_at(self, width: int) -> int:
        picture, _, detail = self._places(width)
        return detail.bottom() + picture.top()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours = self._appearance.colours
        picture, title, detail = self._places(self.width())
        if not self._picture:  # the details of a row stand on one line
            detail.moveBottom(self.height() - picture.top())
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(self._outline())
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(1, 1, -1, -1), RADIUS, RADIUS)
            if self._picture and not (image := _picture_on(self._picture, colours.page)).isNull():
                pixels = picture.size() * self.devicePixelRatioF()
                smooth = Qt.TransformationMode.SmoothTransformation
                painter.drawImage(picture, image.scaled(pixels, mode=smooth))
            painter.setPen(QColor(colours.ink))
            painter.setFont(self._title_font)
            painter.drawText(title, _WRAPPED, self.title)
            painter.setPen(QColor(colours.good if self._is_done else colours.muted))
            painter.setFont(self._detail_font)
            painter.drawText(detail, _WRAPPED, self.detail)

    def _outline(self) -> QPen:
        colours = self._appearance.colours
        if self.hasFocus():
            return QPen(QColor(colours.ink), 2)
        if self.is_current or self.underMouse():
            return QPen(QColor(colours.accent), 2)
        return QPen(QColor(colours.outline), 1)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.click()
        elif step := _ARROWS.get(event.key()):
            self.stepped.emit(*step)
        else:
            super().keyPressEvent(event)


def _height(text: str, font: QFont, width: int) -> int:
    return QFontMetrics(font).boundingRect(0, 0, width, 0, _WRAPPED, text).height()
