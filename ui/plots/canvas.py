"""The pyqtgraph widget that draws a Plot. Its axes hold still; the pointer belongs to a Tool."""

import html
from collections.abc import Sequence
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPoint, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QFocusEvent, QFontMetrics, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QApplication, QLabel, QSizePolicy

from app.plotting.marks import Curve, Mark, segments
from app.plotting.names import Name, Room, follow_names, place_names
from app.plotting.plot import Axis, Plot
from app.plotting.ticks import ticks, ticks_apart
from app.words import shortened
from ui.appearance import Appearance
from ui.plots.input_handler import InputHandler
from ui.plots.layer import Layer, keep_as_picture
from ui.plots.painting import Frame, placed
from ui.widgets import set_colours

SQUARE_PADDING = 0.02  # so that a point on the square's edge shows whole
LABEL_OVERHANG = 3  # pyqtgraph pushes an axis label this far past its axis


class Canvas(pg.PlotWidget):
    activated = Signal()
    resized = Signal()

    def __init__(self, appearance: Appearance) -> None:
        self.drawn: Plot | None = None
        super().__init__(enableMenu=False)
        self.appearance = appearance
        self.handlers: list[InputHandler] = []
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setAcceptDrops(False)
        self.viewport().setAcceptDrops(False)
        self.viewport().setAutoFillBackground(False)  # the scene paints its own
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.plotItem.hideButtons()
        self.box = self.plotItem.getViewBox()
        self.box.setMouseEnabled(False, False)
        self.box.disableAutoRange()
        self._layer = Layer(appearance, depth=-1000)
        self._highlights = Layer(appearance, depth=1000)
        self.scene().addItem(self._layer)
        self.scene().addItem(self._highlights)
        self.readout, self.status = self._floating_label(), self._floating_label()
        self._grid: list[Mark] = []
        self._laid_out: dict[str, object] = {}
        self._draft = False
        self.names: list[Name] = []
        self._placed: list[Name] = []  # the last exact placement, which a draft follows
        self._named: object = None
        self.highlighted: Sequence[Mark] = ()
        self.restyle()

    def _floating_label(self) -> QLabel:
        label = QLabel(self, margin=3, textFormat=Qt.TextFormat.PlainText)
        label.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        label.hide()
        return label

    def restyle(self) -> None:
        palette = self.appearance.palette
        self.setBackground(palette["paper"])
        for side in ("left", "bottom"):
            axis = self.plotItem.getAxis(side)
            axis.unlinkFromView()
            axis.enableAutoSIPrefix(False)
            axis.setPen(palette["grey"])
            axis.setTextPen(palette["ink"])
            axis.setStyle(tickFont=QApplication.font(), tickLength=4, hideOverlappingLabels=False)
            axis.setStyle(tickTextOffset=4, tickAlpha=255)
            axis.label.setFont(QApplication.font())
        for label in (self.readout, self.status):
            set_colours(label, palette["grid"], palette["ink"])
        self._laid_out = {}
        self._lay_out()
        self._layer.update()

    def draw(self, plot: Plot, draft: bool = False) -> None:
        before = self.drawn
        self.drawn = plot
        self._draft = draft
        if before is None or (before.x, before.y, before.shaded) != (plot.x, plot.y, plot.shaded):
            self._lay_out()
        else:
            if draft:
                self._keep_axes_as_pictures(True)
            self._show_marks()

    def _keep_axes_as_pictures(self, keep: bool) -> None:
        """An axis reaches into the plot, so it is painted with every change to the marks."""
        for side in ("left", "bottom"):
            keep_as_picture(self.plotItem.getAxis(side), keep)

    def _show_marks(self) -> None:
        assert self.drawn
        marks = [*self._grid, *self.drawn.visible, *self.drawn.cursor_line]
        self._name_curves(self.drawn)
        keep_as_picture(self._layer, bool(self.highlighted) and not self._draft)
        self._layer.show_marks(marks, self.frame, self._clip, self._draft, self.names)
        self._highlights.show_marks(self.highlighted, self.frame, self._clip, draft=False)

    def _name_curves(self, plot: Plot) -> None:
        area = self.frame.area
        if (wanted := (plot, area, self.appearance.em, self._draft)) == self._named:
            return
        self._named = wanted
        metrics = QFontMetrics(QApplication.font())
        room = Room(area.width(), area.height(), metrics.height(), metrics.horizontalAdvance)
        if self._draft:
            self.names = follow_names(plot, room, self._placed)
        else:
            self.names = self._placed = place_names(plot, room, self._placed)

    def words_at(self, pixel: QPoint) -> str:
        """The curve's name or the axis label that lies there, in full."""
        if (plot := self.drawn) is None or plot.bare:
            return ""
        x, y = pixel.x() - self.frame.area.left(), self.frame.area.bottom() - pixel.y()
        for name in self.names:
            left, bottom, right, top = name.box
            if left <= x <= right and bottom <= y <= top:
                return name.text
        for side, axis in (("left", plot.y), ("bottom", plot.x)):
            if self.plotItem.getAxis(side).label.sceneBoundingRect().contains(pixel):
                return axis.label
        return ""

    def highlight(self, marks: Sequence[Mark]) -> None:
        """Marks that follow the pointer. They are no part of the Plot, and are not exported."""
        if marks or self.highlighted:
            self.highlighted = marks
            if self.drawn:
                self._show_marks()

    def show_status(self, text: str) -> None:
        if text != self.status.text():
            self.status.setText(text)
            self.status.adjustSize()
            self.status.move(self.width() - self.status.width() - 2, 0)
            self.status.setVisible(bool(text))

    def show_readout(self, text: str, x: float = 0, y: float = 0) -> None:
        """Show text beside a point, on whichever side has room."""
        self.readout.setVisible(bool(text))
        if text:
            self.readout.setText(text)
            self.readout.adjustSize()
            at = self.pixel_at(x, y).toPoint()
            size = self.readout.size()
            gap = self.appearance.em
            left = max(0, min(at.x() + gap, self.width() - size.width()))
            fits_below = at.y() + gap + size.height() < self.height()
            self.readout.move(left, at.y() + gap if fits_below else at.y() - gap - size.height())

    def _lay_out(self) -> None:
        """Size the axes for the font, keep a square square, and choose ticks that fit."""
        if (plot := self.drawn) is None:
            return
        self._keep_axes_as_pictures(not self._draft)
        em = self.appearance.em
        metrics = QFontMetrics(QApplication.font())

        def widest(axis: Axis, most: int) -> int:
            return max((metrics.horizontalAdvance(s) for _, s in ticks(axis, most)), default=0)

        line = metrics.height()
        bottom = 0 if plot.bare else 2 * line + 6
        rows = min(int((self.height() - bottom) / (1.7 * line)), 7)
        left = 0 if plot.bare else max(widest(plot.y, rows), 2 * em) + line + 12
        top = 2 if plot.bare else line // 2 + 2
        right = 4 if plot.bare else max(widest(plot.x, 5) // 2 + 3, em)
        width = self.width() - left - right
        height = self.height() - top - bottom - LABEL_OVERHANG
        spare_x = max(width - round(height * plot.aspect), 0) * plot.square // 2
        spare_y = max(height - round(width / plot.aspect), 0) * plot.square // 2
        width, height = width - 2 * spare_x, height - 2 * spare_y
        margins = spare_x, top + spare_y, right + spare_x, spare_y + LABEL_OVERHANG
        if self._changed("margins", (margins, left, bottom, self.size())):
            self.plotItem.layout.setContentsMargins(*margins)
            self.plotItem.getAxis("left").setWidth(left)
            self.plotItem.getAxis("bottom").setHeight(bottom)
            self.plotItem.setGeometry(self.range)  # the old margins may have kept it from shrinking
            self.plotItem.layout.activate()
            self.viewport().update()
        self._clip = self.box.mapRectToScene(self.box.rect())
        padding = SQUARE_PADDING * plot.square
        inset = self._clip.size() * padding / (1 + 2 * padding)
        area = self._clip.adjusted(inset.width(), inset.height(), -inset.width(), -inset.height())
        room = QRectF(self.rect())
        self.frame = Frame(plot.x, plot.y, area, room if plot.bare else self._clip)
        columns = min(width // (widest(plot.x, 5) + em), 8)
        across = ticks_apart(
            plot.x, columns, area.width(), lambda text: metrics.horizontalAdvance(text) + em / 3
        )
        up = ticks_apart(plot.y, rows, area.height(), lambda _: metrics.ascent())
        x_ticks = self._label("bottom", plot.x, across, width + right, plot)
        y_ticks = self._label("left", plot.y, up, height + top, plot)
        self._grid = _grid_lines(plot, x_ticks, y_ticks)
        self._show_marks()

    def _changed(self, part: str, state: object) -> bool:
        """Whether this state is new. pyqtgraph redoes its layout even for a needless call."""
        changed, self._laid_out[part] = self._laid_out.get(part) != state, state
        return changed

    def _label(
        self, side: str, axis: Axis, marks: list[tuple[float, str]], room: int, plot: Plot
    ) -> list[float]:
        item = self.plotItem.getAxis(side)
        marks = [] if plot.bare else marks
        if self._changed(f"{side} ticks", (axis, marks, plot.square)):
            item.setVisible(not plot.bare)
            item.setTicks([[(float(placed(at, axis)), text) for at, text in marks]])
            low, high = placed([axis.low, axis.high], axis)
            padding = SQUARE_PADDING * plot.square * (high - low)
            item.setRange(low - padding, high + padding)
        if self._changed(f"{side} label", (axis.label, room)):
            fitted = _fitted(shortened(axis.label, most=300), room, by_user=plot.square)
            item.setLabel(f"<span style='white-space: pre'>{html.escape(fitted)}</span>")
            item.resizeEvent()  # centres the new label
        return [at for at, _ in marks]

    def pixel_at(self, x: float, y: float) -> QPointF:
        return QPointF(*map(float, self.frame.pixels(x, y)))

    def to_ems(self, x: Any, y: Any) -> tuple[Any, Any]:
        across, down = self.frame.pixels(x, y)
        return across / self.appearance.em, down / self.appearance.em

    def data_at(self, pixel: QPointF) -> tuple[float, float]:
        return self.frame.data(pixel)

    def is_inside(self, pixel: QPointF) -> bool:
        return self.drawn is not None and self._clip.contains(pixel)

    def resizeEvent(self, event: Any) -> None:
        if not self.closed:
            super().resizeEvent(event)
            self._lay_out()
            self.resized.emit()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.activated.emit()
        any(handler.press(event) for handler in self.handlers)

    mouseDoubleClickEvent = mousePressEvent

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        any(handler.move(event) for handler in self.handlers)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        any(handler.release(event) for handler in self.handlers)

    def hover_again(self) -> None:
        for handler in self.handlers:
            handler.refresh()

    def end_hover(self) -> None:
        for handler in self.handlers:
            handler.leave()

    def leaveEvent(self, event: QEvent) -> None:
        self.end_hover()

    def wheelEvent(self, event: QEvent) -> None:
        event.ignore()

    def focusInEvent(self, event: QFocusEvent) -> None:
        self.activated.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.setAccepted(self.drawn is not None and any(h.key(event) for h in self.handlers))


def _fitted(label: str, room: int, by_user: bool) -> str:
    """Where our own label has no room, its closing symbol or its first word stands for it."""
    metrics = QFontMetrics(QApplication.font())
    words = label.split()
    if words and not by_user and metrics.horizontalAdvance(label) > room:
        return words[-1] if len(words[-1]) <= 4 else words[0]
    return metrics.elidedText(label, Qt.TextElideMode.ElideMiddle, room)


def _grid_lines(plot: Plot, x_ticks: list[float], y_ticks: list[float]) -> list[Mark]:
    if plot.shaded:
        return []
    upright = segments(x_ticks, plot.y.low, x_ticks, plot.y.high)
    level = segments(plot.x.low, y_ticks, plot.x.high, y_ticks)
    x, y = np.hstack([upright, level])
    return [Curve("grid", "grid", x, y, weight=0.1)]
