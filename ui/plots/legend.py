"""The legend: a row of buttons above the plot, so it covers no data. Each hides its curve."""

from PySide6.QtCore import QLineF, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QAbstractButton, QApplication, QSizePolicy, QWidget

from app.plotting.marks import Curve, Dots, Mark
from app.plotting.plot import Plot
from app.words import shortened
from ui.appearance import Appearance
from ui.plots.styles import colour_of, pen_of, style_of, symbol_of
from ui.text_size import text_width

_INSET = 3  # pixels, which keep the swatch clear of the outline


def _row_height() -> int:
    return QFontMetrics(QApplication.font()).height() + 3


class Entry(QAbstractButton):
    def __init__(self, mark: Mark, appearance: Appearance, parent: QWidget) -> None:
        super().__init__(parent)
        self.mark = mark
        self._appearance = appearance
        self.setCheckable(True)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    @property
    def _swatch_width(self) -> float:
        return self._appearance.em * (2.3 if isinstance(self.mark, Curve) else 1.1)

    def sizeHint(self) -> QSize:
        font = QApplication.font()  # its own font follows a moment later
        text = text_width(shortened(self.mark.label), font)
        return QSize(round(self._swatch_width + text + self._appearance.em), _row_height())

    def paintEvent(self, event: QPaintEvent) -> None:
        mark = self.mark
        appearance = self._appearance
        middle = self.height() / 2
        swatch = self._swatch_width
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self.hasFocus() or self.underMouse():
                self._paint_outline(painter)
            painter.setPen(QColor(appearance.palette["ink" if self.isChecked() else "grey"]))
            font = QFont(self.font())
            font.setStrikeOut(not self.isChecked())
            painter.setFont(font)
            painter.translate(_INSET, 0)
            words = self.rect().adjusted(round(swatch + appearance.em / 3), 0, -_INSET, 0)
            label = shortened(mark.label)
            if self.width() < self.sizeHint().width():
                elide = Qt.TextElideMode.ElideMiddle
                label = painter.fontMetrics().elidedText(label, elide, words.width())
            painter.drawText(words, Qt.AlignmentFlag.AlignVCenter, label)
            painter.setOpacity(1 if self.isChecked() else 0.3)
            if isinstance(mark, Curve):
                painter.setPen(pen_of(mark, appearance))
                painter.drawLine(QLineF(1, middle, swatch, middle))
            elif isinstance(mark, Dots):
                self._paint_symbol(painter, mark, QPointF(swatch / 2 + 1, middle))
            else:
                patch = QRectF(1, middle - appearance.em * 0.4, swatch, appearance.em * 0.8)
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(colour_of(mark, appearance))
                painter.drawRoundedRect(patch, 2, 2)

    def _paint_outline(self, painter: QPainter) -> None:
        colours = self._appearance.colours
        painter.setPen(QPen(QColor(colours.accent if self.hasFocus() else colours.line), 2))
        painter.drawRoundedRect(self.rect().adjusted(1, 1, -1, -1), 4, 4)

    def _paint_symbol(self, painter: QPainter, dots: Dots, centre: QPointF) -> None:
        symbol = symbol_of(dots, self._appearance)
        symbol = symbol._replace(size=min(symbol.size, self._appearance.em))
        painter.translate(centre)
        symbol.draw(painter)


class Legend(QWidget):
    toggled = Signal(str)

    def __init__(self, appearance: Appearance) -> None:
        super().__init__()
        self._appearance = appearance
        self.entries: dict[str, Entry] = {}
        self._shown: object = None
        self._labelled: set[str] = set()
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setFixedHeight(0)

    def draw(self, marks: list[Mark], plot: Plot, steady: bool) -> None:
        """`marks` are those of the plot's legend to list.

        A labelled mark with nothing to draw may have something at the next step, so its coming
        and going does not take a row away.
        """
        hidden = plot.hidden
        labelled = {mark.name for mark in plot.marks if mark.label}
        wanted = hidden, labelled, [style_of(mark) for mark in marks]
        if wanted == self._shown:
            return
        old = self.entries
        self.entries = {}
        self._shown = wanted
        afresh = labelled != self._labelled
        self._labelled = labelled
        for mark in marks:
            entry = old.pop(mark.name) if mark.name in old else self._entry(mark)
            self.entries[mark.name] = entry
            if style_of(entry.mark) != style_of(mark):
                entry.update()
            entry.mark = mark
            entry.setAccessibleName(f"Show {mark.label}")
            entry.setChecked(mark.name not in hidden)
        for entry in old.values():
            entry.hide()
            entry.deleteLater()
        if steady:
            self._squeeze()
        else:
            self.flow(afresh=afresh)

    def _entry(self, mark: Mark) -> Entry:
        entry = Entry(mark, self._appearance, self)
        name = mark.name
        entry.clicked.connect(lambda: self.toggled.emit(name))
        entry.show()
        return entry

    def flow(self, afresh: bool = True) -> None:
        """Fill rows like words. While only labels change, rows stay, so the plot holds still."""
        bottom = max(self._fill(self.width()), _row_height() if self._labelled else 0)
        self.setFixedHeight(bottom if afresh else max(bottom, self.height()))

    def _squeeze(self) -> None:
        """Keep the height, and elide the longest labels as far as that takes."""
        widest = self.width()
        em = self._appearance.em
        while self._fill(widest) > self.height() and widest > 3 * em:
            widest = max(entry.width() for entry in self.entries.values()) - em // 2

    def _fill(self, widest: int) -> int:
        """Lay the entries out, and give the height that they take."""
        left = top = bottom = 0
        for entry in self.entries.values():
            size = entry.sizeHint()
            width = min(size.width(), widest)
            if left and left + width > self.width():
                left = 0
                top = bottom
            entry.setGeometry(left, top, width, size.height())
            left = left + width
            bottom = top + size.height()
        return bottom

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self.flow()
