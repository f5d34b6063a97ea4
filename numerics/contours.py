"""Where a function on the unit square is 0."""

from functools import lru_cache
from typing import Any

import numpy as np
from contourpy import FillType, LineType, SerialContourGenerator, ZInterp

from numerics.arrays import Floats


@lru_cache(maxsize=8)
def grid_places(size: int) -> tuple[Floats, Floats]:
    """x and y of a grid from edge to edge. Reshaped to a square, they are indexed [y, x]."""
    places = np.linspace(0, 1, size)
    return np.tile(places, size), np.repeat(places, size)


@lru_cache(maxsize=8)
def _stacked_grids(count: int, size: int) -> tuple[Floats, Floats]:
    """x and y of so many grids, one after another, each with a spare row at its end."""
    places = np.linspace(0, 1, size)
    x, y = np.meshgrid(places, np.tile(np.append(places, 1), count))
    return x, y


def zero_contour(values: Floats) -> tuple[Floats, Floats]:
    """x and y of the contour, in pieces that each end with NaN.

    `values` is indexed [y, x], or [function, y, x] for the contours of several functions.
    """
    size = values.shape[-1]
    grids = values.reshape(-1, size, size)
    # To set up a generator costs more than to use it, so one serves all. It skips rows of NaN.
    stacked = np.full((len(grids), size + 1, size), np.nan)
    stacked[:, :size] = grids
    heights = stacked.reshape(-1, size)
    generator = SerialContourGenerator(  # contour_generator's checks take twice as long as the work
        *_stacked_grids(len(grids), size),
        heights,
        ~np.isfinite(heights),
        corner_mask=True,
        line_type=LineType.ChunkCombinedNan,
        fill_type=FillType.OuterOffset,
        quad_as_tri=False,
        z_interp=ZInterp.Linear,
    )
    lines: Any = generator.lines(0)
    points = lines[0][0]
    if points is None:
        return np.empty(0), np.empty(0)
    return np.append(points[:, 0], np.nan), np.append(points[:, 1], np.nan)
