"""Approximate message passing, which estimates the posterior's mean without sampling from it.

See Barbier, Krzakala, Macris, Miolane and Zdeborová (2019). It needs independent inputs.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import scipy

from numerics.arrays import Floats
from numerics.learners.examples import Examples, Plane
from numerics.steps import Steps

MOST_ROUNDS = 500
_SETTLED = 1e-4  # the change of w in one round, relative to its length
_LEAST_VARIANCE = 1e-10


class Round(NamedTuple):
    weights: Floats
    settled: bool


def surprise(s: Floats, noise: float) -> Floats:
    """b(s) = (1−2λ)φ(s) / (λ + (1−2λ)Φ(s)), through logarithms so that no tail underflows."""
    with np.errstate(divide="ignore"):
        contrast = np.log(1 - 2 * noise)
        floor = np.log(noise)
    log_density = -0.5 * s * s - 0.5 * np.log(2 * np.pi)
    log_likelihood = np.logaddexp(floor, contrast + scipy.special.log_ndtr(s))
    return np.exp(contrast + log_density - log_likelihood)


def rounds(examples: Examples, noise: float, cube: bool) -> Iterator[Round]:
    """Each round's estimate, until it settles or the rounds run out."""
    count, dimension = examples.inputs.shape
    # A round is two passes over the inputs, so half the bytes take half the time.
    inputs = examples.inputs.astype(np.float32)
    signs = examples.labels / np.sqrt(dimension)  # the matrix A is these times the inputs
    # v is the posterior variance of one weight, about 1 − q. Below about 1/N, the cube freezes on
    # wrong weights or blows up, so v has a floor. The Onsager term, which corrects for a weight's
    # own effect on the fields, still needs the true variance, or the signs flicker.
    least_variance = 1 / dimension if cube else _LEAST_VARIANCE
    w = np.zeros(dimension)
    v = 1.0
    variance = 1.0
    g = np.zeros(count)
    for _ in range(MOST_ROUNDS):
        s = (signs * (inputs @ w.astype(np.float32)) - variance * g) / np.sqrt(v)
        b = surprise(s, noise)
        curvature = b @ (b + s)
        if curvature <= 0:  # wrong labels can make it so; Σb² has the same mean
            curvature = b @ b
        g = b / np.sqrt(v)
        precision = curvature / (v * dimension)
        field = (signs * g).astype(np.float32) @ inputs + precision * w
        before = w
        w = np.tanh(field) if cube else field / (1 + precision)
        variance = float(np.mean(1 - w * w) if cube else 1 / (1 + precision))
        v = max(variance, least_variance)
        settled = bool(np.linalg.norm(w - before) <= _SETTLED * np.linalg.norm(w))
        yield Round(w, settled)
        if settled:
            return


def message_passing(examples: Examples, noise: float, cube: bool) -> Steps[Plane]:
    """The mean is not rounded to ±1, even on the cube: it predicts better as it is."""
    for last in rounds(examples, noise, cube):  # noqa: B007
        yield
    return Plane(last.weights, converged=last.settled)
