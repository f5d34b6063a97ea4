"""Exact draws from the prior, restricted to given trapezoids.

The intercept has the density f(b) w(b), with w the trapezoid's width at b. Choose a slice by its
mass, then a slice of that slice, and so on until f is nearly flat across it. There, rejection
sampling is quick. Given b, the slope is uniform across the trapezoid.
"""

import numpy as np
from numpy.typing import NDArray

from numerics.arrays import Floats, Integers
from numerics.line.distributions import Distribution, Uniform
from numerics.line.lines import Lines
from numerics.line.logarithms import relative
from numerics.line.slices import Outlines, drops, log_slice_masses, outlines
from numerics.line.trapezoids import Trapezoids

# Next to a pole of the density no slice is ever flat. One this thin is as good as a point.
_THINNEST_SLICE = 1e-14
_THINNEST_DRAFT_SLICE = 1e-5
_SLICES_AT_ONCE = 256


def draw_lines(
    cells: Trapezoids,
    which: Integers,
    intercept: Distribution,
    rng: np.random.Generator,
    draft: bool = False,
) -> Lines:
    """One line from each of the trapezoids `cells[which]`."""
    upwards, across = rng.random((2, len(which)))
    regions = outlines(cells, intercept.support)
    b = draw_intercepts(regions, which, upwards, intercept, rng, draft=draft)

    # At height b the trapezoid runs from its floor to its ceiling, or else to its sides.
    cells = cells.take(which)
    floor_drop, ceiling_drop = drops(cells)
    above_floor = b - cells.floor_left
    first = np.divide(-above_floor, floor_drop, out=np.zeros(len(b)), where=floor_drop > 0)
    last = np.divide(
        cells.height_left - above_floor, ceiling_drop, out=np.ones(len(b)), where=ceiling_drop > 0
    )
    first, last = np.clip([first, last], 0, 1)
    return Lines(cells.left + (first + across * (last - first)) * (cells.right - cells.left), b)


def draw_intercepts(
    regions: Outlines,
    which: Integers,
    uniform: Floats,
    intercept: Distribution,
    rng: np.random.Generator,
    flatness: float = 1.0,
    draft: bool = False,
) -> Floats:
    """One b from each of the regions `which`, close to the quantile `uniform` of that region.

    Slicing stops where ln f varies by less than `flatness`. Any value gives exact draws; a small
    one takes longer, and keeps them closer to their quantiles. A draft takes f to be flat across
    the last slices, and does not follow a pole all the way in.
    """
    chosen = Outlines(np.empty((2, len(which))), np.empty((2, len(which))))
    uniform = uniform.copy()
    pending = np.arange(len(which))
    while True:
        part, uniform[pending] = choose(
            log_slice_masses(regions, intercept), which, uniform[pending]
        )
        bottom = part * regions.b.shape[1] + which
        ends = np.stack([bottom, bottom + regions.b.shape[1]])
        b = regions.b.take(ends)
        chosen.b[:, pending] = b
        chosen.width[:, pending] = regions.width.take(ends)
        if isinstance(intercept, Uniform):
            return _linear_quantile(chosen, uniform)

        least, most = _log_density_range(b, intercept)
        steep = (most - least > flatness) & ~_is_point(b)
        if draft:
            steep &= b[1] - b[0] > _THINNEST_DRAFT_SLICE
        if not steep.any():
            if draft:
                return _linear_quantile(chosen, uniform)
            return _accept_or_retry(chosen, uniform, intercept, rng)
        pending = pending[steep]
        # Draws that share a slice also share the work of dividing it.
        _, first, which = np.unique(bottom[steep], return_index=True, return_inverse=True)
        regions = _divide(Outlines(chosen.b[:, pending[first]], chosen.width[:, pending[first]]))


def choose(log_weights: Floats, column: Integers, uniform: Floats) -> tuple[Integers, Floats]:
    """For each draw, pick a row of its column by weight, by inverting the cumulative sum.

    Also returns how far into that row's share each uniform number fell, which is uniform again.
    """
    rows, columns = log_weights.shape
    # In a region so thin that every weight has rounded to 0, the floor makes all rows equal.
    cumulative = np.cumsum(relative(np.maximum(log_weights, -1e300), axis=0), axis=0)
    cumulative /= cumulative[-1]
    # Column j is moved to (j, j + 1), so that a single search serves all columns.
    ladder = np.append(0.0, (cumulative + np.arange(columns)).T)
    target = column + np.minimum(uniform, 1 - 1e-11)
    rung = np.searchsorted(ladder, target, side="right") - 1
    within = (target - ladder[rung]) / (ladder[rung + 1] - ladder[rung])
    return rung - column * rows, within


def _divide(slices: Outlines) -> Outlines:
    """Cut each slice into equal parts: into many when there are few slices."""
    parts = max(4, _SLICES_AT_ONCE // slices.b.shape[1])
    share = np.linspace(0, 1, parts + 1)[:, None]
    b, width = (low + share * (high - low) for low, high in slices)
    b[-1] = slices.b[1]
    return Outlines(b, width)


def _is_point(b: Floats) -> NDArray[np.bool_]:
    return b[1] - b[0] < _THINNEST_SLICE * np.maximum(1.0, np.abs(b[0]))


def _log_density_range(b: Floats, intercept: Distribution) -> tuple[Floats, Floats]:
    """The least and the most of ln f on each slice. They lie at its ends or where f turns."""
    values = intercept.log_density(np.stack([*b, np.clip(intercept.turning_point, *b)]))
    return values.min(axis=0), values.max(axis=0)


def _linear_quantile(slices: Outlines, uniform: Floats) -> Floats:
    """The height under which lies the share `uniform` of each slice's area."""
    (low, high), (bottom, top) = slices
    # The area is quadratic in the height. This form of the root also holds for equal widths.
    width = np.sqrt((1 - uniform) * bottom**2 + uniform * top**2)
    return low + (high - low) * uniform * (bottom + top) / np.maximum(bottom + width, 1e-300)


def _accept_or_retry(
    slices: Outlines, uniform: Floats, intercept: Distribution, rng: np.random.Generator
) -> Floats:
    """Propose b by area alone, and accept it with the chance f(b) / max f."""
    _, most = _log_density_range(slices.b, intercept)
    most[_is_point(slices.b)] = -np.inf
    b = _linear_quantile(slices, uniform)
    pending = np.arange(len(b))
    while True:
        # U < f / max f is the same as −ln U > ln max f − ln f, and −ln U is exponential.
        shortfall = most[pending] - intercept.log_density(b[pending])
        pending = pending[rng.standard_exponential(len(pending)) < shortfall]
        if not len(pending):
            return b
        retried = Outlines(slices.b[:, pending], slices.width[:, pending])
        b[pending] = _linear_quantile(retried, rng.random(len(pending)))
