"""A plot's title, with its subtitle on the same row if there is room, and otherwise below."""

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QPaintEvent, QRegion

from app.words import unbroken
from ui.appearance import Appearance
from ui.text_size import text_width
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
        self.set_text(title)  # a new title has the whole label painted
        self.setFixedHeight(height if steady else max(height, self.height_at(self.width())))
        self.update(QRegion(self.rect()).subtracted(self._title_box))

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
        return text_width(self.text(), QFont(self.font())) + GAP

    @property
    def _title_box(self) -> QRect:
        """Where the title's first line lies."""
        return QRect(0, 0, self._indent - GAP // 2, self.fontMetrics().height())

    def _height_below(self, width: int) -> int:
        """What the subtitle takes under the title, which is 0 if it fits beside it."""
        if not self.subtitle:
            return 0
        font = self._small_font
        if self._indent + text_width(self.subtitle, font) < width:
            return 0
        return QFontMetrics(font).boundingRect(QRect(0, 0, width, 0), _WRAP, self.subtitle).height()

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
            is_one_line = self._indent < width
            if not is_one_line or event.region().intersects(self._title_box):
                painter.drawText(self.rect(), _WRAP, title)
            painter.setFont(self._small_font)
            painter.setPen(QColor(self._appearance.colours.muted))
            if height_below and title_height + height_below <= self.height():
                painter.drawText(self.rect().adjusted(0, title_height, 0, 0), _WRAP, self.subtitle)
            else:
                indent = self._indent
                beside = self.subtitle
                if height_below:
                    beside = painter.fontMetrics().elidedText(beside, _ELIDE, width - indent)
                painter.drawText(indent, self.fontMetrics().ascent(), beside)
