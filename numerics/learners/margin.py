"""The plane with the largest margin."""

import math

import numpy as np

from numerics.arrays import Floats, Integers
from numerics.kernels import njit
from numerics.learners.examples import Examples, Plane
from numerics.steps import Steps

_PRODUCTS_PER_STEP = 20_000_000
_ROUNDING = 1e-14


def maximum_margin(examples: Examples) -> Steps[Plane]:
    """The plane with the largest margin. The examples must be separable.

    Where inputs can lie on the boundary, x and −x may both be negative. Only a plane with a
    threshold separates those with any margin, so a constant input is added.
    """
    if not examples.on_boundary:
        return Plane((yield from widest_direction(examples.inputs, examples.labels)))
    inputs = np.column_stack([examples.inputs, np.ones(len(examples.labels))])
    weights = yield from widest_direction(inputs, examples.labels)
    return Plane(weights[:-1], -weights[-1])


def widest_direction(inputs: Floats, labels: Floats) -> Steps[Floats]:
    """The direction w that maximises the smallest s w·x/|w|, for examples that can be separated.

    It points to where the convex hull of the points p = s x is nearest to the origin. With
    w = Σ c p, that is the least-squares problem: minimise |w|² + (1 − Σc)² over c ≥ 0. It is solved
    by the active-set method of Lawson and Hanson, "Solving Least Squares Problems" (1974), ch. 23.
    SciPy's `nnls` solves the same problem, but this solver is three times as fast, and can be
    stopped between rounds.
    """
    count, dimension = inputs.shape
    weights = np.zeros(dimension)
    if count == 0:
        return weights
    points = inputs * (labels / math.sqrt(np.vecdot(inputs, inputs).max()))[:, None]
    capacity = min(count, dimension + 1)
    support = np.zeros(capacity, np.int64)
    coefficients = np.zeros(capacity)
    factor = np.zeros((capacity, capacity))
    size = 0
    rounds = max(_PRODUCTS_PER_STEP // ((count + 4 * capacity) * (dimension + 10)), 1)
    # About 2N rounds suffice. The bound is there in case rounding errors lead in a circle.
    for _ in range(0, 100 + 20 * capacity, rounds):
        yield
        size, solved = _improve(points, support, coefficients, factor, size, weights, rounds)
        if solved:
            break
    return weights


@njit(nogil=True, cache=True, fastmath=True, error_model="numpy")
def _improve(
    points: Floats,
    support: Integers,
    coefficients: Floats,
    factor: Floats,
    size: int,
    weights: Floats,
    rounds: int,
) -> tuple[int, bool]:
    """In each round, make the point with the smallest margin a support vector.

    The first `size` entries of `support` are the points with c > 0. For those, the normal equations
    are Σ_k (p_j·p_k + 1) c_k = 1, and `factor` is the upper triangular R with RᵀR = (p_j·p_k + 1).
    """
    for _ in range(rounds):
        worst = 0
        smallest = _dot(points[0], weights)
        for k in range(1, len(points)):
            field = _dot(points[k], weights)
            if field < smallest:
                worst = k
                smallest = field
        # All support vectors have the same field. If no point has less, this is the optimum.
        if size > 0 and smallest > _dot(points[support[0]], weights) - _ROUNDING:
            return size, True
        if size == len(support) or not _extend_factor(factor, points, support, size, worst):
            return size, True
        support[size] = worst
        coefficients[size] = 0.0
        size = _refit(support, coefficients, factor, size + 1)
        weights[:] = 0.0
        for j in range(size):
            for i in range(len(weights)):
                weights[i] += coefficients[j] * points[support[j], i]
    return size, False


@njit(fastmath=True, error_model="numpy")
def _refit(support: Integers, coefficients: Floats, factor: Floats, size: int) -> int:
    """Move c towards the least-squares solution, and drop each point whose c reaches 0."""
    while True:
        target = np.empty(size)
        target[:] = 1.0
        _solve_transposed(factor, target)
        for j in range(size - 1, -1, -1):
            target[j] = (target[j] - _dot(factor[j, j + 1 : size], target[j + 1 :])) / factor[j, j]

        step = 1.0
        leaving = -1
        for j in range(size):
            if coefficients[j] + step * (target[j] - coefficients[j]) < 0:
                step = coefficients[j] / (coefficients[j] - target[j])
                leaving = j
        for j in range(size):
            coefficients[j] = max(coefficients[j] + step * (target[j] - coefficients[j]), 0.0)
        if leaving < 0:
            return size
        size -= 1
        for j in range(leaving, size):
            support[j] = support[j + 1]
            coefficients[j] = coefficients[j + 1]
        _shrink_factor(factor, size, leaving)


@njit(fastmath=True, error_model="numpy")
def _extend_factor(factor: Floats, points: Floats, support: Integers, size: int, new: int) -> bool:
    """One more column of the Cholesky factor, unless the new point depends on the others."""
    column = np.empty(size)
    for j in range(size):
        column[j] = _dot(points[support[j]], points[new]) + 1
    _solve_transposed(factor, column)
    pivot = _dot(points[new], points[new]) + 1 - _dot(column, column)
    if pivot < _ROUNDING:
        return False
    for j in range(size):
        factor[j, size] = column[j]
    factor[size, size] = math.sqrt(pivot)
    return True


@njit(fastmath=True, error_model="numpy")
def _shrink_factor(factor: Floats, size: int, column: int) -> None:
    """Delete a column, leaving `size`, and make the factor triangular again by Givens rotations."""
    for row in range(size + 1):
        for j in range(max(column, row - 1), size):
            factor[row, j] = factor[row, j + 1]
    for row in range(column, size):
        upper = factor[row, row:size]
        lower = factor[row + 1, row:size]
        length = math.sqrt(upper[0] ** 2 + lower[0] ** 2)
        cos, sin = upper[0] / length, lower[0] / length
        for j in range(len(upper)):
            upper[j], lower[j] = cos * upper[j] + sin * lower[j], cos * lower[j] - sin * upper[j]


@njit(fastmath=True, error_model="numpy")
def _solve_transposed(factor: Floats, values: Floats) -> None:
    """Replace b by the solution of Rᵀx = b."""
    for row in range(len(values)):
        values[row] /= factor[row, row]
        solved = values[row]
        entries = factor[row, row + 1 :]
        rest = values[row + 1 :]
        for j in range(len(rest)):
            rest[j] -= solved * entries[j]


@njit(fastmath=True)
def _dot(x: Floats, y: Floats) -> float:
    total = 0.0
    for i in range(len(x)):
        total += x[i] * y[i]
    return total
