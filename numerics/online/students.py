"""Students that learn from one example at a time. No example is stored.

`_ask` and `_learn` are the learners, and are never given the teacher. The kernels share a file
because Numba's cache does not notice a change in another.
"""

import math
from collections.abc import Sequence

import numpy as np
from numpy.random import Generator

from numerics.arrays import Floats, Integers
from numerics.kernels import njit
from numerics.online import RULES
from numerics.perceptron.inputs import directions, draw_vectors
from numerics.steps import Steps

_HEBB, _PERCEPTRON, _ADATRON, _BEST, _QUERIES = range(5)  # their places in RULES
_LEAST_VARIANCE = 1e-12  # a student this sure stops, before rounding takes over
_NUMBERS_PER_STEP = 1_000_000


def online_trial(
    rules: Sequence[str],
    teacher: Floats,
    counts: Integers,
    noise: float,
    rate: float,
    rng: Generator,
) -> Steps[Floats]:
    """δ[rule, count], after each of these rising numbers of examples. All get the same inputs."""
    dimension = len(teacher)
    seen = 0
    codes = np.array([RULES.index(rule) for rule in rules], dtype=np.int64)
    start = draw_vectors("sphere", 1, dimension, rng)
    students = np.where(np.isin(codes, (_PERCEPTRON, _ADATRON))[:, None], start, 0.0)
    variances = np.ones(len(rules))
    errors = np.empty((len(rules), len(counts)))
    for column, count in enumerate(counts.tolist()):
        while seen < count:
            block = min(count - seen, _NUMBERS_PER_STEP // (dimension + 50))
            _teach(codes, students, variances, teacher, block, float(noise), float(rate), rng)
            seen += block
            yield
        errors[:, column] = _errors(students, teacher)
    return errors


def _errors(students: Floats, teacher: Floats) -> Floats:
    """Each student's angle to the teacher, over π. A student at w = 0 can only guess."""
    axis = directions(teacher)
    along = np.vecdot(students, axis)
    across = np.linalg.norm(students - along[:, None] * axis, axis=1)
    return np.where(students.any(axis=1), np.arctan2(across, along) / np.pi, 0.5)


@njit(nogil=True, cache=True, error_model="numpy")
def _teach(
    codes: Integers,
    students: Floats,
    variances: Floats,
    teacher: Floats,
    count: int,
    noise: float,
    rate: float,
    rng: Generator,
) -> None:
    drawn = np.empty(len(teacher))
    question = np.empty(len(teacher))
    for _ in range(count):
        for i in range(len(drawn)):
            drawn[i] = rng.standard_normal()
        _rescale(drawn, 1.0)
        flip = -1.0 if rng.random() < noise else 1.0
        for k in range(len(codes)):
            if variances[k] < _LEAST_VARIANCE:
                continue
            x = _ask(students[k], drawn, question) if codes[k] == _QUERIES else drawn
            label = flip if _dot(teacher, x) > 0 else -flip
            variances[k] = _learn(codes[k], students[k], variances[k], x, label, noise, rate)


@njit(error_model="numpy")
def _ask(w: Floats, drawn: Floats, question: Floats) -> Floats:
    """The part of a random input that lies on the student's boundary."""
    square = _dot(w, w)
    along = _dot(w, drawn) / square if square > 0 else 0.0
    for i in range(len(w)):
        question[i] = drawn[i] - along * w[i]
    _rescale(question, 1.0)
    return question


@njit(error_model="numpy")
def _learn(
    code: int, w: Floats, variance: float, x: Floats, label: float, noise: float, rate: float
) -> float:
    """w ← w + F(z)σx, for an input x of length 1. Gives the new variance v."""
    field = label * _dot(w, x)
    if code == _HEBB:
        step = 1.0
    elif code in (_BEST, _QUERIES):
        s = field / math.sqrt(variance)
        b = _surprise(s, noise)
        step = math.sqrt(variance) * b
        variance *= 1 - b * (b + s) / len(w)
    elif field >= 0:
        return variance
    else:
        step = rate if code == _PERCEPTRON else -rate * field
    for i in range(len(w)):
        w[i] += step * label * x[i]
    if code == _ADATRON:  # its length changes no angle, and would soon underflow
        _rescale(w, math.sqrt(len(w)))
    return variance


@njit(error_model="numpy")
def _surprise(s: float, noise: float) -> float:
    """Message passing's b(s), for one number. Where Φ would underflow, its tail stands in."""
    if noise == 0 and s < -35:
        return -s - 1 / s + 2 / s**3
    contrast = 1 - 2 * noise
    density = math.exp(-s * s / 2) / math.sqrt(2 * math.pi)
    return contrast * density / (noise + contrast * math.erfc(-s / math.sqrt(2)) / 2)


@njit(error_model="numpy")
def _rescale(x: Floats, length: float) -> None:
    factor = length / math.sqrt(_dot(x, x))
    for i in range(len(x)):
        x[i] *= factor


@njit(fastmath=True)
def _dot(x: Floats, y: Floats) -> float:
    total = 0.0
    for i in range(len(x)):
        total += x[i] * y[i]
    return total
