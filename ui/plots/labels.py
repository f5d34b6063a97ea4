"""The words inside a plot: its notes, and the names beside its curves."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFont, QTextOption
from PySide6.QtWidgets import QApplication, QGraphicsTextItem

from app.plotting.curve_labels import CurveLabel
from app.plotting.marks import Mark, Note
from ui.appearance import Appearance
from ui.plots.styles import colour_of
from ui.plots.view_box import DataToPixels, ViewBox


class _Style(NamedTuple):
    text: str
    colour: QColor
    font: QFont


class _Label(QGraphicsTextItem):
    """Centred lines with no margin. Its position is its top left corner, in pixels."""

    def __init__(self) -> None:
        super().__init__()
        self.document().setDocumentMargin(0)
        self.document().setDefaultTextOption(QTextOption(Qt.AlignmentFlag.AlignCenter))
        self.document().setUndoRedoEnabled(False)
        self._style: _Style | None = None

    def write(self, style: _Style) -> None:
        if style == self._style:
            return
        self._style = style
        if style.font != self.font():
            self.setFont(style.font)
        if self.textWidth() >= 0:
            self.setTextWidth(-1)
        self.setDefaultTextColor(style.colour)
        self.setPlainText(style.text)
        if "\n" in style.text:  # lines are centred only within a given width
            self.setTextWidth(self.document().idealWidth() + 1)


class Labels:
    """They lie above the box and not in it, since beside a picture they may reach beyond it."""

    def __init__(self, box: ViewBox, appearance: Appearance, *, depth: int) -> None:
        self._box = box
        self._appearance = appearance
        self._depth = depth
        self._labels: list[_Label] = []

    def show(self, marks: Sequence[Mark], names: Sequence[CurveLabel], room: QRectF) -> None:
        """Write the notes among `marks`, within `room`, and the names."""
        notes = [mark for mark in marks if isinstance(mark, Note) and len(mark.x)]
        self._keep(len(notes) + len(names))
        if not (notes or names):
            return
        labels = iter(self._labels)
        font = QApplication.font()
        to_pixels = self._box.to_pixels()
        for note in notes:
            label = next(labels)
            label.write(_Style(note.text, colour_of(note, self._appearance), font))
            self._place_note(label, note, to_pixels, room)
        area = self._box.area
        for name in names:
            label = next(labels)
            label.write(_Style(name.text, QColor(self._appearance.palette[name.colour]), font))
            left, _, _, top = name.box
            label.setPos(area.left() + left, area.bottom() - top)

    def _place_note(self, label: _Label, note: Note, to_pixels: DataToPixels, room: QRectF) -> None:
        x, y = to_pixels(note.x[0], note.y[0])
        across, up = note.anchor
        size = label.boundingRect().size()
        left = float(x) - across * size.width()
        top = float(y) - (1 - up) * size.height()
        label.setPos(
            min(max(left, room.left()), room.right() - size.width()),
            min(max(top, room.top()), room.bottom() - size.height()),
        )

    def _keep(self, count: int) -> None:
        """Have this many labels on show. The others wait, hidden."""
        while len(self._labels) < count:
            label = _Label()
            label.setZValue(self._depth)
            self._box.scene().addItem(label)
            self._labels.append(label)
        for index, label in enumerate(self._labels):
            label.setVisible(index < count)
