"""The pixels of a drawn plot, and the place of any data among them.

A place follows from the axes' rectangle and ranges alone, and never from the code that paints.
"""

from dataclasses import dataclass, replace

import numpy as np
from PySide6.QtGui import QImage

from app.plotting.palette import LIGHT, Palette
from app.plotting.plot import Axis


def share_of(value, axis):
    """How far along its axis a value lies, from 0 to 1."""
    scale = np.log if axis.log else np.asarray
    return (scale(value) - scale(axis.low)) / (scale(axis.high) - scale(axis.low))


def value_at(share, axis):
    share = np.asarray(share, dtype=float)
    if axis.log:
        return axis.low * (axis.high / axis.low) ** share
    return axis.low + share * (axis.high - axis.low)


def rgb_of(image):
    """A QImage as an array of rows, columns and three channels."""
    image = image.convertToFormat(QImage.Format.Format_RGBX8888)
    channels = np.array(image.constBits()).reshape(image.height(), image.width(), 4)
    return channels[..., :3]


@dataclass
class Picture:
    """Methods take a place as (across, up), in shares of the axes. `place_of` converts data."""

    rgb: np.ndarray
    left: float
    top: float
    right: float
    bottom: float
    x: Axis
    y: Axis
    palette: Palette = LIGHT

    def as_text(self):
        """The same picture, in which each colour's name means its shade for words."""
        shades = {name: self.palette.text(name) for name in self.palette.colours}
        return replace(self, palette=Palette(shades))

    def place_of(self, x, y):
        return float(share_of(x, self.x)), float(share_of(y, self.y))

    def pixel(self, across, up):
        """The column and the row."""
        column = self.left + across * (self.right - self.left)
        row = self.bottom - up * (self.bottom - self.top)
        return column, row

    def around(self, place, reach):
        column, row = (int(each) for each in self.pixel(*place))
        rows = slice(max(row - reach, 0), row + reach + 1)
        columns = slice(max(column - reach, 0), column + reach + 1)
        return self.rgb[rows, columns]

    def colour(self, colour, opacity=1):
        """A colour's colour, laid on the paper."""
        paper = np.array(list(bytes.fromhex(self.palette["paper"][1:])))
        full = np.array(list(bytes.fromhex(self.palette[colour][1:])))
        return opacity * full + (1 - opacity) * paper

    def colour_at(self, place):
        """The median of a few pixels, which a line of the grid does not change."""
        return np.median(self.around(place, 2), axis=(0, 1))

    def is_filled(self, place, colour, opacity=1):
        return np.abs(self.colour_at(place) - self.colour(colour, opacity)).max() <= 12

    def is_colour(self, pixels, colour):
        """Which pixels are mostly covered by a colour's colour. A smoothed edge covers in part."""
        paper = self.colour("paper")
        full = self.colour(colour) - paper
        cover = np.minimum((pixels - paper) @ full / (full @ full), 1)
        rest = np.abs(pixels - paper - cover[..., None] * full).max(axis=-1)
        return (cover > 0.45) & (rest < 20)

    def has(self, place, colour, reach=1):
        """Whether the colour lies within `reach` pixels of a place."""
        return bool(self.is_colour(self.around(place, reach), colour).any())

    def places_with(self, colour):
        """Across and up, for each pixel of this colour that is inside the axes' lines."""
        top = int(self.top)
        left = int(self.left) + 3
        inside = self.rgb[top : int(self.bottom) - 2, left : int(self.right)]
        rows, columns = np.nonzero(self.is_colour(inside, colour))
        across = (left + columns + 0.5 - self.left) / (self.right - self.left)
        up = (self.bottom - top - rows - 0.5) / (self.bottom - self.top)
        return across, up

    def box_of(self, *colours):
        """Left, bottom, right and top of all that has these colours, in shares of the axes."""
        across, up = np.hstack([self.places_with(colour) for colour in colours])
        assert len(across), f"nothing is painted in {colours}"
        return across.min(), up.min(), across.max(), up.max()
