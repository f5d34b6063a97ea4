"""Rows and weights as small square pictures. A tile is placed by its upper left corner."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from app.data.selection import Selection
from app.plotting.marks import Colour, Curve, Mark, Note, Shade, floats, segments
from app.topics.real_data.dataset import Dataset
from numerics.arrays import Floats

Tile = tuple[float, float, float]  # left, top, size
COLOURS = {1: "positive", -1: "negative"}


def box(tile: Tile) -> tuple[float, float, float, float]:
    left, top, size = tile
    return left, top - size, left + size, top


def _shade(colour: Colour, values: Floats, tile: Tile) -> Shade:
    left, bottom, right, top = box(tile)
    image = np.clip(values, 0, 1).reshape(8, 8)[::-1]
    return Shade(
        "pictures",
        "ink",
        floats(left, right),
        floats(bottom, top),
        image,
        blocky=True,
        colour_map=colour,
    )


def ink(pixels: Floats, tile: Tile) -> Shade:
    return _shade("ink", pixels / 16, tile)


def row_picture(data: Dataset, row: Floats, tile: Tile) -> Shade:
    pixels = np.zeros(64)
    pixels[data.selection.table.pixel_places] = row
    return ink(pixels, tile)


def row_bars(data: Dataset, row: Floats, tile: Tile) -> Curve:
    """A bar for each of the first features. The tile reaches three deviations either way."""
    values = np.clip(data.scaling.inputs(row[None])[0, :-1][:32], -3, 3)
    left, top, size = tile
    x, middle = left + size * np.arange(1, len(values) + 1) / (len(values) + 1), top - size / 2
    bars = segments(x, middle, x, middle + size * values / 6.2)
    across, up = np.hstack([bars, segments(left, middle, left + size, middle)])
    return Curve("pictures", "ink", across, up, weight=1 if len(values) < 9 else 0.5, guide=True)


def weights_picture(data: Dataset, weights: Floats, tile: Tile) -> Shade:
    """Its largest weight gets the full colour. The constant input's weight is no pixel."""
    places, pixels = data.selection.table.pixel_places, np.zeros(64)
    assert places is not None
    pixels[places[data.scaling.columns]] = weights[:-1]
    return _shade("vote", 0.5 + 0.5 * pixels / (np.abs(pixels).max() or 1), tile)


def frames(
    name: str, colour: Colour, tiles: Iterable[Tile], weight: float, label: str = ""
) -> Curve:
    left, bottom, right, top = np.reshape([box(tile) for tile in tiles], (-1, 4)).T
    x = np.column_stack([left, right, right, left, left, np.nan * left]).ravel()
    y = np.column_stack([bottom, bottom, top, top, bottom, np.nan * left]).ravel()
    return Curve(name, colour, x, y, weight=weight, label=label, guide=True)


def class_frames(selection: Selection, tiles: list[Tile], labels: Floats, noun: str) -> list[Mark]:
    """Each tile in the colour of its label, and with a dash for those who cannot tell colours."""
    marks: list[Mark] = []
    for label, colour in COLOURS.items():
        own = [tile for tile, each in zip(tiles, labels, strict=True) if each == label]
        frame = frames(colour, colour, own, 0.9, f"{noun} {selection.name(label, 24)}")
        marks.append(frame if label > 0 else replace(frame, dash="dashed"))
    return marks


def words(
    text: str, x: float, y: float, towards: tuple[int, int] = (0, 0), colour: Colour = "ink"
) -> Note:
    return Note("words", colour, floats(x), floats(y), text, towards=towards, guide=True)
