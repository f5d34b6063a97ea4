"""What students say of any points. Students are weights, one to a row, and so are the inputs."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from numerics.arrays import Floats, Integers
from numerics.learners.examples import Examples

_FIELDS_AT_ONCE = 100_000


def vote(students: Floats, inputs: Floats) -> Floats:
    """The share of the students that call each point positive."""
    positive = np.zeros(len(inputs))
    for points, answers in _answers(students, inputs):
        positive[points] = np.count_nonzero(answers, axis=1)
    return positive / len(students)


def count_errors(students: Floats, examples: Examples) -> Integers:
    """How many of the examples each student gets wrong."""
    errors = np.zeros(len(students), np.int64)
    for points, answers in _answers(students, examples.inputs):
        errors += np.count_nonzero(answers != (examples.labels[points, None] > 0), axis=0)
    return errors


def gibbs_error(students: Floats, examples: Examples) -> float:
    """The share of the examples that one student gets wrong, on average. NaN if there are none."""
    if len(examples.labels) == 0:
        return np.nan
    return float(count_errors(students, examples).mean() / len(examples.labels))


def vote_error(students: Floats, examples: Examples) -> float:
    """The share that the majority gets wrong. A tie counts as half. NaN with no examples."""
    if len(examples.labels) == 0:
        return np.nan
    return float(errors_by_point(students, examples).mean())


def errors_by_point(students: Floats, examples: Examples) -> Floats:
    """1 where the majority is wrong, 0 where it is right, and ½ for a tie."""
    verdicts = np.sign(vote(students, examples.inputs) - 0.5)
    return (1 - verdicts * examples.labels) / 2


def _answers(students: Floats, inputs: Floats) -> Iterator[tuple[slice, NDArray[np.bool_]]]:
    """Whether each student (a column) calls each point (a row) positive, some points at a time."""
    at_once = 1 + _FIELDS_AT_ONCE // len(students)
    for first in range(0, len(inputs), at_once):
        points = slice(first, first + at_once)
        yield points, inputs[points] @ students.T > 0
