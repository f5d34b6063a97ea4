"""The dual plane, in which every line y = ax + b is a single point (a, b).

There, the data point (x, y) becomes the line b = y − ax. Lines (a, b) under it call the point
positive and those above it call it negative. So on the way up through a dual line, the number of
errors rises by one if the point is positive, and falls by one if it is negative.
"""

from typing import NamedTuple

import numpy as np

from numerics.arrays import Floats, Integers

# Coordinates closer than this are taken to differ by rounding alone, like 0.3 and 0.1 + 0.2.
# Otherwise the gap between them would be a cell, and at a large m it could outweigh all others.
ROUNDING = 1e-13


class DualLines(NamedTuple):
    """Distinct dual lines, sorted by x and then y: their order from the bottom up as a → −∞."""

    x: Floats
    y: Floats
    step: Integers  # the change in errors on the way up through each line
    errors_below: int  # the errors under all of the lines, where every point is called positive

    @property
    def points(self) -> int:
        """The number of points: the errors under all of the lines, plus those above them all."""
        return 2 * self.errors_below + int(self.step.sum())


def dual_lines(
    x: Floats, y: Floats, labels: Integers, repeats: Integers | None = None
) -> DualLines:
    """The dual lines of points that each count once, or `repeats` times."""
    step = np.asarray(labels, dtype=np.int64) * (1 if repeats is None else repeats)
    return merge(np.asarray(x, float), np.asarray(y, float), step, -int(step[step < 0].sum()))


def merge(x: Floats, y: Floats, step: Integers, errors_below: int) -> DualLines:
    """Sort the lines, and join those that coincide into one that takes all of their steps."""
    # Complex numbers sort by their real part first.
    distinct, which = np.unique(_snap(x) + 1j * _snap(y), return_inverse=True)
    total = np.bincount(which, step, len(distinct)).astype(np.int64)
    return DualLines(distinct.real.copy(), distinct.imag.copy(), total, errors_below)


def columns(
    dual: DualLines, slopes: Floats, support: tuple[float, float]
) -> tuple[Floats, Integers]:
    """Walk up the vertical line at each slope, from one end of the support to the other.

    For n dual lines, each row has the n + 2 heights b at which something happens, and the errors
    in the n + 1 gaps between them. A gap outside the support has no height.
    """
    heights = dual.y - slopes[:, None] * dual.x
    order = np.argsort(heights, axis=1)
    bounds = np.empty((len(slopes), len(dual.x) + 2))
    bounds[:, 0], bounds[:, -1] = support
    inner = np.clip(np.sort(heights, axis=1), *support)
    bounds[:, 1:-1] = _snap_sorted(snap_to_ends(inner, support))
    errors = np.full((len(slopes), len(dual.x) + 1), dual.errors_below)
    errors[:, 1:] += np.cumsum(dual.step[order], axis=1)
    return bounds, errors


def snap_to_ends(b: Floats, support: tuple[float, float]) -> Floats:
    """Move values that miss an end of the support by rounding onto it.

    Under Beta(0.05, 1), a seventh of the prior lies between 0 and 10⁻¹⁷.
    """
    for end in support:
        b = np.where(np.abs(b - end) < ROUNDING, end, b)
    return b


def _snap(values: Floats) -> Floats:
    order = np.argsort(values)
    snapped = np.empty_like(values)
    snapped[order] = _snap_sorted(values[order])
    return snapped


def _snap_sorted(values: Floats) -> Floats:
    """Give each run of nearly equal values the first of them, along the last axis."""
    firsts = values.copy()
    firsts[..., 1:][values[..., 1:] - values[..., :-1] < ROUNDING] = -np.inf
    return np.maximum.accumulate(firsts, axis=-1)
