"""Read a canvas back as a Picture. This is all that the tests of pixels know about a canvas."""

import math

from PySide6.QtCore import QPoint, QRect
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QVBoxLayout, QWidget

from tests.app.plotting.pixels import Picture, rgb_of
from tests.ui.driver import private_application, spin
from ui.appearance import Appearance
from ui.plots.canvas import Canvas
from ui.plots.layer import Layer
from ui.plots.zooming import STEP

SQUARE_MARGIN = 0.02  # a square plot shows this share of its range beyond each edge


def pixels_of(widget):
    """What the screen holds now. `QWidget.grab` would paint afresh, and hide a missed update."""
    spin()
    spin()
    window = widget.window()
    whole = window.screen().grabWindow(window.winId()).toImage()
    return rgb_of(whole.copy(QRect(widget.mapTo(window, QPoint(0, 0)), widget.size())))


def picture_of(canvas, plot):
    rgb = pixels_of(canvas)
    view_box = canvas.getPlotItem().getViewBox()
    box = view_box.mapRectToScene(view_box.rect())
    if plot.square:
        margin = box.size() * SQUARE_MARGIN / (1 + 2 * SQUARE_MARGIN)
        box.adjust(margin.width(), margin.height(), -margin.width(), -margin.height())
    edges = box.left(), box.top(), box.right(), box.bottom()
    return Picture(rgb, *edges, plot.x, plot.y, canvas.appearance.palette)


def picture_in_window(driver, view):
    """It does not wait for the window to settle, so it can be used during a drag."""
    panel = driver.window.plot_grid.panels[view]
    return picture_of(panel.canvas, panel.plot_on_screen)


def turn_wheel(canvas, pixel, notches):
    """A positive number of notches is away from the user."""
    window = canvas.window()
    place = canvas.viewport().mapTo(window, pixel.toPoint())
    QTest.wheelEvent(window.windowHandle(), place, QPoint(0, round(120 * notches)))
    spin()


class Screen:
    """One canvas in a window of its own."""

    def __init__(self, qtbot, folder, theme="light"):
        private_application(folder)
        appearance = Appearance(None)
        appearance.set_theme(theme)
        self._canvas = Canvas(appearance)
        self._plot = None
        self._window = QWidget()
        qtbot.addWidget(self._window)
        QVBoxLayout(self._window).addWidget(self._canvas)
        self._window.resize(660, 480)
        self._window.show()

    def draw(self, plot, draft=False):
        self._plot = plot
        self._canvas.draw(plot, draft)
        return picture_of(self._canvas, plot)

    def highlight(self, marks):
        self._canvas.highlight(marks)
        return picture_of(self._canvas, self._plot)

    def resize(self, width, height):
        self._window.resize(width, height)
        return picture_of(self._canvas, self._plot)

    def zoom(self, factor, x, y):
        """With the wheel, at these data."""
        turn_wheel(self._canvas, self._canvas.pixel_at(x, y), math.log(factor, STEP))
        return picture_of(self._canvas, self._canvas.on_screen)

    def drawings(self):
        """Those of the marks on show, from the bottom up."""
        layers = [item for item in self._canvas.scene().items() if isinstance(item, Layer)]
        return [drawing for layer in layers for drawing in layer.drawings]

    def close_and_show(self):
        assert self._canvas.close()
        self._canvas.show()
