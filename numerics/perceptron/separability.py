"""Whether any perceptron fits a training set without error."""

import numpy as np
from numpy.random import Generator

from numerics.arrays import Floats
from numerics.learners.margin import widest_direction
from numerics.perceptron.task import Setup, draw_task
from numerics.steps import Steps

_NO_MARGIN = 1e-6  # as a share of the longest input


def separable(inputs: Floats, labels: Floats) -> Steps[bool | None]:
    """Whether some plane fits the examples. None if the solver could prove neither answer.

    Either the weights fit every example, or they vanish. They are a sum of the points s x with
    positive factors, and no plane has all the terms of a vanishing sum on one side.
    """
    weights = yield from widest_direction(inputs, labels)
    if np.all(labels * (inputs @ weights) > 0):
        return True
    return False if np.linalg.norm(weights) < _NO_MARGIN else None


def capacity_trial(setup: Setup, rng: Generator) -> Steps[Floats]:
    """Three answers, each 1 or 0.

    Can the teacher's labels be fitted? Can random labels on the same inputs? Did the solver leave
    either question undecided?
    """
    _, examples = yield from draw_task(setup, rng)
    taught = yield from separable(examples.inputs, examples.labels)
    random = yield from separable(examples.inputs, rng.choice([-1.0, 1.0], setup.examples))
    return np.array([bool(taught), bool(random), None in (taught, random)], dtype=float)


def trial_bytes(setup: Setup) -> int:
    """The memory that a trial needs: the inputs, the solver's copy, and its triangular factor."""
    return 8 * (2 * setup.examples * setup.dimension + (setup.dimension + 1) ** 2)
