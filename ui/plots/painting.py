"""Paint marks with a QPainter, in pixels."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
import pyqtgraph as pg
from pyqtgraph.graphicsItems.ScatterPlotItem import renderSymbol
from pyqtgraph.Qt.internals import PrimitiveArray
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen, QPixmap
from PySide6.QtWidgets import QApplication

from app.plotting.marks import Area, Curve, Dash, Dots, Mark, Note, Region, Shade
from app.plotting.names import Name
from app.plotting.palette import DASHES
from app.plotting.plot import Axis, drawable
from numerics.arrays import Floats
from ui.appearance import Appearance

SYMBOLS = {
    "circle": "o",
    "triangle": "t1",
    "square": "s",
    "diamond": "d",
    "wedge": "t",
    "star": "star",
    "cross": "x",
}
_DEPTH: dict[type, int] = {Shade: 0, Area: 1, Region: 1, Curve: 2, Dots: 3, Note: 4}
_DRAFT_SHADE_SIZE = 160  # a draft's shading is smoothed up to this, and then scaled coarsely


def placed(values: Any, axis: Axis) -> Floats:
    """Data as the view's coordinates, which on a log axis are logarithms."""
    near = drawable(np.asarray(values, dtype=float), axis)
    return np.log10(near) if axis.log else near


def colour_of(mark: Mark, appearance: Appearance) -> QColor:
    return _colour(appearance.palette[mark.colour], mark.opacity)


def _colour(code: str, opacity: float) -> QColor:
    colour = QColor(code)
    colour.setAlphaF(opacity)
    return colour


def pen_of(curve: Curve, appearance: Appearance) -> QPen:
    # Qt has a much faster way to draw a line of one pixel, so nearly thin lines take it.
    width = appearance.line_width * curve.weight
    return QPen(
        _pen(
            appearance.palette[curve.colour],
            curve.opacity,
            1 if width < 1.25 else width,
            curve.dash,
        )
    )


@lru_cache(maxsize=256)
def _pen(code: str, opacity: float, width: float, dash: Dash) -> QPen:
    pen = QPen(_colour(code, opacity), width)
    pen.setCosmetic(True)
    pen.setCapStyle(Qt.PenCapStyle.FlatCap)
    if dashes := DASHES[dash]:
        pen.setDashPattern(list(dashes))
    return pen


def symbol_of(dots: Dots, appearance: Appearance, largest: int = 1000) -> QPixmap:
    colour = f"#{round(255 * dots.opacity):02x}{appearance.palette[dots.colour][1:]}"  # #AARRGGBB
    size = round(
        appearance.em * 0.68 * dots.size * (1 if dots.shape in ("circle", "square") else 1.2)
    )
    rim = appearance.palette["paper"] if dots.size > 0.7 else None
    paints = (colour, 0.55 * appearance.line_width, None) if dots.hollow else (rim, 1, colour)
    return _symbol(SYMBOLS[dots.shape], min(size, largest), *paints, appearance.pixel_ratio)


@lru_cache(maxsize=256)
def _symbol(
    shape: str, size: int, rim: str | None, width: float, fill: str | None, ratio: float
) -> QPixmap:
    pen = pg.mkPen(rim and QColor(rim), width=width)
    brush = pg.mkBrush(fill and QColor(fill))
    return QPixmap.fromImage(renderSymbol(shape, size, pen, brush, dpr=ratio))


@dataclass(frozen=True)
class Frame:
    """Where the axes' ranges lie on the screen."""

    x: Axis
    y: Axis
    area: QRectF
    room: QRectF  # for notes, which beside a bare picture may reach beyond its axes

    def pixels(self, x: Any, y: Any) -> tuple[Floats, Floats]:
        area = self.area
        return (
            _along(x, self.x, area.left(), area.width()),
            _along(y, self.y, area.bottom(), -area.height()),
        )

    def data(self, pixel: QPointF) -> tuple[float, float]:
        """The data at a pixel, kept within the axes."""
        across = (pixel.x() - self.area.left()) / max(self.area.width(), 1)
        up = (self.area.bottom() - pixel.y()) / max(self.area.height(), 1)
        return _value(across, self.x), _value(up, self.y)


def _along(values: Any, axis: Axis, start: float, length: float) -> Floats:
    scale = math.log10 if axis.log else float
    low, high = scale(axis.low), scale(axis.high)
    pixels_per_unit = length / (high - low)
    return placed(values, axis) * pixels_per_unit + (start - low * pixels_per_unit)


def _value(share: float, axis: Axis) -> float:
    share, (low, high) = min(max(share, 0), 1), (axis.low, axis.high)
    return min(low * (high / low) ** share if axis.log else low + share * (high - low), high)


