"""Exact draws from the posterior, which is the prior times e^(−2β · errors).

Choose a trapezoid by its posterior weight, and then a line within it. There is no Markov chain to
mix and no grid to fall through, so a sliver of version space gets just the share it should.
"""

import numpy as np

from numerics.arrays import Floats, Integers
from numerics.line.cells import (
    choose_sides,
    draw_within,
    log_cell_masses,
    log_gap_masses,
    log_likelihoods,
)
from numerics.line.cut import Cut
from numerics.line.dual import DualLines, columns, dual_lines
from numerics.line.lines import Lines
from numerics.line.logarithms import log_sum, relative
from numerics.line.patches import intercepts_at, latitudes
from numerics.line.prior import AnyLine, SomePrior
from numerics.line.sampling import choose, draw_intercepts
from numerics.line.slices import Outlines
from numerics.line.trapezoids import Cells, cut_plane
from numerics.steps import Steps

STEADY_LINES = 32
STEADY_DRAFT_LINES = 12
_SMALLEST_POOL = 4096


def draw_posterior(
    x: Floats,
    y: Floats,
    labels: Integers,
    prior: SomePrior,
    beta: float,
    count: int,
    rng: np.random.Generator,
) -> Steps[Lines]:
    """Lines from the posterior in random order, so that any first few are a fair sample too.

    Under the same seed, the first `STEADY_LINES` keep their quantiles of the slope, and of the
    intercept given the slope. So they glide when a point is dragged, instead of flickering.
    """
    dual = dual_lines(x, y, labels)
    pool_size = max(count, _SMALLEST_POOL)
    # Separate streams, because how many numbers the pool uses depends on the points.
    pool_rng, steady_rng = rng.spawn(2)
    pool = yield from stratified_draws(dual, prior, beta, pool_size, pool_rng)
    yield

    # A shuffle of the sorted pool is as random as any other, but gives each place a fixed rank.
    order = np.argsort(pool.slope)[steady_rng.permutation(pool_size)]
    pool = pool.take(order)
    # Drawing b afresh, given a, leaves the joint distribution as it is.
    quantiles = steady_rng.random(STEADY_LINES)
    steady = _given_slopes(pool.slope[:STEADY_LINES], quantiles, dual, prior, beta, steady_rng)
    return _joined(steady, pool.take(slice(STEADY_LINES, None))).take(slice(count))


def _joined(first: Lines, second: Lines) -> Lines:
    return Lines._make(np.append(*fields) for fields in zip(first, second, strict=True))


def draft_posterior(cut: Cut, beta: float, count: int, rng: np.random.Generator) -> Lines:
    """A few hundred lines from a cut that is at hand. Only the first few are in random order.

    Those `STEADY_DRAFT_LINES` take the quantiles that `draw_posterior` gives them under the same
    seed. So they glide during a drag, and hardly move when the exact lines take their place.
    """
    if count <= STEADY_DRAFT_LINES:
        raise ValueError(f"a draft needs more than {STEADY_DRAFT_LINES} lines")
    pool_rng, steady_rng = rng.spawn(2)
    steady = STEADY_DRAFT_LINES
    others = count - STEADY_DRAFT_LINES
    slope_quantiles = (steady_rng.permutation(_SMALLEST_POOL)[:steady] + 0.5) / _SMALLEST_POOL
    intercept_quantiles = steady_rng.random(STEADY_LINES)[:steady]
    evenly = (np.arange(others) + 0.5) / others
    given = cut.dual, cut.prior, beta, steady_rng

    if cut.prior.fixed_slope:
        slope = np.full(count, cut.cells.left[0])
        quantiles = np.append(intercept_quantiles, evenly)
        return _given_slopes(slope, quantiles, *given, draft=True)

    # Evenly spaced picks among the cells, and then one line within each.
    factors = log_likelihoods(cut.cells.errors, cut.points, cut.prior, beta)
    cumulative = np.cumsum(relative(cut.log_cell_masses + factors))
    picks, which = np.unique(cumulative.searchsorted(evenly * cumulative[-1]), return_inverse=True)
    pool = _draw(cut.cells.take(picks), which, cut.points, cut.prior, beta, pool_rng, draft=True)
    slope = np.sort(pool.slope)[(slope_quantiles * others).astype(int)]
    return _joined(_given_slopes(slope, intercept_quantiles, *given, draft=True), pool)


