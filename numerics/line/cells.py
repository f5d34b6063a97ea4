"""The masses, likelihoods and random lines of cells, under a `Prior` or under `AnyLine`."""

import numpy as np

from numerics.arrays import Floats, Integers
from numerics.line import patches, sampling, slices
from numerics.line.lines import Lines
from numerics.line.logarithms import log
from numerics.line.patches import Patches
from numerics.line.prior import AnyLine, Prior, SomePrior
from numerics.line.trapezoids import Cells


def log_cell_masses(cells: Cells, prior: SomePrior) -> Floats:
    if isinstance(cells, Patches):
        return log(cells.masses())
    assert isinstance(prior, Prior)
    return slices.log_prior_masses(cells, prior)


def log_gap_masses(slopes: Floats, bounds: Floats, prior: SomePrior) -> Floats:
    """ln of the chance of each gap between `bounds`, given the slope of its row."""
    if isinstance(prior, AnyLine):
        return log(np.diff(patches.latitudes(slopes[:, None], bounds)) / 2)
    return prior.intercept.between(bounds[:, :-1], bounds[:, 1:])[0]


def with_both_sides(log_masses: Floats, prior: SomePrior) -> Floats:
    """From the masses of the cells with 0, 1, …, n errors, to those of the prior's lines."""
    if isinstance(prior, AnyLine):
        return np.logaddexp(log_masses, log_masses[::-1]) - np.log(2)
    return log_masses


def log_likelihoods(errors: Integers, points: int, prior: SomePrior, beta: float) -> Floats:
    """ln of the factor by which the posterior multiplies the mass of cells."""
    if not isinstance(prior, AnyLine):
        return np.multiply(-2 * beta, errors)
    if errors.size > points + 1:  # a table is quicker
        return log_likelihoods(np.arange(points + 1), points, prior, beta)[errors]
    return np.logaddexp(-2 * beta * errors, -2 * beta * (points - errors)) - np.log(2)


def choose_sides(
    errors: Integers, points: int, prior: SomePrior, beta: float, rng: np.random.Generator
) -> Floats:
    """For lines that make these errors with the positive side above: +1 for that side, or −1."""
    if not isinstance(prior, AnyLine):
        return np.ones(len(errors))
    log_odds = 2 * beta * (points - 2 * errors)
    return np.where(rng.logistic(size=len(errors)) < log_odds, 1.0, -1.0)


def draw_within(
    cells: Cells, which: Integers, prior: SomePrior, rng: np.random.Generator, draft: bool = False
) -> Lines:
    """One line from each of `cells[which]`, with the positive side above."""
    if isinstance(cells, Patches):
        return cells.take(which).draw(rng)
    assert isinstance(prior, Prior)
    return sampling.draw_lines(cells, which, prior.intercept, rng, draft)
