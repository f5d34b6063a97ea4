"""Sequential Monte Carlo (Del Moral, Doucet and Jasra) for weights that depend on the errors."""

from typing import NamedTuple

import numpy as np

from numerics.arrays import Floats, Integers
from numerics.curved.moves import move
from numerics.curved.vote import count_errors
from numerics.learners.examples import Examples
from numerics.line.prediction import generalisation
from numerics.steps import Steps


class Effort(NamedTuple):
    particles: int
    moves: int  # of each particle, at each stage


QUICK = Effort(particles=200, moves=10)
FULL = Effort(particles=500, moves=30)


class Posterior(NamedTuple):
    """What one run found."""

    students: Floats  # Gibbs students, one to a row, in random order
    errors: Integers  # of each student, on the examples
    ln_z: float  # NaN after a drag


def sample_posterior(
    examples: Examples, beta: float, rng: np.random.Generator, *, effort: Effort = FULL
) -> Steps[Posterior]:
    """Gibbs students, and the evidence Z = ⟨exp(−2β · errors)⟩ over the prior."""
    costs = np.arange(len(examples.labels) + 1.0)
    students = rng.standard_normal((effort.particles, examples.inputs.shape[1]))
    errors = count_errors(students, examples)
    power = ln_z = 0.0
    end = 2 * min(beta, 1e6)
    while power < end:
        step = _longest_step(costs[errors], end - power)
        power = end if step == end - power else power + step
        least = costs[errors].min()
        weights = np.exp(-step * (costs[errors] - least))
        ln_z += np.log(weights.mean()) - step * least
        chosen = students[_resample(weights, rng)]
        students, errors = yield from move(chosen, examples, power * costs, effort.moves, rng)
    order = rng.permutation(len(students))
    return Posterior(students[order], errors[order], float(ln_z))


def sample_prediction(
    examples: Examples, beta: float, m: Floats | Integers, rng: np.random.Generator, *, effort: Effort = FULL
) -> Steps[Floats]:
    """p(m) = ⟨g^(m+1)⟩ / ⟨g^m⟩ for each m."""
    g = generalisation(len(examples.labels), beta)
    costs = -np.log(np.maximum(g, 1e-300))
    students = rng.standard_normal((effort.particles, examples.inputs.shape[1]))
    errors = count_errors(students, examples)
    m = np.asarray(m, float)
    p = np.empty(len(m))
    power = 0.0
    while True:
        above = costs[errors] - costs[errors].min()
        step = _longest_step(above, m.max() - power)
        last = step == m.max() - power
        for index in np.flatnonzero((m >= power) & (last | (m < power + step))):
            p[index] = np.average(g[errors], weights=np.exp(-(m[index] - power) * above))
        if last:
            return p
        power += step
        chosen = students[_resample(np.exp(-step * above), rng)]
        students, errors = yield from move(chosen, examples, power * costs, effort.moves, rng)


def follow_drag(
    before: Posterior, examples: Examples, beta: float, rng: np.random.Generator
) -> Steps[Posterior]:
    """A draft of the students after a point has moved."""
    change = count_errors(before.students, examples) - before.errors
    cost = 2 * min(beta, 1e6)
    chosen = before.students[_resample(np.exp(-cost * (change - change.min())), rng)]
    costs = cost * np.arange(len(examples.labels) + 1.0)
    students, errors = yield from move(chosen, examples, costs, 5, rng)
    return Posterior(students, errors, np.nan)


def _longest_step(costs: Floats, most: float) -> float:
    above = costs - costs.min()
    step = most
    while True:
        weights = np.exp(-step * above)
        if weights.mean() ** 2 >= 0.7 * np.mean(weights**2):
            return step
        step = min(0.8 * step, 20 / above[above > 0].min())


def _resample(weights: Floats, rng: np.random.Generator) -> Integers:
    cumulative = np.cumsum(weights)
    evenly = (np.arange(len(weights)) + rng.random()) / len(weights)
    return cumulative.searchsorted(evenly * cumulative[-1])
