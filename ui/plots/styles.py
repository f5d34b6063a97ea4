"""The pens, brushes and symbols of marks, for the plots and their legends."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QBrush, QColor, QPen

from app.plotting.marks import Curve, Dash, Dots, Mark, Shape
from app.plotting.palette import DASHES
from app.plotting.plot import ERROR_BAR_WEIGHT
from ui.appearance import Appearance

_SYMBOLS: dict[Shape, str] = {
    "circle": "o",
    "triangle": "t1",
    "square": "s",
    "diamond": "d",
    "wedge": "t",
    "star": "star",
    "cross": "x",
    "plus": "+",
    "left": "t3",
    "right": "t2",
}
_NO_PEN = QPen(Qt.PenStyle.NoPen)
_NO_BRUSH = QBrush()


class Symbol(NamedTuple):
    """The look of dots, in the terms of pyqtgraph's ScatterPlotItem."""

    symbol: str
    size: int
    pen: QPen
    brush: QBrush


def style_of(mark: Mark) -> list[object]:
    """All of a mark but its data, for comparing."""
    return [type(mark), *(part for part in vars(mark).values() if type(part) is not np.ndarray)]


def colour_of(mark: Mark, appearance: Appearance) -> QColor:
    return _colour(appearance.palette[mark.colour], mark.opacity)


def pen_of(curve: Curve, appearance: Appearance, *, square_ends: bool = False) -> QPen:
    """Square ends reach half a width beyond a stroke, and so hide the joints between strokes."""
    code = appearance.palette[curve.colour]
    return _pen(code, curve.opacity, _width(curve.weight, appearance), curve.dash, square_ends)


def error_bar_pen(dots: Dots, appearance: Appearance) -> QPen:
    width = _width(ERROR_BAR_WEIGHT, appearance)
    return _pen(appearance.palette[dots.colour], dots.opacity, width)


def _width(weight: float, appearance: Appearance) -> float:
    """Qt has a much faster way to draw a line of one pixel, so nearly thin lines take it."""
    width = appearance.line_width * weight
    return 1 if width < 1.25 else width


def symbol_of(dots: Dots, appearance: Appearance) -> Symbol:
    """Equal dots get the very same pen and brush, by which pyqtgraph knows a symbol again."""
    palette = appearance.palette
    stretch = 1 if dots.shape in ("circle", "square") else 1.2  # pointed shapes look smaller
    size = round(appearance.em * 0.68 * dots.size * stretch)
    if dots.hollow:
        pen = _pen(palette[dots.colour], dots.opacity, 0.55 * appearance.line_width)
        return Symbol(_SYMBOLS[dots.shape], size, pen, _NO_BRUSH)
    rim = _pen(palette["paper"], 1, 1) if dots.size > 0.7 else _NO_PEN
    return Symbol(_SYMBOLS[dots.shape], size, rim, _brush(palette[dots.colour], dots.opacity))


def _colour(code: str, opacity: float) -> QColor:
    colour = QColor(code)
    colour.setAlphaF(opacity)
    return colour


@lru_cache(maxsize=256)
def _pen(
    code: str, opacity: float, width: float, dash: Dash = "solid", square_ends: bool = False
) -> QPen:
    pen = QPen(_colour(code, opacity), width)
    pen.setCosmetic(True)  # its width is in pixels, at any zoom
    pen.setCapStyle(Qt.PenCapStyle.SquareCap if square_ends else Qt.PenCapStyle.FlatCap)
    if dashes := DASHES[dash]:
        pen.setDashPattern(list(dashes))
    return pen


@lru_cache(maxsize=256)
def _brush(code: str, opacity: float) -> QBrush:
    return QBrush(_colour(code, opacity))
