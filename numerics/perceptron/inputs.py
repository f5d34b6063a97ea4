"""Random teachers and inputs, and the labels that a teacher gives."""

import numpy as np
from numpy.random import Generator

from numerics.arrays import Floats
from numerics.steps import Steps

# Of `correlated` inputs: the ratio of the largest variance to the smallest, for large N.
VARIANCE_RATIO = 1000.0

_ROWS_PER_STEP = 512


def deviations(kind: str, dimension: int) -> Floats:
    """The standard deviation of each component of an input."""
    if kind == "correlated":
        return np.sqrt(VARIANCE_RATIO ** (-np.arange(dimension) / dimension))
    return np.ones(dimension)


def draw_vectors(kind: str, count: int, dimension: int, rng: Generator) -> Floats:
    """Rows on the "sphere" of radius √N, on the "cube" {±1}^N, or "correlated" and Gaussian."""
    if kind == "cube":
        return 2.0 * rng.integers(2, size=(count, dimension)) - 1
    vectors = rng.standard_normal((count, dimension))
    if kind == "sphere":
        return directions(vectors) * np.sqrt(dimension)
    return vectors * deviations(kind, dimension)


def directions(vectors: Floats) -> Floats:
    """The vectors along the last axis, scaled to length 1."""
    return vectors / np.sqrt(np.vecdot(vectors, vectors))[..., None]


def classify(inputs: Floats, weights: Floats) -> Floats:
    """sign(w·x), with sign(0) = −1: on the cube, a field of exactly 0 is common."""
    return np.where(inputs @ weights > 0, 1.0, -1.0)


def draw_examples(
    teacher: Floats, kind: str, count: int, noise: float, rng: Generator
) -> Steps[tuple[Floats, Floats]]:
    """Inputs and the teacher's labels for them, each flipped with probability `noise`."""
    inputs = np.empty((count, len(teacher)))
    for start in range(0, count, _ROWS_PER_STEP):
        block = inputs[start : start + _ROWS_PER_STEP]
        block[:] = draw_vectors(kind, len(block), len(teacher), rng)
        yield
    flips = np.where(rng.random(count) < noise, -1.0, 1.0)
    return inputs, flips * classify(inputs, teacher)
