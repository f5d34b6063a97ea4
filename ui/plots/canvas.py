"""The pyqtgraph widget that draws a Plot, and hands the mouse and the keys to its handlers."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPoint, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QFocusEvent,
    QFontMetrics,
    QKeyEvent,
    QMouseEvent,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QApplication, QGraphicsScene, QPushButton, QSizePolicy, QWidget

from app.plotting.curve_labels import CurveLabel, PlotArea, move_labels, place_labels
from app.plotting.marks import Mark
from app.plotting.plot import Plot
from app.plotting.shapes import handle
from ui.appearance import Appearance
from ui.plots.axes import Axes
from ui.plots.axis_item import AxisItem
from ui.plots.drawings import Setup
from ui.plots.floating import FloatingText, KeyMarker
from ui.plots.input_handler import InputHandler
from ui.plots.labels import Labels
from ui.plots.layer import Layer
from ui.plots.speech import Speech
from ui.plots.view_box import ViewBox
from ui.plots.zooming import Zooming
from ui.text_size import text_width


class Canvas(pg.PlotWidget):
    activated = Signal()
    resized = Signal()

    def __init__(self, appearance: Appearance) -> None:
        self.drawn: Plot | None = None  # the whole plot
        self.on_screen: Plot | None = None  # the part of it that the zoom leaves
        self.box = ViewBox()
        self.handlers: list[InputHandler] = []
        axis_items = {side: AxisItem(side) for side in ("left", "bottom")}
        super().__init__(viewBox=self.box, axisItems=axis_items, enableMenu=False)
        self.appearance = appearance
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setAcceptDrops(False)
        self.viewport().setAcceptDrops(False)
        self.viewport().setAutoFillBackground(False)  # the scene paints its own
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setCacheMode(self.CacheModeFlag.CacheNone)  # a plain background is quicker to fill
        self.scene().setItemIndexMethod(QGraphicsScene.ItemIndexMethod.NoIndex)  # it has few items
        self.plotItem.hideButtons()

        self._axes = Axes(self.plotItem, self.box, appearance)
        self._marks = Layer(self.box, depth=-2)
        self._labels = Labels(self.box, appearance, depth=1)
        self._highlights = Layer(self.box, depth=-1)
        self._highlight_labels = Labels(self.box, appearance, depth=2)
        self.highlighted: Sequence[Mark] = ()
        self._draft = False
        self._frame: Sequence[Mark] | None = None  # a motion's marks, in place of the Plot's
        self.names: list[CurveLabel] = []
        self._exact_names: list[CurveLabel] = []  # the last exact placement, which a draft follows
        self._names_are_for: object = None

        self.zooming = Zooming(self)
        self.handlers.append(self.zooming)
        self.speech = Speech(self)
        self.key_marker = KeyMarker(self, appearance)
        self.key_hint = FloatingText(self, name="key-hint")
        self.key_hint.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.readout = FloatingText(self, name="hover")
        self.status = FloatingText(self, name="status")
        # As a child of the viewport, it passes a turn of the wheel on to the plot.
        self.reset_zoom = QPushButton("Reset zoom", self.viewport())
        self.reset_zoom.setObjectName("reset-zoom")
        self.reset_zoom.setCursor(Qt.CursorShape.ArrowCursor)
        self.reset_zoom.setToolTip("Show the whole plot (0 or Home). Drag with Ctrl to pan.")
        self.reset_zoom.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # the canvas has keys for it
        self.reset_zoom.clicked.connect(self.zooming.reset)
        self.reset_zoom.hide()
        self.restyle()

    # Drawing

    def restyle(self) -> None:
        palette = self.appearance.palette
        self.setBackground(palette["paper"])
        self._axes.restyle()
        self._marks.forget()
        self._highlights.forget()
        self._lay_out()

    def draw(self, plot: Plot, draft: bool = False) -> None:
        before = self.drawn
        self.speech.follow(None if draft or self.status.text() else plot)
        if plot is before and draft == self._draft:
            return
        self.drawn = plot
        self._draft = draft
        if plot.title != self.accessibleName():
            self.setAccessibleName(plot.title)
        if before is None or _frame_of(before) != _frame_of(plot):
            self.box.set_axes(plot)
            self._lay_out()
        else:
            self.on_screen = self.box.part_on_show(plot)
            if draft:
                self._axes.cache_pixels(True)
            self._show_marks(self.on_screen)

    def show_range(self) -> None:
        """Follow a change to the box's range."""
        self._lay_out()
        self.hover_again()

    @property
    def _is_draft(self) -> bool:
        return self._draft or self.zooming.is_panning

    def _lay_out(self) -> None:
        if self.drawn is None:
            return
        self.on_screen = self.box.part_on_show(self.drawn)
        self._axes.cache_pixels(not self._is_draft)
        self._axes.lay_out(self.on_screen, self.size())
        self.box.updateMatrix()  # left to the paint, this would ask for a second one
        self._show_marks(self.on_screen)
        if self.highlighted:
            self._show_highlights(self.on_screen)
        self._place_reset_button()

    def show_frame(self, marks: Sequence[Mark] | None) -> None:
        """Paint these marks in place of the Plot's own, until this is called with None."""
        if marks is not self._frame:
            self._frame = marks
            if self.on_screen:
                self._show_marks(self.on_screen)

    def _show_marks(self, plot: Plot) -> None:
        painted = plot if self._frame is None else replace(plot, marks=tuple(self._frame))
        marks = [*self._axes.grid, *painted.visible, *plot.cursor_line]
        if grip := plot.cursor_grip:
            marks += handle("cursor", "ink", *grip)
        self._marks.show_marks(marks, self._setup(plot, draft=self._is_draft))
        self._name_curves(plot)
        self._labels.write(marks, self.names, self._room_for_notes(plot))

    def highlight(self, marks: Sequence[Mark]) -> None:
        """Marks that follow the pointer. They are no part of the Plot, and are not exported."""
        if marks or self.highlighted:
            self.highlighted = marks
            if self.on_screen:
                self._show_highlights(self.on_screen)

    def _show_highlights(self, plot: Plot) -> None:
        self._highlights.show_marks(self.highlighted, self._setup(plot, draft=False))
        self._highlight_labels.write(self.highlighted, (), self._room_for_notes(plot))

    def _setup(self, plot: Plot, *, draft: bool) -> Setup:
        ratio = self.devicePixelRatioF()
        return Setup(plot.x, self.box.to_pixels(), self.box.outline, ratio, self.appearance, draft)

    def _room_for_notes(self, plot: Plot) -> QRectF:
        return QRectF(self.rect()) if plot.bare else self.box.outline

    def _name_curves(self, plot: Plot) -> None:
        if self._is_draft and not self._exact_names:
            self.names = []
            return
        area = self.box.area
        wanted = plot, area, self.appearance.em, self._is_draft
        if wanted == self._names_are_for:
            return
        self._names_are_for = wanted
        font = QApplication.font()
        line = QFontMetrics(font).height()
        room = PlotArea(area.width(), area.height(), line, partial(text_width, font=font))
        if self._is_draft:
            self.names = move_labels(plot, room, self._exact_names)
        else:
            self.names = self._exact_names = place_labels(plot, room, self._exact_names)

    # What floats over the plot

    def _place_reset_button(self) -> None:
        self.reset_zoom.setVisible(self.box.is_zoomed)
        if self.box.is_zoomed:
            self.reset_zoom.adjustSize()
            self.reset_zoom.move(self.box.outline.topLeft().toPoint() + QPoint(6, 4))

    def show_status(self, text: str) -> None:
        if text != self.status.text():
            self.status.setText(text)
            self.status.adjustSize()
            self.status.move(self.width() - self.status.width() - 2, 0)
            self.status.setVisible(bool(text))

    def show_key_hint(self, text: str) -> None:
        """It lies beside the label of the x axis if there is room, and otherwise hides it."""
        hint = self.key_hint
        hint.setVisible(bool(text))
        hint.setText(text)
        hint.setWordWrap(False)
        width = min(hint.sizeHint().width(), self.width())
        hint.setWordWrap(True)
        height = hint.heightForWidth(width)
        left = self.width() - width
        label = self._axes.bottom_label_box
        if label is None:
            left //= 2
        elif left < label.right():
            width = min(max(width, round(label.width())), self.width())
            left = min(round(label.center().x() - width / 2), self.width() - width)
        hint.setGeometry(max(left, 0), self.height() - height, width, height)

    def show_readout(self, text: str, x: float, y: float) -> None:
        """Show text beside a point, on whichever side has room."""
        self.readout.setVisible(bool(text))
        if not text:
            return
        self.readout.setText(text)
        self.readout.adjustSize()
        at = self.pixel_at(x, y).toPoint()
        size = self.readout.size()
        gap = self.appearance.em
        left = max(0, min(at.x() + gap, self.width() - size.width()))
        fits_below = at.y() + gap + size.height() < self.height()
        top = at.y() + gap if fits_below else at.y() - gap - size.height()
        self.readout.move(left, max(0, min(top, self.height() - size.height())))

    # Places

    def pixel_at(self, x: float, y: float) -> QPointF:
        across, down = self.box.to_pixels()(x, y)
        return QPointF(float(across), float(down))

    def is_inside(self, pixel: QPointF) -> bool:
        return self.drawn is not None and self.box.outline.contains(pixel)

    def words_at(self, pixel: QPoint) -> str:
        """The curve's name or the axis label that lies there, in full."""
        if self.drawn is None or self.drawn.bare:
            return ""
        area = self.box.area
        x, y = pixel.x() - area.left(), area.bottom() - pixel.y()
        for name in self.names:
            left, bottom, right, top = name.box
            if left <= x <= right and bottom <= y <= top:
                return name.text
        return self._axes.label_at(pixel, self.drawn)

    # Events

    def hover_again(self) -> None:
        """Read off what lies under the pointer now, though it may not have moved."""
        for handler in self.handlers:
            handler.refresh()

    def end_hover(self) -> None:
        for handler in self.handlers:
            handler.leave()

    def _offer(self, use: Callable[[InputHandler], bool]) -> bool:
        """Offer an event to each handler, until one uses it."""
        return self.drawn is not None and any(map(use, self.handlers))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.activated.emit()
        self._offer(lambda handler: handler.press(event))

    mouseDoubleClickEvent = mousePressEvent

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._offer(lambda handler: handler.move(event))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._offer(lambda handler: handler.release(event))

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.setAccepted(self._offer(lambda handler: handler.wheel(event)))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.setAccepted(self._offer(lambda handler: handler.key(event)))

    def leaveEvent(self, event: QEvent) -> None:
        self.end_hover()

    def focusInEvent(self, event: QFocusEvent) -> None:
        self.activated.emit()
        self.speech.describe_now()
        if event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason):
            for handler in self.handlers:
                handler.tabbed_to()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        for handler in self.handlers:
            handler.focus_lost()

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        self._lay_out()
        self.hover_again()
        self.resized.emit()

    def close(self) -> bool:
        """As any widget closes. pyqtgraph would take the plot apart, and later events fail."""
        return QWidget.close(self)


def _frame_of(plot: Plot) -> tuple[Any, ...]:
    """All of a plot that decides the layout of its axes."""
    return plot.x, plot.y, plot.shaded, plot.square, plot.bare
