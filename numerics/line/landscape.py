"""Pictures of the posterior over the dual plane.

Each column of pixels is integrated exactly over b. A sliver far thinner than a pixel then shows
with its true weight, where a value taken at the pixel's centre would miss it.
"""

import numpy as np

from numerics.arrays import Floats, Integers
from numerics.line.dual import DualLines, columns, dual_lines
from numerics.line.logarithms import log, log_sum, log_sum_by, relative
from numerics.line.prior import Prior

_GAPS_AT_ONCE = 16_000


def posterior_map(
    x: Floats,
    y: Floats,
    labels: Integers,
    prior: Prior,
    beta: float,
    slope_range: tuple[float, float],
    intercept_range: tuple[float, float],
    size: int,
) -> Floats:
    """The posterior weight of each pixel, indexed [b, a], with the largest scaled to 1.

    A window that misses the prior is all 0.
    """
    dual = dual_lines(x, y, labels)
    slopes, coverage = _column_slopes(prior, np.linspace(*slope_range, size + 1))
    edges = np.linspace(*intercept_range, size + 1)
    covered = np.flatnonzero(coverage)

    log_weights = np.full((size, size), -np.inf)
    at_once = max(1, _GAPS_AT_ONCE // (len(dual.x) + 1))
    for first in range(0, len(covered), at_once):
        some = covered[first : first + at_once]
        log_weights[some] = _log_bin_weights(dual, prior, beta, slopes[some], edges)
    return relative(log_weights + log(coverage)[:, None]).T


def intercept_posterior(
    x: Floats, y: Floats, labels: Integers, prior: Prior, beta: float, edges: Floats
) -> Floats:
    """For a fixed slope, the posterior density of b, averaged within each bin."""
    slope = np.array([sum(prior.slope) / 2])
    # Two more bins take whatever lies outside the edges, which counts towards the total.
    all_edges = np.concatenate([[-np.inf], edges, [np.inf]])
    (log_weights,) = _log_bin_weights(dual_lines(x, y, labels), prior, beta, slope, all_edges)
    return np.exp(log_weights[1:-1] - log_sum(log_weights)) / np.diff(edges)


def _column_slopes(prior: Prior, edges: Floats) -> tuple[Floats, Floats]:
    """The slope that stands for each column, and how much of the prior's slopes it covers."""
    inside = np.clip(edges, *prior.slope)
    slopes = (inside[:-1] + inside[1:]) / 2
    if prior.fixed_slope:
        return slopes, np.histogram(prior.slope[0], edges)[0].astype(float)
    return slopes, np.diff(inside)


def _log_bin_weights(
    dual: DualLines, prior: Prior, beta: float, slopes: Floats, edges: Floats
) -> Floats:
    """ln ∫ f(b) e^(−2β · errors) db over each bin, with a row for each slope."""
    intercept = prior.intercept
    bins = len(edges) - 1
    edges = np.clip(edges, *intercept.support)
    bounds, errors = columns(dual, slopes, intercept.support)
    bounds = np.clip(bounds, edges[0], edges[-1])

    # Number the bins of all rows in one sequence, and find the bin of each bound.
    bin_in_row = np.minimum(np.searchsorted(edges, bounds, side="right") - 1, bins - 1)
    bin_of = bin_in_row + bins * np.arange(len(slopes))[:, None]

    # Most bins lie within a single gap, and take its errors and their own prior mass.
    log_bin_masses, _ = intercept.between(edges[:-1], edges[1:])
    starts = bin_in_row.copy()
    starts[:, 0], starts[:, -1] = 0, bins
    bin_errors = np.repeat(errors, np.diff(starts).ravel()).reshape(len(slopes), bins)
    log_weights = log_bin_masses - 2 * beta * bin_errors

    # A bin that holds a bound is instead summed from the ends of the gaps that reach into it:
    # each gap's foot, up to the next edge, and its head, if that lies in another bin.
    low, high = bounds[:, :-1], bounds[:, 1:]
    foot_top = np.minimum(high, edges[bin_in_row[:, :-1] + 1])
    head_bottom = np.maximum(foot_top, edges[bin_in_row[:, 1:]])
    log_masses, _ = intercept.between(np.stack([low, head_bottom]), np.stack([foot_top, high]))
    is_cut = np.zeros(log_weights.size, dtype=bool)
    is_cut[bin_of] = True
    cut = np.flatnonzero(is_cut)
    place = (np.cumsum(is_cut) - 1)[np.stack([bin_of[:, :-1], bin_of[:, 1:]])]
    pieces = log_masses - 2 * beta * errors
    np.put(log_weights, cut, log_sum_by(place.ravel(), pieces.ravel(), len(cut)))
    return log_weights