def stratified_draws(
    dual: DualLines, prior: SomePrior, beta: float, count: int, rng: np.random.Generator
) -> Steps[Lines]:
    """Lines that, taken together, follow the posterior more evenly than independent draws.

    Their order is not random.
    """
    # The trapezoids may not all fit in memory. So each draw holds one of those seen so far, and
    # trades it for one of a new batch with the chance (the batch's weight) / (all weight so far).
    held: Cells | None = None
    serial_number = np.zeros(count, dtype=np.int64)
    seen = 0
    log_total = -np.inf
    for cells in (yield from cut_plane(dual, prior)):
        factors = log_likelihoods(cells.errors, dual.points, prior, beta)
        # All cells together have the mass 1, so those left out here hold under e⁻⁴⁰ of the total.
        likely = np.flatnonzero(factors > log_total - 40)
        cells = cells.take(likely)
        log_weights = log_cell_masses(cells, prior) + factors[likely]
        log_batch = float(log_sum(log_weights))
        if log_batch > -np.inf:
            log_total = np.logaddexp(log_total, log_batch)
            trading = np.flatnonzero(rng.random(count) < np.exp(log_batch - log_total))
            if len(trading):
                picks = _stratified_choice(log_weights, len(trading), rng)
                serial_number[trading] = seen + picks
                held = held or cells.take(picks)  # at first, every draw trades
                for held_field, field in zip(held, cells, strict=True):
                    held_field[trading] = field[picks]
        seen += len(log_weights)
        yield

    _, first, which = np.unique(serial_number, return_index=True, return_inverse=True)
    assert held
    return _draw(held.take(first), which, dual.points, prior, beta, rng)


def _draw(
    cells: Cells,
    which: Integers,
    points: int,
    prior: SomePrior,
    beta: float,
    rng: np.random.Generator,
    draft: bool = False,
) -> Lines:
    lines = draw_within(cells, which, prior, rng, draft)
    return lines._replace(side=choose_sides(cells.errors[which], points, prior, beta, rng))


def _stratified_choice(log_weights: Floats, count: int, rng: np.random.Generator) -> Integers:
    """Pick by weight, with one uniform number from each of `count` equal parts of (0, 1)."""
    uniform = (np.arange(count) + rng.random(count)) / count
    picks, _ = choose(log_weights[:, None], np.zeros(count, dtype=np.int64), uniform)
    # Rotated, so that no draw is more likely than another to get a given part.
    return np.roll(picks, int(rng.random() * count))


def _given_slopes(
    slopes: Floats,
    quantiles: Floats,
    dual: DualLines,
    prior: SomePrior,
    beta: float,
    rng: np.random.Generator,
    draft: bool = False,
) -> Lines:
    """One draw of b from the posterior at each slope, by inverting its distribution function."""
    distinct, column = np.unique(slopes, return_inverse=True)
    bounds, errors = columns(dual, distinct, prior.support)
    log_masses = log_gap_masses(distinct, bounds, prior)
    log_masses += log_likelihoods(errors, dual.points, prior, beta)
    gap, within = choose(log_masses.T, column, quantiles)
    side = choose_sides(errors[column, gap], dual.points, prior, beta, rng)
    if isinstance(prior, AnyLine):
        low, high = latitudes(slopes, bounds[column, [gap, gap + 1]])
        return Lines(slopes, intercepts_at(slopes, low + within * (high - low)), side)
    bottom = column * bounds.shape[1] + gap
    which = np.arange(len(slopes))
    if draft:  # there may be hundreds of draws in a few gaps, which need slicing only once
        bottom, which = np.unique(bottom, return_inverse=True)
    ends = bounds.take(np.stack([bottom, bottom + 1]))
    gaps = Outlines(ends, np.ones(ends.shape))
    flatness = 0.6 if draft else 0.2
    intercepts = draw_intercepts(gaps, which, within, prior.intercept, rng, flatness, draft)
    return Lines(slopes, intercepts, side)
