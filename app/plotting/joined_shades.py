"""Several small maps as one, for a draft. The time of a frame grows with its number of marks."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from app.plotting.marks import Shade, floats


def joined_shades(shades: Sequence[Shade], *, blank: float, finer: tuple[int, int]) -> Shade:
    """One blocky Shade for several of one size and look, with the value `blank` between them.

    Its cells are `finer` than theirs by these factors, across and up. Each map moves to the nearest
    of those cells, and so by half of one at most.
    """
    first = shades[0]
    values = np.array([shade.values for shade in shades])
    values = values.repeat(finer[0], axis=2).repeat(finer[1], axis=1)
    _, height, width = values.shape
    corners = np.array([(shade.x[0], shade.y[0]) for shade in shades])
    cell = floats((first.x[1] - first.x[0]) / width, (first.y[1] - first.y[0]) / height)
    origin = corners.min(axis=0)
    starts = np.rint((corners - origin) / cell).astype(int)
    columns, rows = starts.max(axis=0) + np.array([width, height])
    whole = np.full((rows, columns), float(blank))
    for (column, row), own in zip(starts.tolist(), values, strict=True):
        whole[row : row + height, column : column + width] = own
    x = origin[0] + cell[0] * floats(0, columns)
    y = origin[1] + cell[1] * floats(0, rows)
    return replace(first, x=x, y=y, values=whole, blocky=True)
