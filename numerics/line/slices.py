"""The prior mass of a trapezoid, from its horizontal slices.

The prior's density f depends on b alone, so a region's mass is ∫ f(b) w(b) db, with w(b) its
width at height b. Between the heights of two corners w is linear, and then

    ∫ f(b) w(b) db = P(low < b < high) · w(the mean of b between low and high).
"""

from typing import NamedTuple

import numpy as np

from numerics.arrays import Floats
from numerics.line.distributions import Distribution, Uniform
from numerics.line.dual import snap_to_ends
from numerics.line.logarithms import log, log_sum
from numerics.line.prior import Prior
from numerics.line.trapezoids import Trapezoids


class Outlines(NamedTuple):
    """One region to a column: rising heights b, and its width at each. It is linear in between."""

    b: Floats
    width: Floats


def outlines(cells: Trapezoids, support: tuple[float, float]) -> Outlines:
    """Three slices for each trapezoid, with widths as shares of the distance between its sides."""
    ceiling_left = cells.floor_left + cells.height_left
    ceiling_right = cells.floor_right + cells.height_right
    # Nothing rises to the right, so only the order of the middle two corners is in doubt.
    lower = np.minimum(cells.floor_left, ceiling_right)
    upper = np.maximum(cells.floor_left, ceiling_right)
    b = np.clip([cells.floor_right, lower, upper, np.maximum(upper, ceiling_left)], *support)

    # The middle slice reaches from side to side, unless the trapezoid slants too much for that.
    floor_drop, ceiling_drop = drops(cells)
    width = np.zeros(b.shape)
    width[1] = _share(cells.height_right, floor_drop)
    width[2] = _share(cells.height_left, ceiling_drop)
    return Outlines(snap_to_ends(b, support), width)


def drops(cells: Trapezoids) -> tuple[Floats, Floats]:
    """How far the floor and the ceiling fall from left to right."""
    floor_drop = cells.floor_left - cells.floor_right
    return floor_drop, floor_drop + cells.height_left - cells.height_right


def log_slice_masses(regions: Outlines, intercept: Distribution) -> Floats:
    log_probability, centre = intercept.between(regions.b[:-1], regions.b[1:])
    return log_probability + log((1 - centre) * regions.width[:-1] + centre * regions.width[1:])


def log_prior_masses(cells: Trapezoids, prior: Prior) -> Floats:
    """ln of the chance that a line drawn from the prior lies in each trapezoid."""
    low, high = prior.slope
    share_of_slopes = 1.0 if prior.fixed_slope else (cells.right - cells.left) / (high - low)
    intercept = prior.intercept
    if isinstance(intercept, Uniform):  # mass is area, with no need to slice
        mean_height = (cells.height_left + cells.height_right) / 2
        return log(share_of_slopes * mean_height / (intercept.high - intercept.low))
    slices = log_slice_masses(outlines(cells, intercept.support), intercept)
    return np.log(share_of_slopes) + log_sum(slices)


def _share(part: Floats, whole: Floats) -> Floats:
    """min(1, part / whole), which is also defined when the whole is 0."""
    return np.divide(part, whole, out=np.ones(part.shape), where=part < whole)
