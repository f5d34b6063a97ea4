"""The rectangle between a plot's axes. It holds the range on show, and maps data to pixels.

There are three kinds of coordinates. Data are what a Plot holds. The view's coordinates, which
pyqtgraph is given, are the same but for being logarithms on a log axis. Pixels are the canvas's.
"""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QTransform

from app.plotting.plot import Axis, Plot, drawable
from app.plotting.zoom import Range, zoomed
from numerics.arrays import Floats

SQUARE_PADDING = 0.02  # so that a point on the square's edge shows whole
MOST_ZOOM = 100
_FEWEST_WHOLE_STEPS = 2  # on an axis of whole numbers, which would otherwise lose all its ticks


def to_view(values: Any, axis: Axis) -> Floats:
    """Data as the view's coordinates."""
    near = drawable(np.asarray(values, dtype=float), axis)
    return np.log10(near) if axis.log else near


def _to_data(value: float, axis: Axis) -> float:
    """A view's coordinate as data, kept within the axis."""
    return min(max(10**value if axis.log else value, axis.low), axis.high)


def _scale_of(axis: Axis) -> Axis:
    """All of an axis but its range, for comparing."""
    return replace(axis, low=0, high=1)


@dataclass(frozen=True)
class DataToPixels:
    """The box's transform at one moment."""

    x: Axis
    y: Axis
    transform: QTransform  # from the view's coordinates

    def __call__(self, x: Any, y: Any) -> tuple[Floats, Floats]:
        across = to_view(x, self.x) * self.transform.m11() + self.transform.dx()
        down = to_view(y, self.y) * self.transform.m22() + self.transform.dy()
        return across, down


class ViewBox(pg.ViewBox):
    """It never shows more than the plot's own axes, since nothing is computed beyond them."""

    def __init__(self) -> None:
        super().__init__(enableMenu=False, enableMouse=False)
        self.disableAutoRange()
        self.x_axis = Axis("", 0, 1)
        self.y_axis = Axis("", 0, 1)
        self.is_zoomed = False
        self.bounds = QRectF(0, 0, 1, 1)  # the whole plot, in the view's coordinates
        self._padding = 0.0  # a share of the range, beyond each end
        self.reset()

    def set_axes(self, plot: Plot) -> None:
        """A zoom lasts while the axes mean the same, and still hold the range on show."""
        padding = SQUARE_PADDING if plot.square else 0
        if (plot.x, plot.y, padding) == (self.x_axis, self.y_axis, self._padding):
            return
        keeps_zoom = self.is_zoomed and self._fits_in(plot)
        self.x_axis = plot.x
        self.y_axis = plot.y
        self._padding = padding
        left, right = to_view([plot.x.low, plot.x.high], plot.x)
        bottom, top = to_view([plot.y.low, plot.y.high], plot.y)
        across = padding * (right - left)
        up = padding * (top - bottom)
        corners = QPointF(left - across, bottom - up), QPointF(right + across, top + up)
        self.bounds = QRectF(*corners)
        if not keeps_zoom:
            self.reset()

    def _fits_in(self, plot: Plot) -> bool:
        pairs = zip((self.x_axis, self.y_axis), (plot.x, plot.y), self._ranges(), strict=True)
        return not plot.bare and all(
            _scale_of(old) == _scale_of(new) and new.low <= low and high <= new.high
            for old, new, (low, high) in pairs
        )

    def part_on_show(self, plot: Plot) -> Plot:
        return zoomed(plot, *self._ranges()) if self.is_zoomed else plot

    def _ranges(self) -> tuple[Range, Range]:
        """What is on show, as data, without the padding."""
        inner = self._without_padding(self.viewRect())
        x = _to_data(inner.left(), self.x_axis), _to_data(inner.right(), self.x_axis)
        y = _to_data(inner.top(), self.y_axis), _to_data(inner.bottom(), self.y_axis)
        return x, y

    def _without_padding(self, box: QRectF) -> QRectF:
        inset = box.size() * self._padding / (1 + 2 * self._padding)
        return box.adjusted(inset.width(), inset.height(), -inset.width(), -inset.height())

    # Pixels

    @property
    def outline(self) -> QRectF:
        """The box in pixels."""
        outline: QRectF = self.mapRectToScene(self.rect())
        return outline

    @property
    def area(self) -> QRectF:
        """Where the ranges on show lie, in pixels."""
        return self._without_padding(self.outline)

    def to_pixels(self) -> DataToPixels:
        transform = self.childTransform() * self.sceneTransform()
        return DataToPixels(self.x_axis, self.y_axis, transform)

    def data_at(self, pixel: QPointF) -> tuple[float, float]:
        """The data at a pixel, kept within what is on show."""
        area = self.area
        across = min(max(pixel.x(), area.left()), area.right())
        down = min(max(pixel.y(), area.top()), area.bottom())
        place = self.mapSceneToView(QPointF(across, down))
        return _to_data(place.x(), self.x_axis), _to_data(place.y(), self.y_axis)

    # Zooming

    def reset(self) -> None:
        self.is_zoomed = False
        self.setRange(self.bounds, padding=0)

    def zoom(self, factor: float, pixel: QPointF) -> None:
        """Magnify by this factor, about a pixel that stays where it is."""
        now = self.viewRect()
        centre = self.mapSceneToView(pixel)
        width = _limited(now.width() / factor, self.bounds.width(), self.x_axis)
        height = _limited(now.height() / factor, self.bounds.height(), self.y_axis)
        left = centre.x() - (centre.x() - now.left()) * width / now.width()
        bottom = centre.y() - (centre.y() - now.top()) * height / now.height()
        self._show(QRectF(left, bottom, width, height))

    def pan(self, pixels: QPointF) -> None:
        """Move the picture by so many pixels."""
        shift = self.mapSceneToView(QPointF()) - self.mapSceneToView(pixels)
        self._show(self.viewRect().translated(shift))

    def _show(self, wanted: QRectF) -> None:
        bounds = self.bounds
        share = min(wanted.width() / bounds.width(), wanted.height() / bounds.height())
        if share > 1 - 1e-6:
            self.reset()
            return
        # The padding shrinks with the range, or a deep zoom could show nothing else.
        inset = (bounds.size() - wanted.size()) * self._padding / (1 + 2 * self._padding)
        room = bounds.adjusted(inset.width(), inset.height(), -inset.width(), -inset.height())
        wanted.moveLeft(max(min(wanted.left(), room.right() - wanted.width()), room.left()))
        wanted.moveTop(max(min(wanted.top(), room.bottom() - wanted.height()), room.top()))
        self.is_zoomed = True
        self.setRange(wanted, padding=0)


def _limited(span: float, whole: float, axis: Axis) -> float:
    least = whole / MOST_ZOOM
    if axis.whole and not axis.log:
        least = max(least, _FEWEST_WHOLE_STEPS)
    return min(max(span, least), whole)
