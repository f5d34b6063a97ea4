"""What a frame costs with no lab at all: bare pyqtgraph repaints three plots from ready numbers.

It stands for the Line learner's two planes during a drag of one of 40 points, with all overlays.
A time over this one, taken in the same minute, does not depend on the machine's speed just then.
"""

import time

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QRectF
from PySide6.QtWidgets import QApplication, QGridLayout, QWidget


def floor_ms(size=(1920, 1080), frames=60, clock=time.perf_counter):
    """The median time from new data to the end of its paint."""
    rng, window = np.random.default_rng(0), QWidget()
    grid, plots = QGridLayout(window), [pg.PlotWidget(background="w") for _ in range(3)]
    grid.setContentsMargins(280, 70, 6, 100)  # the room of the controls and the caption
    for plot, place in zip(plots, ((0, 0, 2, 1), (0, 1), (1, 1)), strict=True):
        plot.setRange(xRange=(0, 1), yRange=(0, 1))
        grid.addWidget(plot, *place)
    images = [pg.ImageItem(axisOrder="row-major") for _ in range(2)]
    strokes = [pg.PlotCurveItem(pen="g") for _ in range(2)]
    curves = [pg.PlotCurveItem(pen=pg.mkPen("b", width=3)) for _ in range(4)]
    dots = pg.ScatterPlotItem(size=12)
    contents = [images[0], strokes[0], curves[0], dots], [images[1], strokes[1]], curves[1:]
    for plot, items in zip(plots, contents, strict=True):
        for item in items:
            plot.addItem(item, ignoreBounds=True)
    window.resize(*size)
    window.show()
    x, times = np.linspace(0, 1, 100), []
    for _ in range(frames):
        pixels, y = rng.integers(200, 256, (128, 128, 3), dtype=np.uint8), rng.random(80)
        began = clock()
        for image in images:
            image.setImage(pixels, autoLevels=False)
            image.setRect(QRectF(0, 0, 1, 1))
        for item, ends in zip(strokes, (24, 80), strict=True):
            item.setData(np.arange(ends) % 2, y[:ends], connect="pairs")
        for item, height in zip(curves, y, strict=False):
            item.setData(x, height * np.sqrt(x))
        dots.setData(y[:40], y[40:])
        QApplication.processEvents()
        QApplication.processEvents()
        times.append(1e3 * (clock() - began))
    window.close()
    return float(np.median(times))


if __name__ == "__main__":
    application = QApplication([])
    print(f"{floor_ms():.1f} ms")
