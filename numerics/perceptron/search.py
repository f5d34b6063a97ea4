"""One search for a teacher with ±1 weights, by message passing. The teacher only scores it."""

from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from numerics.arrays import Floats
from numerics.learners.message_passing import rounds
from numerics.perceptron.task import Setup, draw_task
from numerics.steps import Steps


class Search(NamedTuple):
    errors: Floats  # δ before the first round, and after each
    settled: bool
    found: bool  # whether every weight ended with the teacher's sign

    @property
    def overlaps(self) -> Floats:
        """The q at which Bayes has each of the errors."""
        return np.cos(np.pi * self.errors) ** 2


def angle_error(weights: Floats, teacher: Floats) -> float:
    """δ for inputs from all directions alike. No weights at all can only guess."""
    along = weights @ teacher / (teacher @ teacher) * teacher
    across = np.linalg.norm(weights - along)
    length = weights @ teacher / np.linalg.norm(teacher)
    return float(np.arctan2(across, length) / np.pi) if weights.any() else 0.5


def search(dimension: int, count: int, noise: float, rng: Generator) -> Steps[Search]:
    setup = Setup(dimension, count, noise, noise, "cube", "sphere")
    teacher, examples = yield from draw_task(setup, rng)
    errors = [0.5]
    for last in rounds(examples, noise, cube=True):
        errors.append(angle_error(last.weights, teacher))
        yield
    return Search(np.array(errors), last.settled, bool(np.all(last.weights * teacher > 0)))


def search_bytes(dimension: int, count: int) -> int:
    """The memory that a search needs: the inputs in both precisions, and one new block."""
    return 12 * dimension * (count + 1024)
