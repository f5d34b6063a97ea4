"""Least squares: minimise ½Σ(1 − z)² + ½r|w|², where z = σ w·x/√N."""

from typing import Any

import numpy as np
import scipy
from numpy.typing import NDArray

from numerics.learners.examples import Examples, Plane
from numerics.steps import Steps

_PRODUCTS_PER_STEP = 1_000_000_000
_WELL_CONDITIONED = 500  # the largest eigenvalue over the smallest is at most this


def ridge_regression(examples: Examples, penalty: float) -> Steps[Plane]:
    """By the normal equations, for the weights or for the examples, whichever are fewer."""
    inputs, labels, _ = examples
    count, dimension = inputs.shape
    if count == 0:
        return Plane(np.zeros(dimension))
    tall = inputs if count >= dimension else inputs.T
    shift = penalty * dimension
    # Single precision is twice as fast, and gives five digits where the penalty is large enough.
    gram = None
    if len(tall) < _WELL_CONDITIONED * shift:
        gram = yield from _gram(tall.astype(np.float32), shift)
    if gram is None or np.abs(gram).sum(axis=0).max() > _WELL_CONDITIONED * shift:
        gram = yield from _gram(tall, shift)
    factor = scipy.linalg.cho_factor(gram.T, overwrite_a=True, check_finite=False)
    wanted = labels @ inputs if tall is inputs else labels
    solved = scipy.linalg.cho_solve(factor, wanted.astype(gram.dtype), check_finite=False)
    solved = solved.astype(float)
    return Plane((solved if tall is inputs else solved @ inputs) * np.sqrt(dimension))


def _gram(tall: NDArray[Any], shift: float) -> Steps[NDArray[Any]]:
    size = tall.shape[1]
    gram = np.diag(np.full(size, shift, tall.dtype))
    rows = max(_PRODUCTS_PER_STEP // size**2, 1)
    for first in range(0, len(tall), rows):
        block = tall[first : first + rows]
        gram += block.T @ block
        yield
    return gram


def pseudo_inverse(examples: Examples) -> Steps[Plane]:
    """The limit r → 0. The penalty that is left only keeps repeated inputs from being singular."""
    return ridge_regression(examples, 1e-9)
