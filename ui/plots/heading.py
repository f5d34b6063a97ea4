"""A plot's title, with its subtitle in whatever room is left on the same row."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QPaintEvent

from ui.appearance import Appearance
from ui.widgets import Text

_ELIDE = Qt.TextElideMode.ElideRight


class Heading(Text):
    def __init__(self, appearance: Appearance) -> None:
        super().__init__(bold=True)
        self._appearance = appearance
        self.subtitle = ""

    def draw(self, title: str, subtitle: str, steady: bool) -> None:
        """While steady it keeps its height, and a title that needs more is elided."""
        height = self.minimumHeight()
        self.set_text(title)
        if steady:
            self.setFixedHeight(height)
        if subtitle != self.subtitle:
            self.subtitle = subtitle
            self.update()

    def make_room(self) -> None:
        self._fit(self.minimumHeight())

    @property
    def _plain_font(self) -> QFont:
        font = QFont(self.font())
        font.setBold(False)
        return font

    @property
    def _indent(self) -> int:
        return self.fontMetrics().horizontalAdvance(self.text()) + self._appearance.em

    @property
    def shown_subtitle(self) -> str:
        """A stub of a few letters would say nothing, so it is dropped."""
        room = self.width() - self._indent
        fitted = QFontMetrics(self._plain_font).elidedText(self.subtitle, _ELIDE, room)
        return fitted if fitted == self.subtitle or room > 8 * self._appearance.em else ""

    def paintEvent(self, event: QPaintEvent) -> None:
        middle = Qt.AlignmentFlag.AlignVCenter
        title = self.text()
        if self.height_at(self.width()) > self.height():
            title = self.fontMetrics().elidedText(title, _ELIDE, self.width())
        with QPainter(self) as painter:
            painter.drawText(self.rect(), middle | Qt.TextFlag.TextWordWrap, title)
            painter.setFont(self._plain_font)
            painter.setPen(QColor(self._appearance.palette["grey"]))
            after = self.rect().adjusted(self._indent, 0, 0, 0)
            painter.drawText(after, middle, self.shown_subtitle)
