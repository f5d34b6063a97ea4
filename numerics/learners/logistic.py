"""Logistic regression: minimise Σ ln(1 + e^(−z)) + ½r|w|², where z = σ w·x/√N."""

import numpy as np
import scipy
from numpy.typing import NDArray

from numerics.arrays import Floats
from numerics.learners.examples import Examples, Plane
from numerics.steps import Steps

_MOST_STEPS = 200


def logistic_regression(examples: Examples, penalty: float, *, draft: bool = False) -> Steps[Plane]:
    """Minimise the loss by Newton's method. A step is halved until it lowers the loss."""
    inputs = examples.inputs
    dimension = examples.inputs.shape[1]
    signs = examples.labels / np.sqrt(dimension)
    rough = inputs.astype(np.float32)

    def loss(weights: Floats, fields: Floats) -> float:
        return float(np.logaddexp(0, -fields).sum() + penalty / 2 * weights @ weights)

    tolerance = 0.03 if draft else 1e-9  # the last step takes about this share off the loss
    weights = np.zeros(dimension)
    fields = np.zeros(len(signs))
    now = loss(weights, fields)
    for _ in range(_MOST_STEPS):
        p_wrong = scipy.special.expit(-fields)
        gradient = penalty * weights - (signs * p_wrong) @ inputs
        step = yield from _newton_step(
            rough, p_wrong * (1 - p_wrong) / dimension, penalty, gradient
        )
        if gradient @ step <= tolerance * now:
            return Plane(weights - step)
        change = signs * (inputs @ step)
        while (then := loss(weights - step, fields - change)) > now:
            step = step / 2
            change = change / 2
        weights = weights - step
        fields = fields - change
        now = then
    return Plane(weights, converged=False)


def _newton_step(
    inputs: NDArray[np.float32], curvature: Floats, penalty: float, gradient: Floats
) -> Steps[Floats]:
    """Solve (XᵀCX + r)s = gradient roughly, by conjugate gradients, without forming the matrix.

    Single precision is twice as fast, and the next step mends its errors.
    """
    step = np.zeros(len(gradient))
    residual = gradient
    direction = gradient
    left = residual @ residual
    enough = 0.01 * left
    curvature = curvature.astype(np.float32)
    for _ in range(10 + 2 * len(gradient)):
        if left <= enough:
            break
        image = (curvature * (inputs @ direction.astype(np.float32))) @ inputs + penalty * direction
        length = left / (direction @ image)
        step = step + length * direction
        residual = residual - length * image
        before = left
        left = residual @ residual
        direction = residual + left / before * direction
        yield
    return step
