"""A table's rows and a student's weights, drawn as small square pictures."""

import math
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from app.data.selection import Selection
from app.plotting.marks import Colour, ColourMap, Curve, Dash, Mark, Note, Shade, floats
from app.topics.real_data.dataset import Dataset
from app.topics.real_data.square_images import DIGIT_BLACK, square_image_of
from numerics.arrays import Floats

COLOURS: dict[int, Colour] = {1: "positive", -1: "negative"}  # by label


class Tile(NamedTuple):
    """The square that one picture fills."""

    left: float
    top: float
    size: float

    @property
    def box(self) -> tuple[float, float, float, float]:
        """Left, bottom, right and top."""
        return self.left, self.top - self.size, self.left + self.size, self.top

    @property
    def middle_x(self) -> float:
        return self.left + self.size / 2


def _picture(colour_map: ColourMap, values: Floats, tile: Tile) -> Shade:
    left, bottom, right, top = tile.box
    x, y = floats(left, right), floats(bottom, top)
    image = np.clip(values, 0, 1).reshape(math.isqrt(len(values)), -1)[::-1]
    return Shade("pictures", "ink", x, y, image, blocky=True, colour_map=colour_map)


def digit_picture(pixels: Floats, tile: Tile) -> Shade:
    return _picture("ink", pixels / DIGIT_BLACK, tile)


def has_pictures(data: Dataset) -> bool:
    """A pixel that is marked as categories has several weights, which no picture can show."""
    return square_image_of(data.selection.table) is not None and not data.selection.marked


def row_picture(data: Dataset, row: Floats, tile: Tile) -> Shade:
    """A gap is left white."""
    image = square_image_of(data.selection.table)
    assert image
    ink = np.zeros(image.side**2)
    ink[image.places] = np.fmax((row - image.white) / (image.black - image.white), 0)
    return _picture("ink", ink, tile)


def weights_picture(data: Dataset, weights: Floats, tile: Tile) -> Shade:
    """The largest weight gets the full colour. The weight of the constant input is not shown."""
    image = square_image_of(data.selection.table)
    assert image
    pixels = np.zeros(image.side**2)
    pixels[image.places[data.encoding.columns]] = weights[:-1]
    return _picture("vote", 0.5 + 0.5 * pixels / (np.abs(pixels).max() or 1), tile)


def frames(
    name: str,
    colour: Colour,
    tiles: Iterable[Tile],
    *,
    weight: float,
    dash: Dash = "solid",
    label: str = "",
) -> Curve:
    """The outlines of the tiles, as one curve."""
    left, bottom, right, top = np.reshape([tile.box for tile in tiles], (-1, 4)).T
    gap = np.full(len(left), np.nan)
    x = np.column_stack([left, right, right, left, left, gap]).ravel()
    y = np.column_stack([bottom, bottom, top, top, bottom, gap]).ravel()
    return Curve(name, colour, x, y, weight=weight, dash=dash, label=label, guide=True)


def class_dash(label: int) -> Dash:
    """The negative class is dashed, so that the classes do not differ by colour alone."""
    return "dashed" if label < 0 else "solid"


def class_frames(
    selection: Selection, tiles: list[Tile], labels: Floats, *, prefix: str
) -> list[Mark]:
    """Outline each tile in the style of its label. The legend puts `prefix` before each class."""
    marks: list[Mark] = []
    for label, colour in COLOURS.items():
        own = [tile for tile, each in zip(tiles, labels, strict=True) if each == label]
        legend = f"{prefix} {selection.name(label, most=24)}"
        marks.append(frames(colour, colour, own, weight=0.9, dash=class_dash(label), label=legend))
    return marks


def text_at(
    text: str, x: float, y: float, *, towards: tuple[int, int] = (0, 0), colour: Colour = "ink"
) -> Note:
    return Note("words", colour, floats(x), floats(y), text, towards=towards, guide=True)
