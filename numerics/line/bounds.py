"""Which points bound a cell of lines, where a cell is all the lines that class the points alike."""

import numpy as np
from numpy.typing import NDArray

from numerics.arrays import Floats


def bounding(inputs: Floats, weights: Floats) -> NDArray[np.bool_]:
    """For each input: whether its circle x·w = 0 is a side of the cell around these weights.

    Scaled so that x·w = 1, the inputs lie in a plane. The sides are the corners of their convex
    hull there, and from a corner the directions to the others leave a gap of over half a turn.
    """
    fields = inputs @ weights
    scaled = inputs / np.where(np.abs(fields) > 1e-12, fields, 1e-12)[:, None]
    _, *in_plane = np.linalg.svd(weights[None])[2]
    places, place_of_input = np.unique(
        scaled @ (in_plane[0] + 1j * in_plane[1]), return_inverse=True
    )
    count = len(places)
    if count <= 2:
        return np.ones(len(inputs), dtype=bool)
    to_others = (places - places[:, None])[~np.eye(count, dtype=bool)].reshape(count, -1)
    angles = np.sort(np.angle(to_others), axis=1)
    gaps = np.diff(angles, axis=1, append=angles[:, :1] + 2 * np.pi)
    is_corner = gaps.max(axis=1) > np.pi + 1e-9
    return is_corner[place_of_input]
