"""Where a function on the unit square is 0."""

from typing import Any

import numpy as np
from contourpy import contour_generator

from numerics.arrays import Floats


def grid_places(size: int) -> tuple[Floats, Floats]:
    """x and y of a grid from edge to edge. Reshaped to a square, they are indexed [y, x]."""
    places = np.linspace(0, 1, size)
    return np.tile(places, size), np.repeat(places, size)


def zero_contour(values: Floats) -> tuple[Floats, Floats]:
    """x and y of the contour, in pieces that each end with NaN. `values` is indexed [y, x]."""
    places = np.linspace(0, 1, len(values))
    pieces: Any = contour_generator(places, places, values, line_type="Separate").lines(0)
    gap = np.full((1, 2), np.nan)
    x, y = np.vstack([gap[:0], *(part for piece in pieces for part in (piece, gap))]).T
    return x, y
