"""Export a plot, and read the file back as a Picture. Its axes are found by their black lines."""

import io

import numpy as np
from PIL import Image
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from app.plotting.gif import gif
from app.plotting.layout import PageLayout, Size
from app.plotting.page import page
from tests.app.plotting.pixels import Picture, rgb_of

_LAYOUT = PageLayout(Size(6, 4.4, 14, 110))


def _longest_run(flags):
    """The length, start and end of the longest stretch that is true."""
    changes = np.flatnonzero(np.diff(flags, prepend=False, append=False))
    stretches = changes.reshape(-1, 2).tolist()
    return max(((end - start, start, end) for start, end in stretches), default=(0, 0, 0))


def _longest_line(dark):
    """The row, start and end of the longest level line."""
    rows = np.argsort(dark.sum(axis=1))[-8:]
    (_, start, end), row = max((_longest_run(dark[row]), row) for row in rows)
    return row, start, end


def picture_of(rgb, plot):
    dark = rgb.max(axis=-1) < 140
    bottom, _, right = _longest_line(dark)
    left, top, _ = _longest_line(dark.T)
    return Picture(rgb, left + 0.5, top + 0.5, right - 0.5, bottom + 0.5, plot.x, plot.y)


def rgb_of_png(content):
    return np.asarray(Image.open(io.BytesIO(content)).convert("RGB"))


def as_png(plot):
    return picture_of(rgb_of_png(page([plot], _LAYOUT, "png")), plot)


def as_svg(plot):
    renderer = QSvgRenderer(page([plot], _LAYOUT, "svg"))
    image = QImage(660, 484, QImage.Format.Format_RGB32)
    image.fill(Qt.GlobalColor.white)
    with QPainter(image) as painter:
        renderer.render(painter)
    return picture_of(rgb_of(image), plot)


def as_gif(*plots):
    """A Picture of each frame."""
    image = Image.open(io.BytesIO(gif([[plot] for plot in plots], _LAYOUT, pace_ms=100)))
    pictures = []
    for number, plot in enumerate(plots):
        image.seek(number)
        pictures.append(picture_of(np.asarray(image.convert("RGB")), plot))
    return pictures
