"""A drawing for each kind of mark: its data as pixels and its style as pens, ready to paint."""

from typing import NamedTuple

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QImage, QPainter, QPainterPath, QPen

from app.plotting.marks import Area, Curve, Dots, Mark, Region, Shade
from app.plotting.plot import Axis, error_bars
from numerics.arrays import Floats
from ui.appearance import Appearance
from ui.plots.batches import draw_stamps, draw_strokes, stamps_at
from ui.plots.strokes import cut_off, dashes_of, strokes_of
from ui.plots.styles import colour_of, pen_of, symbol_of
from ui.plots.view_box import DataToPixels

_DRAFT_SHADE_SIZE = 160  # a draft's shading is smoothed up to this, and then scaled coarsely
_REACH = 100  # pixels; a dot or a dash that lies further beyond the box cannot show in it
_ANTIALIASING = QPainter.RenderHint.Antialiasing


class Setup(NamedTuple):
    """All that decides how a mark is drawn, besides the mark."""

    x: Axis  # the part that is on show
    to_pixels: DataToPixels
    outline: QRectF  # of the box, in pixels
    pixel_ratio: float
    appearance: Appearance
    draft: bool  # a draft is drawn without smoothing, which is several times as fast


class Drawing:
    depth: int  # one with a greater depth lies on top

    def paint(self, painter: QPainter) -> None:
        raise NotImplementedError


class ShadeDrawing(Drawing):
    depth = 0

    def __init__(self, shade: Shade, setup: Setup) -> None:
        pixels = setup.appearance.palette.pixels(shade)
        rows, columns, _ = pixels.shape
        image = QImage(pixels.data, columns, rows, QImage.Format.Format_RGBA8888)
        # Qt scales an opaque image in the screen's own format several times as fast.
        self._image = image.convertToFormat(QImage.Format.Format_RGB32)
        if setup.draft and not shade.blocky:
            smoothly = Qt.TransformationMode.SmoothTransformation
            self._image = self._image.scaled(_DRAFT_SHADE_SIZE, _DRAFT_SHADE_SIZE, mode=smoothly)
        self._smooth = not (setup.draft or shade.blocky)
        (left, right), (bottom, top) = setup.to_pixels(shade.x, shade.y)
        self._corner = QPointF(left, bottom)  # where the image's first row starts
        self._scale = (right - left) / self._image.width(), (top - bottom) / self._image.height()

    def paint(self, painter: QPainter) -> None:
        painter.save()
        painter.setRenderHint(_ANTIALIASING, False)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, self._smooth)
        painter.translate(self._corner)
        painter.scale(*self._scale)
        painter.drawImage(QRectF(self._image.rect()), self._image)
        painter.restore()


class FillDrawing(Drawing):
    depth = 1

    def __init__(self, mark: Area | Region, setup: Setup) -> None:
        is_area = isinstance(mark, Area)
        corners = _down_to_zero(mark) if is_area else (mark.x, mark.y)
        self._path = pg.arrayToQPath(*setup.to_pixels(*corners))
        self._colour = colour_of(mark, setup.appearance)
        self._smooth = not (setup.draft or is_area)

    def paint(self, painter: QPainter) -> None:
        painter.setRenderHint(_ANTIALIASING, self._smooth)
        painter.fillPath(self._path, self._colour)


def _down_to_zero(area: Mark) -> tuple[Floats, Floats]:
    """An area's outline, which comes down to y = 0 at its ends and on both sides of each gap."""
    real = np.isfinite(area.x + area.y)
    is_first = real & ~np.append(False, real[:-1])
    is_last = real & ~np.append(real[1:], False)
    zero = np.zeros_like(area.y)
    heights = np.column_stack([zero, area.y, zero])
    kept = np.column_stack([is_first, real, is_last])
    return np.repeat(area.x, 3)[kept.ravel()], heights[kept]


class CurveDrawing(Drawing):
    """Separate strokes are far quicker than a path, but their joints would show at rest."""

    depth = 2

    def __init__(self, curve: Curve, setup: Setup) -> None:
        x, y = setup.to_pixels(curve.x, curve.y)
        self._smooth = not setup.draft
        self._pen = pen_of(curve, setup.appearance)
        self._strokes = strokes_of(x, y)
        self._path: QPainterPath | None = None
        if curve.dash != "solid":  # a line that runs to infinity would have thousands of dashes
            furthest = max(setup.outline.right(), setup.outline.bottom())
            self._strokes = cut_off(self._strokes, furthest + _REACH)
        if len(self._strokes) < 2 or not _has_joints(x, y):
            return
        if setup.draft and curve.dash == "solid":
            self._pen = pen_of(curve, setup.appearance, square_ends=True)
        elif setup.draft:
            width = self._pen.widthF() / setup.pixel_ratio
            pattern = [width * length for length in self._pen.dashPattern()]
            self._strokes = dashes_of(self._strokes, pattern)
            self._pen = QPen(self._pen)
            self._pen.setStyle(Qt.PenStyle.SolidLine)
        else:
            self._path = pg.arrayToQPath(x, y, connect="finite")

    def paint(self, painter: QPainter) -> None:
        painter.setRenderHint(_ANTIALIASING, self._smooth)
        painter.setPen(self._pen)
        if self._path is None:
            draw_strokes(painter, self._strokes)
        else:
            painter.drawPath(self._path)


def _has_joints(x: Floats, y: Floats) -> bool:
    real = np.isfinite(x + y)
    return bool(np.count_nonzero(real[:-2] & real[1:-1] & real[2:]))


class ErrorBarsDrawing(CurveDrawing):
    depth = 3


class DotsDrawing(Drawing):
    depth = 4

    def __init__(self, dots: Dots, setup: Setup) -> None:
        x, y = setup.to_pixels(dots.x, dots.y)
        middle = setup.outline.center()
        reach = max(setup.outline.width(), setup.outline.height()) / 2 + _REACH
        is_near = np.maximum(abs(x - middle.x()), abs(y - middle.y())) < reach
        self._symbol = symbol_of(dots, setup.appearance).pixmap(setup.pixel_ratio)
        self._stamps = stamps_at(x[is_near], y[is_near], self._symbol)

    def paint(self, painter: QPainter) -> None:
        painter.setRenderHint(_ANTIALIASING, False)
        draw_stamps(painter, self._stamps, self._symbol)


def drawings_of(mark: Mark, setup: Setup) -> list[Drawing]:
    """A Note has none, since it may reach beyond the box: see labels.py."""
    match mark:
        case Curve():
            return [CurveDrawing(mark, setup)]
        case Dots():
            bars = [ErrorBarsDrawing(each, setup) for each in error_bars([mark], setup.x)]
            return [*bars, DotsDrawing(mark, setup)]
        case Area() | Region():
            return [FillDrawing(mark, setup)]
        case Shade():
            return [ShadeDrawing(mark, setup)]
    return []
