"""The words inside a plot: its notes, and the names beside its curves."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontInfo, QFontMetrics, QPainter
from PySide6.QtWidgets import QApplication, QGraphicsItem

from app.plotting.curve_labels import CurveLabel
from app.plotting.marks import Mark, Note
from ui.appearance import Appearance
from ui.plots.view_box import ViewBox

_OVERHANG = 2  # how far a letter may reach beyond its box, in pixels


class _Label(NamedTuple):
    text: str
    colour: QColor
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
        labels = [*self._place_notes(notes, room), *map(self._place_name, names)]
        if labels == self._labels:
            return
        bounds = QRectF()
        for label in labels:
            bounds = bounds.united(label.box.adjusted(-_OVERHANG, -_OVERHANG, _OVERHANG, _OVERHANG))
        self.prepareGeometryChange()
        self._labels = labels
        self._bounds = bounds
        self.update()

    def _place_notes(self, notes: Sequence[Note], room: QRectF) -> list[_Label]:
        if not notes:
            return []
        metrics = {size: QFontMetrics(_font(size)) for size in {note.size for note in notes}}
        xs, ys = self._box.to_pixels()([n.x[0] for n in notes], [n.y[0] for n in notes])
        labels = []
        for note, x, y in zip(notes, xs.tolist(), ys.tolist(), strict=True):
            size = metrics[note.size].size(0, note.text)
            width, height = size.width(), size.height()
            across, up = note.anchor
            left = min(max(x - across * width, room.left()), room.right() - width)
            top = min(max(y - (1 - up) * height, room.top()), room.bottom() - height)
            colour = QColor(self._appearance.palette.text(note.colour))
            labels.append(_Label(note.text, colour, QRectF(left, top, width, height), note.size))
        return labels

    def _place_name(self, name: CurveLabel) -> _Label:
        left, bottom, right, top = name.box
        area = self._box.area
        box = QRectF(area.left() + left, area.bottom() - top, right - left, top - bottom)
        return _Label(name.text, QColor(self._appearance.palette.text(name.colour)), box)

    def boundingRect(self) -> QRectF:
        return self._bounds

    def paint(self, painter: QPainter, *_: Any) -> None:
        fonts = {size: _font(size) for size in {label.size for label in self._labels}}
        for label in self._labels:
            painter.setFont(fonts[label.size])
            painter.setPen(label.colour)
            flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip
            painter.drawText(label.box, flags, label.text)
