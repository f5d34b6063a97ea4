"""A canvas's two axes: the room that they take, their ticks, their labels and the grid."""

import html
from typing import Literal, NamedTuple

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPoint, QRectF, QSize, Qt
from PySide6.QtGui import QFont, QFontMetrics
from PySide6.QtWidgets import QApplication, QGraphicsItem

from app.plotting.marks import Curve, Mark, segments
from app.plotting.plot import Axis, Plot
from app.plotting.ticks import ticks, ticks_apart
from app.words import shortened
from ui.appearance import Appearance
from ui.plots.view_box import ViewBox, to_view
from ui.text_size import text_width

_LABEL_OVERHANG = 3  # pyqtgraph pushes an axis label this far past its axis
_MOST_ROWS = 7  # of the grid
_MOST_COLUMNS = 8

_Side = Literal["left", "bottom"]
_SIDES: tuple[_Side, ...] = "left", "bottom"
_Ticks = list[tuple[float, str]]


class _Margins(NamedTuple):
    """The room around the box, in pixels. The axes lie in the left and the bottom one."""

    left: int
    top: int
    right: int
    bottom: int


class Axes:
    def __init__(self, plot_item: pg.PlotItem, box: ViewBox, appearance: Appearance) -> None:
        self._plot_item = plot_item
        self._box = box
        self._appearance = appearance
        self._margins = _Margins(0, 0, 0, 0)
        self._states: dict[str, object] = {}
        self.grid: list[Mark] = []
        for unused in ("top", "right"):  # though hidden, they would follow each change of range
            plot_item.getAxis(unused).unlinkFromView()
        for side in _SIDES:
            plot_item.getAxis(side).hide()  # until there is a plot

    def restyle(self) -> None:
        palette = self._appearance.palette
        for side in _SIDES:
            item = self._plot_item.getAxis(side)
            item.setPen(self._appearance.colours.outline)
            item.setTextPen(palette["grey"])
            item.setStyle(tickFont=QApplication.font())
            item.label.setFont(QApplication.font())
        self._margins = _Margins(0, 0, 0, 0)
        self._states = {}

    def cache_pixels(self, cached: bool) -> None:
        """An axis is painted with every change to the marks. A cache pays while it stands still."""
        if self._changed("cached", cached):
            modes = QGraphicsItem.CacheMode
            mode = modes.DeviceCoordinateCache if cached else modes.NoCache
            for side in _SIDES:
                self._plot_item.getAxis(side).setCacheMode(mode)

    @property
    def bottom_label_box(self) -> QRectF | None:
        """In pixels. A picture with no axes has none."""
        label = self._plot_item.getAxis("bottom").label
        return label.sceneBoundingRect() if label.isVisible() else None

    def label_at(self, pixel: QPoint, plot: Plot) -> str:
        """The label that lies there, in full."""
        for side, axis in zip(_SIDES, (plot.y, plot.x), strict=True):
            if self._plot_item.getAxis(side).label.sceneBoundingRect().contains(pixel):
                return axis.label
        return ""

    def lay_out(self, plot: Plot, size: QSize) -> None:
        """Size the axes for the font, keep a square square, and choose ticks that fit."""
        em = self._appearance.em
        font = QApplication.font()
        metrics = QFontMetrics(font)
        line = metrics.height()
        bottom = 2 * line + 6
        rows = min(int((size.height() - bottom) / (1.7 * line)), _MOST_ROWS)
        widest_x = _widest_tick(plot.x, 5, font)
        left = max(_widest_tick(plot.y, rows, font), 2 * em) + line + 12
        margins = _Margins(left, line // 2 + 2, max(widest_x // 2 + 3, em), bottom)
        if plot.bare:
            margins = _Margins(0, 2, 4, 0)
        elif plot.is_zoomed:  # they only grow, or the box would jitter as the numbers change
            margins = _Margins(*map(max, margins, self._margins))
        self._margins = margins
        width, height = self._place_box(plot, size)

        def room_for(text: str) -> float:
            return text_width(text, font) + em / 3

        area = self._box.area
        columns = min(width // (widest_x + em), _MOST_COLUMNS)
        x_ticks = ticks_apart(plot.x, columns, area.width(), room_for)
        y_ticks = ticks_apart(plot.y, rows, area.height(), lambda _: metrics.ascent())
        if plot.bare:
            x_ticks = y_ticks = []
        self._show_axis("bottom", plot.x, x_ticks, width + margins.right, plot)
        self._show_axis("left", plot.y, y_ticks, height + margins.top, plot)
        self.grid = [] if plot.shaded or plot.bare else [_grid(plot, x_ticks, y_ticks)]

    def _place_box(self, plot: Plot, size: QSize) -> tuple[int, int]:
        """Gives the width and the height of the box."""
        left, top, right, bottom = self._margins
        width = size.width() - left - right
        height = size.height() - top - bottom - _LABEL_OVERHANG
        spare_x = spare_y = 0
        if plot.square:
            spare_x = max(width - round(height * plot.aspect), 0) // 2
            spare_y = max(height - round(width / plot.aspect), 0) // 2
        around = spare_x, top + spare_y, right + spare_x, spare_y + _LABEL_OVERHANG
        if self._changed("margins", (around, left, bottom, size, plot.bare)):
            item = self._plot_item
            for side in _SIDES:
                item.getAxis(side).setVisible(not plot.bare)
            item.layout.setContentsMargins(*around)
            item.getAxis("left").setWidth(left)
            item.getAxis("bottom").setHeight(bottom)
            # The old margins may have kept it from shrinking.
            item.setGeometry(0, 0, size.width(), size.height())
            item.layout.activate()
            item.update()
        return width - 2 * spare_x, height - 2 * spare_y

    def _show_axis(self, side: _Side, axis: Axis, marks: _Ticks, room: int, plot: Plot) -> None:
        item = self._plot_item.getAxis(side)
        if self._changed(f"{side} ticks", (axis, marks, plot.bare)):
            places = to_view([at for at, _ in marks], axis).tolist()
            item.show_ticks([(at, text) for at, (_, text) in zip(places, marks, strict=True)])
        if self._changed(f"{side} label", (axis.label, room)):
            fitted = _fitted(shortened(axis.label, most=300), room, by_user=plot.square)
            style = f"white-space: pre; color: {self._appearance.palette['ink']}"
            item.setLabel(f"<span style='{style}'>{html.escape(fitted)}</span>")
            item.resizeEvent()  # centres the new label

    def _changed(self, part: str, state: object) -> bool:
        """Whether this state is new. pyqtgraph redoes its layout even for a needless call."""
        changed = self._states.get(part) != state
        self._states[part] = state
        return changed


def _widest_tick(axis: Axis, most: int, font: QFont) -> int:
    return max((text_width(text, font) for _, text in ticks(axis, most)), default=0)


def _fitted(label: str, room: int, *, by_user: bool) -> str:
    """Where our own label has no room, its closing symbol or its first word stands for it."""
    metrics = QFontMetrics(QApplication.font())
    words = label.split()
    if words and not by_user and metrics.horizontalAdvance(label) > room:
        return words[-1] if len(words[-1]) <= 4 else words[0]
    return metrics.elidedText(label, Qt.TextElideMode.ElideMiddle, room)


def _grid(plot: Plot, x_ticks: _Ticks, y_ticks: _Ticks) -> Curve:
    """A curve, since the grid of pyqtgraph's axes would lie over the marks."""
    across = [at for at, _ in x_ticks]
    up = [at for at, _ in y_ticks]
    upright = segments(across, plot.y.low, across, plot.y.high)
    level = segments(plot.x.low, up, plot.x.high, up)
    x, y = np.hstack([upright, level])
    return Curve("grid", "grid", x, y, weight=0.1)
