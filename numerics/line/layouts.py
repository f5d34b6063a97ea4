"""Generated points in the unit square, on both sides of a true line.

The classes alternate and each point has its own pair of random numbers. So under one seed a larger
set extends a smaller one, and the points follow the true line smoothly when it moves.
"""

import numpy as np

from numerics.arrays import Floats, Integers

# The least and the greatest distance in y from the true line.
DISTANCES = {"uniform": (0.0, np.inf), "wide": (0.4, 0.5), "narrow": (0.0, 0.05)}

_LEAST_ROOM = 1e-9  # with less, rounding could put a point on the wrong side


class NoRoom(ValueError):
    """The true line leaves no part of the square for one of the classes."""


def generate(
    layout: str, count: int, true_line: tuple[float, float], rng: np.random.Generator
) -> tuple[Floats, Floats, Integers]:
    """Points on both sides of the line y = ax + b. An odd count has one more positive point."""
    slope, intercept = true_line
    nearest, farthest = DISTANCES[layout]
    along, up = rng.random((count, 2)).T
    labels = np.where(np.arange(count) % 2, -1, 1)
    x, y = np.empty(count), np.empty(count)

    for label, band in ((1, (nearest, farthest)), (-1, (-farthest, -nearest))):
        side = labels == label
        # The band meets the square where its top is above 0 and its bottom is below 1.
        left, right = _where_line_is_between(
            true_line, _LEAST_ROOM - band[1], 1 - _LEAST_ROOM - band[0]
        )
        if left >= right:
            raise NoRoom(f"no room {'above' if label > 0 else 'below'} the true line")
        x[side] = left + along[side] * (right - left)
        bottom, top = (np.clip(slope * x[side] + intercept + offset, 0, 1) for offset in band)
        y[side] = top - up[side] * (top - bottom)
    return x, y, labels


def _where_line_is_between(
    line: tuple[float, float], low: float, high: float
) -> tuple[float, float]:
    """The range of x within [0, 1] for which low < ax + b < high."""
    slope, intercept = map(float, line)
    if slope == 0:
        return (0.0, 1.0) if low < intercept < high else (0.0, 0.0)
    left, right = sorted([(low - intercept) / slope, (high - intercept) / slope])
    return max(left, 0.0), min(right, 1.0)
