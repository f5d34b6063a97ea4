"""A plot's title, with its subtitle on the same row if there is room, and otherwise below."""

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QPaintEvent

from app.words import unbroken
from ui.appearance import Appearance
from ui.theme import GAP, SMALL_TEXT, styled, text_font
from ui.widgets import Text

_ELIDE = Qt.TextElideMode.ElideRight
_WRAP = Qt.TextFlag.TextWordWrap


class Heading(Text):
    def __init__(self, appearance: Appearance) -> None:
        self._appearance = appearance
        self.subtitle = ""
        super().__init__()
        styled(self, "strong")

    def draw(self, title: str, subtitle: str, steady: bool) -> None:
        """While steady it keeps its height, and words that need more are elided."""
        subtitle = unbroken(subtitle)
        if (title, subtitle) == (self.words, self.subtitle):
            return
        height = self.minimumHeight()
        self.subtitle = subtitle
        self.set_text(title)
        self.setFixedHeight(height if steady else max(height, self.height_at(self.width())))
        self.update()

    def make_room(self) -> None:
        self._fit(self.minimumHeight())

    @property
    def is_whole(self) -> bool:
        return self.height_at(self.width()) <= self.height()

    @property
    def _small_font(self) -> QFont:
        return text_font(self._appearance.em, SMALL_TEXT)

    @property
    def _indent(self) -> int:
        return self.fontMetrics().horizontalAdvance(self.text()) + GAP

    def _height_below(self, width: int) -> int:
        """What the subtitle takes under the title, which is 0 if it fits beside it."""
        if not self.subtitle:
            return 0
        metrics = QFontMetrics(self._small_font)
        if self._indent + metrics.horizontalAdvance(self.subtitle) < width:
            return 0
        return metrics.boundingRect(QRect(0, 0, width, 0), _WRAP, self.subtitle).height()

    def height_at(self, width: int) -> int:
        return super().height_at(width) + self._height_below(width)

    def paintEvent(self, event: QPaintEvent) -> None:
        width = self.width()
        title_height = super().height_at(width)
        height_below = self._height_below(width)
        title = self.text()
        if title_height > self.height():
            title = self.fontMetrics().elidedText(title, _ELIDE, width)
        with QPainter(self) as painter:
            painter.drawText(self.rect(), _WRAP, title)
            painter.setFont(self._small_font)
            painter.setPen(QColor(self._appearance.colours.muted))
            if height_below and title_height + height_below <= self.height():
                painter.drawText(self.rect().adjusted(0, title_height, 0, 0), _WRAP, self.subtitle)
            else:
                indent = self._indent
                beside = painter.fontMetrics().elidedText(self.subtitle, _ELIDE, width - indent)
                painter.drawText(indent, self.fontMetrics().ascent(), beside)