class MarkPainter:
    """A draft is painted without antialiasing, which is several times as fast."""

    def __init__(
        self, painter: QPainter, frame: Frame, appearance: Appearance, draft: bool
    ) -> None:
        self._painter = painter
        self._frame = frame
        self._appearance = appearance
        self._draft = draft
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, not draft)

    def paint(self, marks: Iterable[Mark]) -> None:
        for mark in sorted((m for m in marks if len(m.x)), key=lambda m: _DEPTH[type(m)]):
            x, y = self._frame.pixels(mark.x, mark.y)
            match mark:
                case Shade():
                    self._shade(mark, x, y)
                case Area():
                    self._area(mark, x, y)
                case Region():
                    self._region(mark, x, y)
                case Curve():
                    self._curve(mark, x, y)
                case Dots():
                    self._dots(mark, x, y)
                case Note():
                    self._note(mark, x[0], y[0])

    def write(self, names: Iterable[Name]) -> None:
        self._painter.setFont(QApplication.font())
        corner = self._frame.area.bottomLeft()
        descent = self._painter.fontMetrics().descent()
        for name in names:
            self._painter.setPen(QColor(self._appearance.palette[name.colour]))
            self._painter.drawText(corner + QPointF(name.box[0], -name.box[1] - descent), name.text)

    def _shade(self, shade: Shade, x: Floats, y: Floats) -> None:
        pixels = self._appearance.palette.pixels(shade)[::-1].copy()
        image = pg.functions.ndarray_to_qimage(pixels, QImage.Format.Format_RGBX8888)
        image = image.convertToFormat(QImage.Format.Format_RGB32)
        if self._draft and not shade.blocky:
            smoothly = Qt.TransformationMode.SmoothTransformation
            image = image.scaled(_DRAFT_SHADE_SIZE, _DRAFT_SHADE_SIZE, mode=smoothly)
        smooth = not (self._draft or shade.blocky)
        self._painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, smooth)
        self._painter.drawImage(QRectF(x[0], y[1], x[1] - x[0], y[0] - y[1]), image)

    def _area(self, area: Area, x: Floats, y: Floats) -> None:
        real, (_, floor) = np.isfinite(y), self._frame.pixels(0, 0)
        if real.any():
            x, y = np.pad(x[real], 1, "edge"), np.pad(y[real], 1, constant_values=floor)
            self._painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
            self._painter.fillPath(pg.arrayToQPath(x, y), colour_of(area, self._appearance))
            self._painter.setRenderHint(QPainter.RenderHint.Antialiasing, not self._draft)

    def _region(self, region: Region, x: Floats, y: Floats) -> None:
        self._painter.fillPath(pg.arrayToQPath(x, y), colour_of(region, self._appearance))

    def _curve(self, curve: Curve, x: Floats, y: Floats) -> None:
        pen = pen_of(curve, self._appearance)
        real = np.isfinite(x + y)
        joined = real[1:] & real[:-1]
        is_path = np.count_nonzero(joined[1:] & joined[:-1]) > 0
        # Separate strokes are far quicker than a path, but their joints would show at rest.
        if is_path and (curve.dash != "solid" or not self._draft):
            self._painter.strokePath(pg.arrayToQPath(x, y, "finite"), pen)
        elif np.count_nonzero(joined):
            pen.setCapStyle(Qt.PenCapStyle.SquareCap if is_path else Qt.PenCapStyle.FlatCap)
            self._painter.setPen(pen)
            lines = _primitives(QLineF, np.array([x[:-1], y[:-1], x[1:], y[1:]]).T[joined])
            self._painter.drawLines(*lines.drawargs())

    def _dots(self, dots: Dots, x: Floats, y: Floats) -> None:
        symbol = symbol_of(dots, self._appearance)
        real = np.isfinite(x + y)
        if count := np.count_nonzero(real):
            # Each is a centre, a part of the symbol, two scales, a rotation and an opacity.
            scale = 1 / self._appearance.pixel_ratio
            fragments = np.empty((count, 10))
            fragments[:] = 0, 0, 0, 0, symbol.width(), symbol.height(), scale, scale, 0, 1
            fragments[:, 0], fragments[:, 1] = x[real], y[real]
            array = _primitives(QPainter.PixmapFragment, fragments)
            self._painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, False)
            self._painter.drawPixmapFragments(*array.drawargs(), symbol)  # type: ignore[call-arg]

    def _note(self, note: Note, x: float, y: float) -> None:
        self._painter.setFont(QApplication.font())
        self._painter.setPen(colour_of(note, self._appearance))
        size = self._painter.fontMetrics().size(0, note.text)
        room = self._frame.room
        (across, up), width, height = note.anchor, size.width(), size.height()
        left = min(max(x - across * width, room.left()), room.right() - width)
        top = min(max(y - (1 - up) * height, room.top()), room.bottom() - height)
        box = QRectF(left, top, width, height)
        self._painter.setClipping(False)  # notes are painted last
        self._painter.drawText(box, Qt.AlignmentFlag.AlignCenter, note.text)


def _primitives(kind: type, rows: Floats) -> Any:
    """An array of Qt's own structures, filled without a loop in Python."""
    array = PrimitiveArray(kind, rows.shape[1])
    array.resize(len(rows))
    array.ndarray()[:] = rows
    return array
