"""The legend: a row of buttons above the plot, so it covers no data. Each hides its curve."""

from PySide6.QtCore import QLineF, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractButton, QApplication, QSizePolicy, QWidget

from app.plotting.marks import Curve, Dots, Mark
from app.words import shortened
from ui.look import Look
from ui.plots.layer import appearance
from ui.plots.painting import colour_of, pen_of, symbol_of


class Entry(QAbstractButton):
    def __init__(self, mark: Mark, look: Look, parent: QWidget) -> None:
        super().__init__(parent)
        self.mark, self._look = mark, look
        self.setCheckable(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    @property
    def _swatch_width(self) -> float:
        return self._look.em * (1.7 if isinstance(self.mark, Curve) else 1.1)

    def sizeHint(self) -> QSize:
        metrics = QFontMetrics(QApplication.font())  # its own font follows a moment later
        text = metrics.horizontalAdvance(shortened(self.mark.label))
        return QSize(round(self._swatch_width + text + self._look.em), metrics.height() + 3)

    def paintEvent(self, event: QPaintEvent) -> None:
        mark, look, middle, swatch = self.mark, self._look, self.height() / 2, self._swatch_width
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QColor(look.palette["ink" if self.isChecked() else "grey"]))
            if self.hasFocus():
                painter.drawRect(self.rect())
            font = QFont(self.font())
            font.setStrikeOut(not self.isChecked())
            painter.setFont(font)
            words = self.rect().adjusted(round(swatch + look.em / 3), 0, 0, 0)
            label = shortened(mark.label)
            if self.width() < self.sizeHint().width():
                elide = Qt.TextElideMode.ElideMiddle
                label = painter.fontMetrics().elidedText(label, elide, words.width())
            painter.drawText(words, Qt.AlignmentFlag.AlignVCenter, label)
            painter.setOpacity(1 if self.isChecked() else 0.3)
            if isinstance(mark, Curve):
                painter.setPen(pen_of(mark, look))
                painter.drawLine(QLineF(1, middle, swatch, middle))
            elif isinstance(mark, Dots):
                symbol = symbol_of(mark, look, largest=look.em)
                half = symbol.deviceIndependentSize().width() / 2
                painter.drawPixmap(QPointF(swatch / 2 + 1 - half, middle - half), symbol)
            else:
                patch = QRectF(1, middle - look.em * 0.4, swatch, look.em * 0.8)
                painter.fillRect(patch, colour_of(mark, look))


class Legend(QWidget):
    toggled = Signal(str)

    def __init__(self, look: Look) -> None:
        super().__init__()
        self._look = look
        self.entries: dict[str, Entry] = {}
        self._shown: object = None
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setFixedHeight(0)

    def draw(self, marks: list[Mark], hidden: frozenset[str], steady: bool) -> None:
        wanted = hidden, [appearance(mark) for mark in marks]
        if wanted == self._shown:
            return
        old, self.entries, self._shown = self.entries, {}, wanted
        names = list(old)
        for mark in marks:
            entry = old.pop(mark.name) if mark.name in old else self._entry(mark)
            self.entries[mark.name] = entry
            if appearance(entry.mark) != appearance(mark):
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
            self.flow(afresh=names != list(self.entries))

    def _entry(self, mark: Mark) -> Entry:
        entry, name = Entry(mark, self._look, self), mark.name
        entry.clicked.connect(lambda: self.toggled.emit(name))
        entry.show()
        return entry

    def flow(self, afresh: bool = True) -> None:
        """Fill rows like words. While only labels change, rows stay, so the plot holds still."""
        bottom = self._fill(self.width())
        self.setFixedHeight(bottom if afresh else max(bottom, self.height()))

    def _squeeze(self) -> None:
        """Keep the height, and elide the longest labels as far as that takes."""
        widest, em = self.width(), self._look.em
        while self._fill(widest) > self.height() and widest > 3 * em:
            widest = max(entry.width() for entry in self.entries.values()) - em // 2

    def _fill(self, widest: int) -> int:
        """Lay the entries out, and give the height that they take."""
        left = top = bottom = 0
        for entry in self.entries.values():
            size = entry.sizeHint()
            width = min(size.width(), widest)
            if left and left + width > self.width():
                left, top = 0, bottom
            entry.setGeometry(left, top, width, size.height())
            left, bottom = left + width, top + size.height()
        return bottom

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self.flow()
