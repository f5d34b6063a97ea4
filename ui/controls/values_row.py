"""The scene's labelled values, each a small label over a large number."""

from PySide6.QtCore import QEvent, QPoint, QRect, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QHelpEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QSizePolicy

from app.plotting.plot import Plot, Value
from app.scenes.view import View
from ui.appearance import Appearance
from ui.text_size import text_width
from ui.theme import LARGE_TEXT, MARGIN, SMALL_TEXT, text_font
from ui.tips import meanings, show_tip

MOST_VALUES = 4


class ValuesRow(QLabel):
    """It paints its own text, since labels would have the window laid out again in every frame."""

    def __init__(self, appearance: Appearance) -> None:
        super().__init__()
        self._appearance = appearance
        self.values: list[Value] = []
        self._views: list[View] = []  # the view that each value is from
        self._widths: list[int] = []  # they only grow while the labels stay, so nothing jitters
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        appearance.changed.connect(self._restyle)
        self._restyle()

    def _restyle(self) -> None:
        self._label_font = text_font(self._appearance.em, SMALL_TEXT)
        size = 1 if self._appearance.is_tight else LARGE_TEXT
        self._number_font = text_font(self._appearance.em, size, strong=True)
        self._label_height = QFontMetrics(self._label_font).height()
        self.setFixedHeight(self._label_height + QFontMetrics(self._number_font).height() + 2)
        self._widths = [self._width_of(value) for value in self.values]

    def _width_of(self, value: Value) -> int:
        label = text_width(value.label, self._label_font)
        number = text_width(value.text, self._number_font)
        return max(label, number) + MARGIN

    @property
    def width_needed(self) -> int:
        return sum(self._widths)

    def draw(self, plots: dict[View, Plot], named: tuple[str, ...]) -> None:
        """If any labels are `named`, only their values are shown, in that order."""
        sources = {value: view for view, plot in plots.items() for value in plot.values}
        chosen = [value for label in named for value in sources if value.label == label]
        values = (chosen if named else list(sources))[:MOST_VALUES]
        if values == self.values:
            return
        widths = [self._width_of(value) for value in values]
        same_labels = [value.label for value in values] == [value.label for value in self.values]
        if same_labels:
            widths = list(map(max, widths, self._widths))
        if same_labels and widths == self._widths:
            self._update_numbers(values)
        else:
            self.update()
        self.values = values
        self._views = [sources[value] for value in values]
        self._widths = widths
        self.setAccessibleName(". ".join(f"{value.label}: {value.text}" for value in values))

    def _update_numbers(self, values: list[Value]) -> None:
        """Have only those numbers painted again that differ from the ones on show."""
        for new, old, box in zip(values, self.values, self._boxes(), strict=True):
            if new != old:
                self.update(self._number_box(box))

    def _number_box(self, box: QRect) -> QRect:
        return box.adjusted(0, self._label_height + 1, 0, 0)

    def _boxes(self) -> list[QRect]:
        """If the values lack room, each gives up the same share."""
        share = min((self.width() + MARGIN // 2) / max(self.width_needed, 1), 1)
        boxes = []
        left = 0
        for width in self._widths:
            boxes.append(QRect(left, 0, round(share * width), self.height()))
            left += round(share * width)
        return boxes

    def paintEvent(self, event: QPaintEvent) -> None:
        colours = self._appearance.colours
        with QPainter(self) as painter:
            for value, box in zip(self.values, self._boxes(), strict=True):
                below = self._number_box(box)
                if event.rect().top() < below.top():
                    _write(painter, value.label, box, self._label_font, colours.muted)
                if event.region().intersects(below):
                    _write(painter, value.text, below, self._number_font, colours.ink)

    def _tip_at(self, point: QPoint) -> list[str]:
        for value, view, box in zip(self.values, self._views, self._boxes(), strict=True):
            if box.contains(point):
                return [f"{value.label}: {value.text}", *meanings(value.label, view)]
        return []

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            show_tip(event, self, self._tip_at(event.pos()))
            return True
        return super().event(event)


def _write(painter: QPainter, text: str, box: QRect, font: QFont, colour: str) -> None:
    painter.setFont(font)
    painter.setPen(QColor(colour))
    room = box.width() - 4
    if text_width(text, font) >= room:
        text = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, room)
    painter.drawText(box, Qt.AlignmentFlag.AlignTop, text)
