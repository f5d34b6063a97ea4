"""One pyqtgraph item for a whole list of marks, which costs far less than an item for each."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QGraphicsItem

from app.plotting.marks import Mark, Note
from app.plotting.names import Name
from app.plotting.plot import error_bars
from ui.appearance import Appearance
from ui.plots.painting import Frame, MarkPainter


def appearance_key(mark: Mark) -> list[object]:
    """All of a mark but its data."""
    return [type(mark), *(part for part in vars(mark).values() if type(part) is not np.ndarray)]


def _fingerprint(mark: Mark) -> list[object]:
    return [part.tobytes() if type(part) is np.ndarray else part for part in vars(mark).values()]


def keep_as_picture(item: QGraphicsItem, keep: bool) -> None:
    """Cache an item's pixels. It pays only if the item stands still while others change."""
    modes = QGraphicsItem.CacheMode
    mode = modes.DeviceCoordinateCache if keep else modes.NoCache
    if mode != item.cacheMode():
        item.setCacheMode(mode)


class Layer(pg.GraphicsObject):
    def __init__(self, appearance: Appearance, depth: int) -> None:
        super().__init__()
        self.setZValue(depth)
        self._appearance = appearance
        self._clip = QRectF()
        self._bounds = QRectF()
        self._marks: Sequence[Mark] = ()
        self._names: Sequence[Name] = ()
        self._frame: Frame | None = None
        self._shown: object = None
        self._draft = False

    def show_marks(
        self,
        marks: Sequence[Mark],
        frame: Frame,
        clip: QRectF,
        draft: bool,
        names: Sequence[Name] = (),
    ) -> None:
        """Nothing is painted if nothing has changed, except to replace a draft."""
        shown = [_fingerprint(mark) for mark in marks], frame, names
        if shown == self._shown and (draft or not self._draft):
            return
        bounds = frame.room if any(isinstance(mark, Note) for mark in marks) else clip
        if (bounds := bounds if marks else QRectF()) != self._bounds:
            self.prepareGeometryChange()
            self._bounds = bounds
        self._marks = marks
        self._frame = frame
        self._clip = clip
        self._shown = shown
        self._draft = draft
        self._names = names
        self.update()

    def boundingRect(self) -> QRectF:
        return self._bounds

    def paint(self, painter: QPainter, *_: Any) -> None:
        if self._frame:
            painter.setClipRect(self._clip.toRect(), Qt.ClipOperation.IntersectClip)
            marks = [*self._marks, *error_bars(self._marks, self._frame.x)]
            artist = MarkPainter(painter, self._frame, self._appearance, self._draft)
            artist.paint(marks)
            artist.write(self._names)
