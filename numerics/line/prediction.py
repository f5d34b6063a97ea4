"""The learning curve p(m), and what else follows from the prior masses of the error counts.

A line that gets a share e of the points wrong gives a random one of them its label with probability

    g = [(1 − e) e^β + e e^(−β)] / (2 cosh β),

and after m examples the average prediction probability is p(m) = ⟨g^(m+1)⟩ / ⟨g^m⟩ over the prior.
"""

import math

import numpy as np
import scipy

from numerics.arrays import Floats, Integers
from numerics.line.logarithms import relative

_TERMS_AT_ONCE = 100_000


def ceiling(beta: float) -> float:
    """The g of a line with no errors, 1 / (1 + e^(−2β)), which p(m) cannot exceed."""
    return float(scipy.special.expit(2 * beta))


def assumed_noise(beta: float) -> float:
    """The share of wrong labels that a learner of sensitivity β expects, 1 / (1 + e^(2β))."""
    return float(scipy.special.expit(-2 * beta))


def matched_beta(noise: float) -> float:
    """The sensitivity that assumes this noise."""
    return math.inf if noise == 0 else (math.log(1 - noise) - math.log(noise)) / 2


def generalisation(n: int, beta: float) -> Floats:
    """g for 0, 1, …, n errors on n points. With no points to judge by, ½."""
    wrong = np.arange(n + 1) / n if n else np.array([0.5])
    return (1 - wrong) * ceiling(beta) + wrong * assumed_noise(beta)


def prediction_probability(log_masses: Floats, beta: float, m: Floats | Integers) -> Floats:
    """p(m): the mean of g when each count's mass is weighted by g^m."""
    attained = log_masses > -np.inf
    g = generalisation(len(log_masses) - 1, beta)[attained]
    log_masses = log_masses[attained]
    # Relative to the best g, so that m · ln g stays small for the counts that matter.
    log_g = np.log(g / g[0])

    examples = np.ravel(m)
    p = np.empty(len(examples))
    at_once = max(1, _TERMS_AT_ONCE // len(g))
    for first in range(0, len(p), at_once):
        some = slice(first, first + at_once)
        weights = relative(log_masses + examples[some, None] * log_g, axis=1)
        p[some] = weights @ g / weights.sum(axis=1)
    return np.clip(p, g.min(), g.max()).reshape(np.shape(m))


def first_reaching(m: Floats, p: Floats, level: float) -> float:
    """The first of these m at which p is at least the level, or infinity if there is none."""
    reached = p >= level
    return float(m[reached.argmax()]) if reached.any() else math.inf


def posterior_masses(log_masses: Floats, beta: float) -> Floats:
    """The posterior probability of each count, once every point has been seen."""
    weights = relative(log_masses - 2 * beta * np.arange(len(log_masses)))
    return weights / weights.sum()
