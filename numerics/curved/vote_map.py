"""The students' vote over the whole square."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from numerics.arrays import Floats
from numerics.contours import grid_places
from numerics.curved.family import Family
from numerics.steps import Steps

_FIELDS_AT_ONCE = 300_000


class VoteMap(NamedTuple):
    """Both are indexed [y, x], on a grid from edge to edge."""

    positive: Floats  # the share of the students that call each place positive
    # The median of their fields. It is 0 where the vote is tied, and unlike the vote it changes
    # gradually, so that its contour is smooth on a coarse grid.
    median: Floats


@lru_cache(maxsize=4)
def grid_inputs(family: Family, size: int) -> Floats:
    return family.inputs(*grid_places(size))


def field_maps(students: Floats, family: Family, size: int) -> Floats:
    """Each student's w·φ, indexed [student, y, x]."""
    return (students @ grid_inputs(family, size).T).reshape(-1, size, size)


def vote_map(students: Floats, family: Family, size: int) -> Steps[VoteMap]:
    inputs = grid_inputs(family, size)
    half = len(students) // 2
    positive = np.empty(len(inputs))
    median = np.empty(len(inputs))
    at_once = 1 + _FIELDS_AT_ONCE // len(students)
    for first in range(0, len(inputs), at_once):
        block = slice(first, first + at_once)
        fields = inputs[block] @ students.T
        positive[block] = np.count_nonzero(fields > 0, axis=1) / len(students)
        fields.partition(half, axis=1)
        median[block] = fields[:, half]
        yield
    return VoteMap(positive.reshape(size, size), median.reshape(size, size))


def is_tied_everywhere(votes: VoteMap, students: int) -> bool:
    """Whether the vote is nowhere further from ½ than chance takes so many students."""
    standard_error = 0.5 / np.sqrt(students)
    return bool(np.abs(votes.positive - 0.5).max() < 6 * standard_error)
