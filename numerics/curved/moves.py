"""Elliptical slice moves (Murray, Adams and MacKay)."""

import numpy as np
from numba import njit

from numerics.arrays import Floats, Integers
from numerics.learners.examples import Examples
from numerics.steps import Steps


def move(
    students: Floats, examples: Examples, costs: Floats, moves: int, rng: np.random.Generator
) -> Steps[tuple[Floats, Integers]]:
    """Move each student, keeping the prior times e^(−costs[errors]). Gives them and their errors."""
    signed = np.ascontiguousarray((examples.inputs * examples.labels[:, None]).T)
    students = students.copy()
    fields = students @ signed
    errors = np.count_nonzero(fields <= 0, axis=1)
    for _ in range(moves):
        directions = rng.standard_normal(students.shape)
        _slice(students, fields, errors, directions, directions @ signed, costs, rng)
        yield
    return students, errors


@njit(nogil=True, cache=True, fastmath=True)
def _slice(students, fields, errors, directions, changes, costs, rng):  # type: ignore[no-untyped-def]
    for p in range(len(students)):
        level = costs[errors[p]] + rng.standard_exponential()
        angle = 2 * np.pi * rng.random()
        low, high = angle - 2 * np.pi, angle
        for _ in range(60):
            c, s = np.cos(angle), np.sin(angle)
            count = 0
            for i in range(fields.shape[1]):
                count += c * fields[p, i] + s * changes[p, i] <= 0
            if costs[count] <= level:
                errors[p] = count
                for i in range(fields.shape[1]):
                    fields[p, i] = c * fields[p, i] + s * changes[p, i]
                for i in range(students.shape[1]):
                    students[p, i] = c * students[p, i] + s * directions[p, i]
                break
            if angle < 0:
                low = angle
            else:
                high = angle
            angle = low + (high - low) * rng.random()
