"""Metropolis moves that keep a distribution of students: the prior times e^(−costs[errors]).

A student is offered a random step along each of a list of directions. How the points' fields change
along a direction is worked out once for many students, so an offer takes one pass over the points,
and no product of matrices. The moves are made in single precision, which is twice as fast.
"""

import numpy as np
from numpy.typing import NDArray

from numerics.arrays import Floats
from numerics.kernels import njit
from numerics.learners.examples import Examples
from numerics.steps import Steps

Singles = NDArray[np.float32]

_STUDENTS_AT_ONCE = 128
_STUDENTS_SURVEYED = 64

# These two were tuned so that about a third of the offers are taken, at any degree and size.
_STEP_LENGTH = 2.0
_STIFFNESS = 0.007

_UNSHAPED_EVERY = 5  # one direction in so many ignores the points, in case they mislead


def move(
    students: Floats, examples: Examples, costs: Floats, moves: int, rng: np.random.Generator
) -> Steps[Floats]:
    """The students after so many offers each. `costs` has an entry for every count of errors."""
    signed_inputs = (examples.inputs.T * examples.labels).astype(np.float32, order="C")
    moved = _with_new_lengths(students, rng).astype(np.float32)
    shape = _shape_of_steps(moved, signed_inputs, costs)
    for first in range(0, len(moved), _STUDENTS_AT_ONCE):
        some = moved[first : first + _STUDENTS_AT_ONCE]
        directions = _draw_directions(shape, moves, rng)
        steps = 2 * rng.random((len(some), moves), np.float32) - 1
        allowances = rng.standard_exponential((len(some), moves), np.float32)
        fields = some @ signed_inputs
        _walk(some, fields, directions, directions @ signed_inputs, steps, allowances, costs)
        yield
    return moved.astype(np.float64)


def _with_new_lengths(students: Floats, rng: np.random.Generator) -> Floats:
    """A student's length changes none of its answers, so it can be drawn from the prior."""
    count, size = students.shape
    lengths = np.sqrt(rng.chisquare(size, count))
    return students * (lengths / np.linalg.norm(students, axis=1))[:, None]


def _shape_of_steps(students: Singles, signed_inputs: Singles, costs: Floats) -> Floats:
    """A matrix that turns normal vectors into steps that seldom carry a border over a point.

    Each point shortens the steps that change its field: the more so, the nearer the borders pass
    and the more a mistake costs. Steps shaped by the students' own covariance would be simpler,
    but they raise ln Z falsely at high degrees.
    """
    size, points = signed_inputs.shape
    if points == 0:
        return np.eye(size)
    fields = students[:: max(1, len(students) // _STUDENTS_SURVEYED)] @ signed_inputs
    usual_errors = min(np.count_nonzero(fields <= 0) // len(fields), points - 1)
    cost_of_mistake = min(1.0, costs[usual_errors + 1] - costs[usual_errors])
    near_field = np.sort(np.abs(fields), axis=0)[len(fields) // 10].astype(np.float64)
    stiffness = _STIFFNESS * cost_of_mistake / np.maximum(near_field, 1e-6) ** 2
    precision = np.eye(size) + (signed_inputs * stiffness) @ signed_inputs.T
    return np.linalg.inv(np.linalg.cholesky(precision))


def _draw_directions(shape: Floats, count: int, rng: np.random.Generator) -> Singles:
    normal = rng.standard_normal((count, len(shape)))
    directions = normal @ shape
    unshaped = normal[::_UNSHAPED_EVERY]
    directions[::_UNSHAPED_EVERY] = unshaped * 10 ** rng.uniform(-1.5, 0.5, (len(unshaped), 1))
    return (directions * _STEP_LENGTH / np.sqrt(len(shape))).astype(np.float32)


@njit(nogil=True, cache=True, fastmath=True)
def _walk(
    students: Singles,
    fields: Singles,
    directions: Singles,
    field_changes: Singles,
    steps: Singles,
    allowances: Singles,
    costs: Floats,
) -> None:
    """Move the students in place. A step is taken if ½|w|² + cost rises by under its allowance."""
    size = students.shape[1]
    points = fields.shape[1]
    for student in range(len(students)):
        errors_at_start = 0
        for point in range(points):
            errors_at_start += fields[student, point] <= 0
        cost = costs[errors_at_start]

        for offer in range(len(directions)):
            step = steps[student, offer]
            errors = np.int32(0)  # kept to 32 bits, so that more points are counted at once
            for point in range(points):
                field = fields[student, point] + step * field_changes[offer, point]
                errors = np.int32(errors + np.int32(field <= 0))
            prior_rise = np.float32(0)
            for weight in range(size):
                change = step * directions[offer, weight]
                prior_rise += change * (students[student, weight] + np.float32(0.5) * change)

            if costs[errors] - cost < allowances[student, offer] - prior_rise:
                cost = costs[errors]
                for point in range(points):
                    fields[student, point] += step * field_changes[offer, point]
                for weight in range(size):
                    students[student, weight] += step * directions[offer, weight]
