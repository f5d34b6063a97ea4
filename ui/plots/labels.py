"""The words inside a plot: its notes, and the names beside its curves."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontInfo, QPainter
from PySide6.QtWidgets import QApplication, QGraphicsItem

from app.plotting.curve_labels import CurveLabel
from app.plotting.marks import Mark, Note
from ui.appearance import Appearance
from ui.plots.view_box import ViewBox
from ui.text_size import text_size

_OVERHANG = 2  # how far a letter may reach beyond its box, in pixels
_CENTRED = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip


class _Label(NamedTuple):
    text: str
    colour: str
    box: QRectF  # in pixels
    size: float = 1


def _font(size: float) -> QFont:
    font = QApplication.font()
    if size != 1:
        font.setPixelSize(round(size * QFontInfo(font).pixelSize()))
    return font


class Labels(QGraphicsItem):
    """One item writes them all, since an item for each costs more: see docs/architecture.md.

    It lies above the box and not in it, because a picture's notes may reach beyond the box.
    """

    def __init__(self, box: ViewBox, appearance: Appearance, *, depth: int) -> None:
        super().__init__()
        self._box = box
        self._appearance = appearance
        self._labels: list[_Label] = []
        self._bounds = QRectF()
        self.setZValue(depth)
        box.scene().addItem(self)

    def write(self, marks: Sequence[Mark], names: Sequence[CurveLabel], room: QRectF) -> None:
        """Write the notes among `marks`, within `room`, and the names."""
        notes = [mark for mark in marks if isinstance(mark, Note) and len(mark.x)]
        labels = [*self._place_notes(notes, room), *self._place_names(names)]
        if labels == self._labels:
            return
        bounds = QRectF()
        for label in labels:
            bounds = bounds.united(label.box)
        self.prepareGeometryChange()
        self._labels = labels
        self._bounds = bounds.adjusted(-_OVERHANG, -_OVERHANG, _OVERHANG, _OVERHANG)
        self.update()

    def _place_notes(self, notes: Sequence[Note], room: QRectF) -> list[_Label]:
        if not notes:
            return []
        fonts = {size: _font(size) for size in {note.size for note in notes}}
        xs, ys = self._box.to_pixels()([n.x[0] for n in notes], [n.y[0] for n in notes])
        labels = []
        for note, x, y in zip(notes, xs.tolist(), ys.tolist(), strict=True):
            width, height = text_size(note.text, fonts[note.size])
            across, up = note.anchor
            left = min(max(x - across * width, room.left()), room.right() - width)
            top = min(max(y - (1 - up) * height, room.top()), room.bottom() - height)
            colour = self._appearance.palette.text(note.colour)
            labels.append(_Label(note.text, colour, QRectF(left, top, width, height), note.size))
        return labels

    def _place_names(self, names: Sequence[CurveLabel]) -> list[_Label]:
        if not names:
            return []
        area = self._box.area
        labels = []
        for name in names:
            left, bottom, right, top = name.box
            box = QRectF(area.left() + left, area.bottom() - top, right - left, top - bottom)
            labels.append(_Label(name.text, self._appearance.palette.text(name.colour), box))
        return labels

    def boundingRect(self) -> QRectF:
        return self._bounds

    def paint(self, painter: QPainter, *_: Any) -> None:
        fonts = {size: _font(size) for size in {label.size for label in self._labels}}
        for label in self._labels:
            painter.setFont(fonts[label.size])
            painter.setPen(QColor(label.colour))
            painter.drawText(label.box, _CENTRED, label.text)
