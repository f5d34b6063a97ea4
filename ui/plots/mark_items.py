"""The item for each kind of mark, and how a mark's data and style are put into it."""

from typing import Any, NamedTuple

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QImage, QPainter, QTransform
from PySide6.QtWidgets import QGraphicsPathItem

from app.plotting.marks import Area, Curve, Dots, Mark, Region, Shade
from app.plotting.plot import CAP_WIDTH, Axis
from numerics.arrays import Floats
from ui.appearance import Appearance
from ui.plots.styles import Symbol, colour_of, error_bar_pen, pen_of, symbol_of
from ui.plots.view_box import to_view

_DRAFT_SHADE_SIZE = 160  # a draft's shading is smoothed up to this, and then scaled coarsely


class Setup(NamedTuple):
    """All that decides how a mark is drawn, besides the mark."""

    x: Axis
    y: Axis
    stretch: float  # the pixels for a unit of y, over those for a unit of x
    appearance: Appearance
    draft: bool  # a draft is drawn without smoothing, which is several times as fast

    def in_view(self, mark: Mark) -> tuple[Floats, Floats]:
        return to_view(mark.x, self.x), to_view(mark.y, self.y)


class _FillsTheBox:
    """pyqtgraph finds an item's bounds from its data after every change, which takes longer than
    to draw a short curve. The whole box is repainted anyway, so these items claim all of it.
    """

    _bounds = QRectF()

    def set_bounds(self: Any, bounds: QRectF) -> None:
        """They are given in the view's coordinates."""
        bounds = self.mapRectFromParent(bounds)
        if bounds != self._bounds:
            self.prepareGeometryChange()
            self._bounds = bounds

    def boundingRect(self) -> QRectF:
        return self._bounds

    def informViewBoundsChanged(self) -> None:
        """The box's range does not follow the data."""


class CurveItem(_FillsTheBox, pg.PlotCurveItem):
    depth = 2
    _style: object = None

    def show_mark(self, curve: Curve, setup: Setup) -> None:
        x, y = setup.in_view(curve)
        real = np.isfinite(x + y)
        has_joints = bool(np.count_nonzero(real[:-2] & real[1:-1] & real[2:]))
        # Separate strokes are far quicker than a path, but their joints would show at rest.
        in_strokes = not has_joints or (setup.draft and curve.dash == "solid")
        pen = pen_of(curve, setup.appearance, square_ends=in_strokes and has_joints)
        if (pen, in_strokes) != self._style:
            self._style = pen, in_strokes
            self.setPen(pen)
            self.setSegmentedLineMode("on" if in_strokes else "off")
        # Qt draws wide strokes several times as fast under a transform that scales x and y alike.
        if (shrink := QTransform.fromScale(1, 1 / setup.stretch)) != self.transform():
            self.setTransform(shrink)
        self.setData(x, y * setup.stretch, connect="finite", antialias=not setup.draft)


class AreaItem(_FillsTheBox, pg.PlotCurveItem):
    depth = 1

    def show_mark(self, area: Area, setup: Setup) -> None:
        x, y = setup.in_view(area)
        floor = float(to_view(0, setup.y))
        brush = colour_of(area, setup.appearance)
        self.setData(x, y, pen=None, brush=brush, fillLevel=floor, antialias=False)


class RegionItem(QGraphicsPathItem):
    """pyqtgraph has no polygon, and a filled curve costs more: see docs/architecture.md."""

    depth = 1

    def __init__(self) -> None:
        super().__init__()
        self.setPen(Qt.PenStyle.NoPen)
        self._smooth = True

    def set_bounds(self, bounds: QRectF) -> None:
        """Qt finds a path's own bounds quickly."""

    def show_mark(self, region: Region, setup: Setup) -> None:
        self._smooth = not setup.draft
        self.setPath(pg.arrayToQPath(*setup.in_view(region)))
        self.setBrush(colour_of(region, setup.appearance))
        self.update()

    def paint(self, painter: QPainter, *_: Any) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, self._smooth)
        painter.fillPath(self.path(), self.brush())


class DotsItem(_FillsTheBox, pg.ScatterPlotItem):
    depth = 4
    _symbol: Symbol | None = None

    def show_mark(self, dots: Dots, setup: Setup) -> None:
        x, y = setup.in_view(dots)
        real = np.isfinite(x + y)
        symbol = symbol_of(dots, setup.appearance)
        shown_x, shown_y = self.getData()
        if symbol == self._symbol and len(shown_x) == np.count_nonzero(real):
            # `setData` would look up the symbol of each dot anew, in a loop in Python.
            shown_x[:] = x[real]
            shown_y[:] = y[real]
            self.update()
        else:
            self._symbol = symbol
            self.setData(x[real], y[real], **symbol._asdict())


class ErrorBarsItem(_FillsTheBox, pg.ErrorBarItem):
    depth = 3
    _smooth = True

    def show_mark(self, dots: Dots, setup: Setup) -> None:
        assert dots.error is not None
        x, y = setup.in_view(dots)
        above = to_view(dots.y + dots.error, setup.y) - y
        below = y - to_view(dots.y - dots.error, setup.y)
        real = np.isfinite(x + above + below)
        left, right = to_view([setup.x.low, setup.x.high], setup.x)
        self._smooth = not setup.draft
        self.setData(
            x=x[real],
            y=y[real],
            top=above[real],
            bottom=below[real],
            beam=CAP_WIDTH * (right - left),
            pen=error_bar_pen(dots, setup.appearance),
        )
        self.drawPath()  # left to `paint`, this would ask for a second paint

    def paint(self, painter: QPainter, *options: Any) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, self._smooth)
        super().paint(painter, *options)


class ShadeItem(pg.ImageItem):
    depth = 0
    qimage: QImage
    _blocky = False
    _draft = False

    def set_bounds(self, bounds: QRectF) -> None:
        """An image's own bounds cost nothing."""

    def show_mark(self, shade: Shade, setup: Setup) -> None:
        self._blocky = shade.blocky
        self._draft = setup.draft
        pixels = setup.appearance.palette.pixels(shade)
        self.setImage(pixels, autoLevels=False, axisOrder="row-major")
        (left, right), (bottom, top) = setup.in_view(shade)
        self.setRect(QRectF(left, bottom, right - left, top - bottom))

    def render(self) -> None:
        super().render()
        # Qt scales an opaque image in the screen's own format several times as fast.
        self.qimage = self.qimage.convertToFormat(QImage.Format.Format_RGB32)
        if self._draft and not self._blocky:
            smoothly = Qt.TransformationMode.SmoothTransformation
            self.qimage = self.qimage.scaled(_DRAFT_SHADE_SIZE, _DRAFT_SHADE_SIZE, mode=smoothly)

    def paint(self, painter: QPainter, *options: Any) -> None:
        smooth = not (self._draft or self._blocky)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, smooth)
        super().paint(painter, *options)


MarkItem = CurveItem | AreaItem | RegionItem | DotsItem | ErrorBarsItem | ShadeItem


def item_kinds(mark: Mark) -> tuple[type[MarkItem], ...]:
    """The items that draw a mark. A Note has none, since it is placed in pixels: see labels.py."""
    match mark:
        case Curve():
            return (CurveItem,)
        case Dots():
            return (DotsItem,) if mark.error is None else (DotsItem, ErrorBarsItem)
        case Area():
            return (AreaItem,)
        case Region():
            return (RegionItem,)
        case Shade():
            return (ShadeItem,)
    return ()
