"""Sentences with coloured phrases, whose terms give their definitions where they stand."""

import re
from collections.abc import Mapping

from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QHelpEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QTextCharFormat,
    QTextLayout,
)
from PySide6.QtWidgets import QLabel, QSizePolicy

from app.plotting.marks import Colour
from app.plotting.terms import Term, term_places
from app.words import unbroken
from ui.appearance import Appearance
from ui.theme import text_font
from ui.tips import show_definition

LINE_HEIGHT = 1.4  # in ems


class TermText(QLabel):
    """The text is plain, so a user's own words in it are never read as markup."""

    def __init__(self, appearance: Appearance) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText, wordWrap=True)
        self._appearance = appearance
        self.words = ""
        self.colours: Mapping[str, Colour] = {}
        self._terms: list[tuple[range, Term]] = []
        self._layout = QTextLayout()
        self._laid_out_for: object = None
        self.setMouseTracking(True)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    def set_words(self, words: str, colours: Mapping[str, Colour], *, about_lines: bool) -> None:
        if (words, colours) != (self.words, self.colours):
            self.words = words
            self.colours = colours
            self._terms = term_places(words, about_lines)
            self.setAccessibleName(words)
            self.update()

    @property
    def line_height(self) -> int:
        return round(LINE_HEIGHT * self._appearance.em)

    def height_at(self, width: int) -> int:
        return self._lay_out(width).lineCount() * self.line_height

    def _lay_out(self, width: int) -> QTextLayout:
        appearance = self._appearance
        wanted = self.words, self.colours, width, appearance.em, appearance.palette
        if wanted != self._laid_out_for:
            self._laid_out_for = wanted
            self._layout = layout = QTextLayout(unbroken(self.words), text_font(appearance.em))
            layout.setFormats([*self._underlines(), *self._coloured_phrases()])
            layout.beginLayout()
            while (line := layout.createLine()).isValid():
                line.setLineWidth(width)
                line.setPosition(QPointF(0, line.lineNumber() * self.line_height))
            layout.endLayout()
        return self._layout

    def _underlines(self) -> list[QTextLayout.FormatRange]:
        """Each term is underlined where it first occurs."""
        look = QTextCharFormat()
        look.setUnderlineStyle(QTextCharFormat.UnderlineStyle.DotLine)
        look.setUnderlineColor(QColor(self._appearance.colours.muted))
        first_places = {term: place for place, term in reversed(self._terms)}
        return [_formatted(place, look) for place in first_places.values()]

    def _coloured_phrases(self) -> list[QTextLayout.FormatRange]:
        formats = []
        for phrase, colour in self.colours.items():
            if found := re.search(rf"(?<!\w){re.escape(phrase)}", self.words):
                look = QTextCharFormat()
                look.setForeground(QColor(self._appearance.palette.text(colour)))
                look.setFontWeight(QFont.Weight.DemiBold)
                formats.append(_formatted(range(*found.span()), look))
        return formats

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setPen(QColor(self._appearance.colours.ink))
            self._lay_out(self.width()).draw(painter, QPointF())

    def term_at(self, point: QPoint) -> Term | None:
        layout = self._lay_out(self.width())
        number = point.y() // self.line_height
        if not 0 <= number < layout.lineCount():
            return None
        line = layout.lineAt(number)
        if point.x() > line.naturalTextWidth():
            return None
        index = line.xToCursor(point.x(), line.CursorPosition.CursorOnCharacter)
        return next((term for place, term in self._terms if index in place), None)

    def _define(self, point: QPoint) -> None:
        if term := self.term_at(point):
            show_definition(self, self.mapToGlobal(point), term)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        on_term = self.term_at(event.position().toPoint())
        self.setCursor(Qt.CursorShape.WhatsThisCursor if on_term else Qt.CursorShape.ArrowCursor)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._define(event.position().toPoint())

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            self._define(event.pos())
            return True
        return super().event(event)


def _formatted(place: range, look: QTextCharFormat) -> QTextLayout.FormatRange:
    made = QTextLayout.FormatRange()
    made.start = place.start
    made.length = len(place)
    made.format = look
    return made
