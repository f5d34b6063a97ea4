"""Sequential Monte Carlo (Del Moral, Doucet and Jasra) over the students of a family.

The students start as draws from the prior. A weight that depends on their errors is then raised to
ever higher powers. At each stage they are resampled by the gain in weight, and moved.
"""

import math
from typing import NamedTuple

import numpy as np
import scipy

from numerics.arrays import Floats, Integers
from numerics.curved.moves import move
from numerics.curved.vote import count_errors
from numerics.learners.examples import Examples
from numerics.line.prediction import generalisation
from numerics.steps import Steps

STEADY_STUDENTS = 32

_EFFECTIVE_SHARE = 0.7  # of the students, which a stage's weights must leave
_CERTAIN_COST = 1000.0  # e^(−cost) is zero from here on
_DRAG_MOVES = 50


class Effort(NamedTuple):
    particles: int  # how many students there are
    sweeps: int  # at each stage, a student is offered about so many moves for each weight


DRAFT = Effort(particles=96, sweeps=1)
QUICK = Effort(particles=200, sweeps=2)
FULL = Effort(particles=500, sweeps=6)


class Posterior(NamedTuple):
    """What one run found."""

    students: Floats  # Gibbs students, one to a row, in random order
    errors: Integers  # of each student, on the examples
    ln_z: float  # NaN after a drag
    beta: float = math.nan  # at which ln Z was found


def sample_posterior(
    examples: Examples, beta: float, rng: np.random.Generator, *, effort: Effort = FULL
) -> Steps[Posterior]:
    """Gibbs students, and the evidence Z = ⟨exp(−2β · errors)⟩ over the prior."""
    counts = np.arange(len(examples.labels) + 1.0)
    students = rng.standard_normal((effort.particles, examples.inputs.shape[1]))
    errors = count_errors(students, examples)
    last_cost = min(2 * beta, _CERTAIN_COST)
    cost = 0.0
    ln_z = 0.0
    while cost < last_cost:
        next_cost = _next_power(counts[errors], cost, last_cost)
        fewest = int(errors.min())
        weights = np.exp(-(next_cost - cost) * (errors - fewest))
        ln_z += math.log(weights.mean()) - (next_cost - cost) * fewest
        cost = next_cost
        students = yield from _renew(students, weights, examples, cost * counts, effort, rng)
        errors = count_errors(students, examples)

    if errors.min() > 0:  # any cost beyond the certain one changes Z, but no student
        ln_z -= (2 * beta - last_cost) * int(errors.min())
    order = rng.permutation(len(students))
    return Posterior(students[order], errors[order], ln_z, beta)


def sample_prediction(
    examples: Examples,
    beta: float,
    m: Floats | Integers,
    rng: np.random.Generator,
    *,
    effort: Effort = FULL,
) -> Steps[Floats]:
    """p(m) = ⟨g^(m+1)⟩ / ⟨g^m⟩ for each m: the mean of g under the prior weighted by g^m."""
    g = generalisation(len(examples.labels), beta)
    costs = -np.log(np.maximum(g, np.finfo(float).tiny))
    students = rng.standard_normal((effort.particles, examples.inputs.shape[1]))
    m = np.asarray(m, dtype=float)
    last_power = m.max(initial=0)
    p = np.empty(len(m))
    power = 0.0
    while True:
        errors = count_errors(students, examples)
        excess = costs[errors] - costs[errors].min()
        next_power = _next_power(excess, power, last_power)
        for index in np.flatnonzero((power <= m) & (m <= next_power)):
            weights = np.exp(-(m[index] - power) * excess)
            p[index] = weights @ g[errors] / weights.sum()
        if next_power == last_power:
            return p
        weights = np.exp(-(next_power - power) * excess)
        power = next_power
        students = yield from _renew(students, weights, examples, power * costs, effort, rng)


def follow_drag(
    before: Posterior, examples: Examples, beta: float, rng: np.random.Generator
) -> Steps[Posterior]:
    """A draft of the students after a point has moved, come or gone.

    The first `STEADY_STUDENTS` stay as they are until the points tell against them, so that
    their curves do not flicker.
    """
    cost = min(2 * beta, _CERTAIN_COST)
    change = count_errors(before.students, examples) - before.errors
    parents = _resample(np.exp(-cost * (change - change.min())), rng)

    # A student that survives keeps its place, and further copies take the places left empty.
    places = np.arange(len(parents))
    survives = np.isin(places, parents)
    further_copies = parents[1:][parents[1:] == parents[:-1]]
    places[~survives] = rng.permutation(further_copies)

    costs = cost * np.arange(len(examples.labels) + 1.0)
    students = yield from move(before.students[places], examples, costs, _DRAG_MOVES, rng)
    steady = np.flatnonzero(survives[:STEADY_STUDENTS])
    students[steady] = before.students[steady]
    return Posterior(students, count_errors(students, examples), math.nan)


def _next_power(costs: Floats, power: float, last_power: float) -> float:
    """How far the weights e^(−power · cost) can be raised before too few students carry them."""
    excess = costs - costs.min()

    def spare_share(rise: float) -> float:
        weights = np.exp(-rise * excess)
        return weights.sum() ** 2 / (len(weights) * (weights @ weights)) - _EFFECTIVE_SHARE

    if spare_share(last_power - power) >= 0:
        return last_power
    rise = scipy.optimize.brentq(spare_share, 0, last_power - power, rtol=0.01)
    return min(power + rise, last_power)


def _renew(
    students: Floats,
    weights: Floats,
    examples: Examples,
    costs: Floats,
    effort: Effort,
    rng: np.random.Generator,
) -> Steps[Floats]:
    """Resample the students by their weights, and move the copies apart."""
    moves = effort.sweeps * (students.shape[1] + 5)  # even a line needs a few
    return (yield from move(students[_resample(weights, rng)], examples, costs, moves, rng))


def _resample(weights: Floats, rng: np.random.Generator) -> Integers:
    """Evenly spaced picks by weight, in rising order."""
    cumulative = np.cumsum(weights)
    evenly = (np.arange(len(weights)) + rng.random()) / len(weights)
    return cumulative.searchsorted(evenly * cumulative[-1])
