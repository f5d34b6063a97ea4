"""The perceptron rule for any number of weights. rosenblatt.py keeps every step, for three."""

import numpy as np
from numba import njit

from numerics.arrays import Floats
from numerics.learners.examples import Examples, Plane
from numerics.steps import Steps

MOST_PASSES = 1000


def perceptron_rule(examples: Examples) -> Steps[Plane]:
    """Start at w = 0, and go round the examples until a whole pass makes no mistake."""
    signed = np.ascontiguousarray(examples.inputs * examples.labels[:, None], dtype=float)
    weights = np.zeros(signed.shape[1])
    for _ in range(MOST_PASSES):
        if not _one_pass(signed, weights):
            return Plane(weights)
        yield
    return Plane(weights, converged=False)


@njit(cache=True, nogil=True)
def _one_pass(signed: Floats, weights: Floats) -> int:
    """Add σx to the weights wherever σ w·x ≤ 0, and count those mistakes."""
    mistakes = 0
    for example in signed:
        field = 0.0
        for i in range(len(weights)):
            field += weights[i] * example[i]
        if field <= 0:
            for i in range(len(weights)):
                weights[i] += example[i]
            mistakes += 1
    return mistakes
