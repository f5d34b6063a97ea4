"""A rough cut of the dual plane, in O(n log n), for when the exact one would take too long.

The slopes are divided into vertical strips. The column up the middle of a strip is exact, and
stands for the whole strip, so the cells are rectangles. The strips that hold most of the posterior
are divided again and again, which homes in on a version space far narrower than the first strips.
"""

from typing import NamedTuple

import numpy as np

from numerics.arrays import Floats, Integers
from numerics.line.cells import log_gap_masses, log_likelihoods
from numerics.line.dual import DualLines, columns
from numerics.line.logarithms import log_sum
from numerics.line.patches import turned_gaps
from numerics.line.prior import AnyLine, SomePrior
from numerics.line.trapezoids import Cells, Trapezoids

_FIRST_STRIPS = 24
_ROUNDS = 4
_DIVIDED_PER_ROUND = 5
_PARTS = 3

# The strips are chosen at this sensitivity, so that one cut serves every β.
_GUIDING_BETA = 1.0


class _Strips(NamedTuple):
    """A row for each strip. The last four fields have an entry for each gap in its column."""

    left: Floats
    right: Floats
    log_weight: Floats  # under the guiding posterior
    floor: Floats
    ceiling: Floats
    errors: Integers
    log_masses: Floats


def cut_into_strips(dual: DualLines, prior: SomePrior) -> tuple[Cells, Floats]:
    """The rectangles from left to right, and ln of the prior mass of each."""
    # Steep lines differ less from each other, so their strips can be wider.
    squeeze, stretch = (np.arctan, np.tan) if isinstance(prior, AnyLine) else (np.arcsinh, np.sinh)
    low, high = squeeze(prior.slope)
    sides = stretch(np.linspace(low, high, _FIRST_STRIPS + 1))
    sides[[0, -1]] = prior.slope
    found = [_strips(dual, prior, sides[:-1], sides[1:])]
    left, right, log_weight = found[0][:3]
    whole = np.arange(_FIRST_STRIPS)  # the strips that have not been divided

    rounds = _ROUNDS + 1 if isinstance(prior, AnyLine) else _ROUNDS  # its first strips are wider
    for _ in range(rounds):
        whole = whole[np.argsort(-log_weight[whole])]
        heaviest = whole[:_DIVIDED_PER_ROUND]
        whole = whole[_DIVIDED_PER_ROUND:]
        sides = _evenly(left[heaviest], right[heaviest], _PARTS, prior)
        parts = _strips(dual, prior, sides[:-1].ravel(), sides[1:].ravel())
        found.append(parts)
        whole = np.append(whole, len(left) + np.arange(len(parts.left)))
        left, right = np.append(left, parts.left), np.append(right, parts.right)
        log_weight = np.append(log_weight, parts.log_weight)

    whole = whole[np.argsort(left[whole])]
    strips = _Strips._make(np.concatenate(field)[whole] for field in zip(*found, strict=True))
    real = strips.log_masses > -np.inf
    gaps = real.sum(axis=1)
    left, right = strips.left.repeat(gaps), strips.right.repeat(gaps)
    floor = strips.floor[real]
    ceiling = strips.ceiling[real]
    errors = strips.errors[real]
    if isinstance(prior, AnyLine):
        middle = _evenly(strips.left, strips.right, 2, prior)[1].repeat(gaps)
        return turned_gaps(left, right, middle, floor, ceiling, errors), strips.log_masses[real]
    height = ceiling - floor
    return Trapezoids(left, right, floor, floor, height, height, errors), strips.log_masses[real]


def _evenly(left: Floats, right: Floats, parts: int, prior: SomePrior) -> Floats:
    """The slopes that divide each range into parts of equal prior mass."""
    shares = np.arange(parts + 1)[:, None] / parts
    if isinstance(prior, AnyLine):
        return np.tan(np.arctan(left) * (1 - shares) + np.arctan(right) * shares)
    return left * (1 - shares) + right * shares


def _strips(dual: DualLines, prior: SomePrior, left: Floats, right: Floats) -> _Strips:
    middle = _evenly(left, right, 2, prior)[1]
    bounds, errors = columns(dual, middle, prior.support)
    if isinstance(prior, AnyLine):
        share = (np.arctan(right) - np.arctan(left)) / np.pi
    else:
        share = (right - left) / (prior.slope[1] - prior.slope[0])
    log_masses = log_gap_masses(middle, bounds, prior) + np.log(share)[:, None]
    guide = log_likelihoods(errors, dual.points, prior, _GUIDING_BETA)
    log_weight = log_sum((log_masses + guide).T)
    return _Strips(left, right, log_weight, bounds[:, :-1], bounds[:, 1:], errors, log_masses)
