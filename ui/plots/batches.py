"""Hands many strokes or stamps to a QPainter in one call, where a loop in Python would be slow."""

import numpy as np
from PySide6.QtCore import QLineF
from PySide6.QtGui import QPainter, QPixmap
from shiboken6 import wrapInstance

from numerics.arrays import Floats


def draw_strokes(painter: QPainter, strokes: Floats) -> None:
    """Each row has the x and y of one end, and then of the other, just as a QLineF has."""
    rows = np.ascontiguousarray(strokes, dtype=np.float64)
    if len(rows):
        painter.drawLines(wrapInstance(rows.ctypes.data, QLineF), len(rows))  # type: ignore[call-overload]


def stamps_at(x: Floats, y: Floats, pixmap: QPixmap) -> Floats:
    """A row for each place, with the fields of a PixmapFragment that centres the pixmap there."""
    rows = np.empty((len(x), 10))
    rows[:, 0] = x
    rows[:, 1] = y
    scale = 1 / pixmap.devicePixelRatio()
    # The part of the pixmap, its scale across and down, its rotation and its opacity.
    rows[:, 2:] = 0, 0, pixmap.width(), pixmap.height(), scale, scale, 0, 1
    return rows


def draw_stamps(painter: QPainter, stamps: Floats, pixmap: QPixmap) -> None:
    """`stamps` are from `stamps_at`."""
    if len(stamps):
        first = wrapInstance(stamps.ctypes.data, QPainter.PixmapFragment)
        painter.drawPixmapFragments(first, len(stamps), pixmap)  # type: ignore[arg-type]
