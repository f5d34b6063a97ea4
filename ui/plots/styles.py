"""The pens, brushes and symbols of marks, for the plots and their legends."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from pyqtgraph.graphicsItems.ScatterPlotItem import drawSymbol, renderSymbol
from PySide6.QtCore import Qt
from PySide6.QtGui import QBrush, QColor, QPainter, QPen, QPixmap

from app.plotting.marks import Curve, Dash, Dots, Mark, Shape
from app.plotting.palette import DASHES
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
    """The look of a dot."""

    shape: Shape
    size: int
    code: str  # of its colour
    opacity: float
    is_filled: bool
    rim_code: str
    rim_opacity: float
    rim_width: float  # 0 for none

    def draw(self, painter: QPainter) -> None:
        """About the painter's origin. This leaves the painter scaled."""
        drawSymbol(painter, _SYMBOLS[self.shape], self.size, *self._pen_and_brush())

    @lru_cache(maxsize=256)  # noqa: B019
    def pixmap(self, pixel_ratio: float) -> QPixmap:
        pen, brush = self._pen_and_brush()
        image = renderSymbol(_SYMBOLS[self.shape], self.size, pen, brush, dpr=pixel_ratio)
        return QPixmap.fromImage(image)

    def _pen_and_brush(self) -> tuple[QPen, QBrush]:
        rim = _pen(self.rim_code, self.rim_opacity, self.rim_width) if self.rim_width else _NO_PEN
        return rim, QBrush(_colour(self.code, self.opacity)) if self.is_filled else _NO_BRUSH


def style_of(mark: Mark) -> list[object]:
    """All of a mark but its data, for comparing."""
    return [type(mark), *(part for part in vars(mark).values() if type(part) is not np.ndarray)]


def colour_of(mark: Mark, appearance: Appearance) -> QColor:
    return _colour(appearance.palette[mark.colour], mark.opacity)


def pen_of(curve: Curve, appearance: Appearance, *, square_ends: bool = False) -> QPen:
    """Square ends reach half a width beyond a stroke, and so hide the joints between strokes."""
    code = appearance.palette[curve.colour]
    return _pen(code, curve.opacity, _width(curve.weight, appearance), curve.dash, square_ends)


def _width(weight: float, appearance: Appearance) -> float:
    """Qt has a much faster way to draw a line of one pixel, so nearly thin lines take it."""
    width = appearance.line_width * weight
    return 1 if width < 1.25 else width


def symbol_of(dots: Dots, appearance: Appearance) -> Symbol:
    stretch = 1 if dots.shape in ("circle", "square") else 1.2  # pointed shapes look smaller
    size = round(appearance.em * 0.68 * dots.size * stretch)
    code = appearance.palette[dots.colour]
    if dots.hollow:
        rim = code, dots.opacity, 0.55 * appearance.line_width
    else:
        rim = appearance.palette["paper"], 1, 1 if dots.size > 0.7 else 0
    return Symbol(dots.shape, size, code, dots.opacity, not dots.hollow, *rim)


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
