"""The perceptron rule for any number of weights. rosenblatt.py keeps every step, for three."""

import numpy as np

from numerics.arrays import Floats
from numerics.kernels import njit
from numerics.learners.examples import Examples, Plane
from numerics.steps import Steps

MOST_PASSES = 1000
_PRODUCTS_IN_A_STEP = 5_000_000  # a few milliseconds' work


def perceptron_rule(examples: Examples) -> Steps[Plane]:
    """Start at w = 0, and go round the examples until a whole pass makes no mistake."""
    signed = np.ascontiguousarray(examples.inputs * examples.labels[:, None], dtype=float)
    weights = np.zeros(signed.shape[1])
    passes_in_a_step = 1 + _PRODUCTS_IN_A_STEP // max(signed.size, 1)
    for done in range(0, MOST_PASSES, passes_in_a_step):
        if _go_round(signed, weights, min(passes_in_a_step, MOST_PASSES - done)):
            return Plane(weights)
        yield
    return Plane(weights, converged=False)


@njit(nogil=True, cache=True)
def _go_round(signed: Floats, weights: Floats, passes: int) -> bool:
    """Add σx to the weights wherever σ w·x ≤ 0. True once a pass has made no mistake."""
    for _ in range(passes):
        mistakes = 0
        for example in signed:
            field = 0.0
            for i in range(len(weights)):
                field += weights[i] * example[i]
            if field <= 0:
                weights += example
                mistakes += 1
        if mistakes == 0:
            return True
    return False
