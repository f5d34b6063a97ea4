"""The exact posterior on the cube {±1}^N, by counting the errors of all 2^N students.

A student is split into a left and a right half, so that its field is a sum of two tabulated numbers
(the meet in the middle of Horowitz and Sahni, 1974). A set of students is a table of bits, with a
row for each left half and a bit for each right half, so one operation on a word treats 64 students.

The counts of errors are *bit-sliced*: plane b is the set of students whose count has bit b set.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numba import njit
from numpy.random import Generator
from numpy.typing import NDArray

from numerics.arrays import Floats, Integers
from numerics.steps import Steps

Bits = NDArray[np.uint64]

_WORD_BITS = 6  # a word holds 2^6 students
_WORDS_PER_STEP = 4_000_000
_EVERYONE = ~np.uint64(0)


@dataclass(frozen=True)
class CubePosterior:
    """Student number c has the weight w_i = +1 where bit i of c is set, and −1 elsewhere."""

    dimension: int
    beta: float
    planes: Bits  # indexed [row, plane, word]
    fewest_errors: int
    word_weights: Floats  # Σ e^(−β(errors − fewest_errors)) over the students of each word

    def errors(self, words: Integers) -> Integers:
        """The training errors of the 64 students in each word. At β = ∞, counting stops at 1."""
        rows, columns = np.divmod(words, self.planes.shape[2])
        bits = self.planes[rows, :, columns][..., None] >> np.arange(64, dtype=np.uint64) & 1
        return (1 << np.arange(self.planes.shape[1])) @ bits.astype(np.int64)

    def draw(self, count: int, rng: Generator) -> Floats:
        """Independent students: a word by its total weight, and then one of its students."""
        cumulative = np.cumsum(self.word_weights)
        words = np.searchsorted(cumulative, rng.random(count) * cumulative[-1], side="right")
        weight_of = _weights_by_errors(self.planes, self.beta, self.fewest_errors)
        within = np.cumsum(weight_of[self.errors(words)], axis=1)
        bits = np.sum(within <= rng.random((count, 1)) * within[:, -1:], axis=1)
        return _students(64 * words + bits, self.dimension)

    def shares_correct(self, inputs: Floats, labels: Floats) -> Steps[Floats]:
        """For each new example, the share of the posterior that gives its label."""
        weight_of = _weights_by_errors(self.planes, self.beta, self.fewest_errors)
        shares = np.empty(len(inputs))
        for k in range(len(inputs)):
            wrong = yield from _count_errors(inputs[k : k + 1], labels[k : k + 1], depth=1)
            weights = yield from _weigh(self.planes, ~wrong[:, 0], weight_of)
            shares[k] = weights.sum()
        return shares / self.word_weights.sum()


def enumerate_cube(inputs: Floats, labels: Floats, beta: float) -> Steps[CubePosterior]:
    depth = plane_count(len(inputs), beta)
    planes = yield from _count_errors(inputs, labels, depth)
    everyone = np.full_like(planes[:, 0], _EVERYONE)
    # Weights are taken relative to the best student's, or they could all underflow.
    fewest = yield from _fewest_errors(planes, everyone)
    word_weights = yield from _weigh(planes, everyone, _weights_by_errors(planes, beta, fewest))
    return CubePosterior(inputs.shape[1], beta, planes, fewest, word_weights)


def plane_count(examples: int, beta: float) -> int:
    """The bits in a count of errors. At β = ∞ it matters only whether there is any error."""
    return 1 if math.isinf(beta) else max(examples.bit_length(), 1)


def _students(numbers: Integers, dimension: int) -> Floats:
    return 2.0 * (numbers[:, None] >> np.arange(dimension) & 1) - 1


def _weights_by_errors(planes: Bits, beta: float, fewest: int) -> Floats:
    excess = np.arange(2 ** planes.shape[1]) - fewest
    return math.exp(-beta) ** np.maximum(excess, 0)


def _pieces(count: int, words_each: int) -> Iterator[slice]:
    size = max(_WORDS_PER_STEP // words_each, 1)
    return (slice(start, start + size) for start in range(0, count, size))


def _count_errors(inputs: Floats, labels: Floats, depth: int) -> Steps[Bits]:
    # Below N = 6, weights that see no input fill up the word. They repeat all students equally.
    dimension = max(inputs.shape[1], _WORD_BITS)
    padded = np.zeros((len(inputs), dimension))
    padded[:, : inputs.shape[1]] = inputs
    split = max((dimension + 1) // 2, _WORD_BITS)
    planes = np.zeros((2 ** (dimension - split), depth, 2 ** (split - _WORD_BITS)), np.uint64)
    for piece in _pieces(len(inputs), planes.size + 50 * 2**split):
        left, right = _half_fields(padded[piece, split:]), _half_fields(padded[piece, :split])
        _add_errors(planes, labels[piece], left, np.argsort(left), right, np.argsort(-right))
        yield
    return planes


@njit(nogil=True, cache=True)
def _half_fields(inputs: Floats) -> Floats:
    """w·x for each input and each w in {±1}^n. Every further component doubles the table."""
    count, dimension = inputs.shape
    fields = np.zeros((count, 1 << dimension))
    for k in range(count):
        for i in range(dimension):
            for number in range(1 << i):
                fields[k, number + (1 << i)] = fields[k, number] + inputs[k, i]
                fields[k, number] -= inputs[k, i]
    return fields


@njit(nogil=True, cache=True)
def _add_errors(
    planes: Bits,
    labels: Floats,
    left: Floats,
    left_rising: Integers,
    right: Floats,
    right_falling: Integers,
) -> None:
    """Add 1 to the count of each student for each example that it gets wrong."""
    _, depth, words = planes.shape
    wrong, carry = np.empty(words, np.uint64), np.empty(words, np.uint64)
    for k in range(len(labels)):
        # At first, every right half says −1. As the left field rises, they turn one by one to +1.
        wrong[:] = _EVERYONE if labels[k] > 0 else np.uint64(0)
        turned = 0
        for row in left_rising[k]:
            while turned < 64 * words and left[k, row] + right[k, right_falling[k, turned]] > 0:
                half = right_falling[k, turned]
                wrong[half // 64] ^= np.uint64(1) << np.uint64(half % 64)
                turned += 1
            # Binary addition, in which the top bit sticks instead of overflowing.
            for word in range(words):
                carry[word] = wrong[word]
            for plane in range(depth - 1):
                for word in range(words):
                    bits = planes[row, plane, word]
                    planes[row, plane, word], carry[word] = bits ^ carry[word], bits & carry[word]
            for word in range(words):
                planes[row, depth - 1, word] |= carry[word]


def _fewest_errors(planes: Bits, students: Bits) -> Steps[int]:
    """The smallest count, found from its highest bit down."""
    fewest = 0
    for plane in reversed(range(planes.shape[1])):
        lower = students & ~planes[:, plane]
        if lower.any():
            students = lower
        else:
            fewest += 1 << plane
        yield
    return fewest


def _weigh(planes: Bits, students: Bits, weight_of: Floats) -> Steps[Floats]:
    """The total weight of the given students in each word."""
    weights = np.zeros(students.shape)
    distinct_counts = min(len(weight_of), 64)
    for rows in _pieces(len(planes), distinct_counts * planes[0].size):
        _weigh_words(planes[rows], students[rows], weight_of, weights[rows])
        yield
    return weights.ravel()


@njit(nogil=True, cache=True)
def _weigh_words(planes: Bits, students: Bits, weight_of: Floats, weights: Floats) -> None:
    rows, depth, words = planes.shape
    for row in range(rows):
        for word in range(words):
            remaining = students[row, word]
            while remaining:
                # Take out those with the fewest errors, found as in `_fewest_errors`.
                best, errors = remaining, 0
                for plane in range(depth - 1, -1, -1):
                    lower = best & ~planes[row, plane, word]
                    best = lower if lower else best
                    errors = 2 * errors + (0 if lower else 1)
                if weight_of[errors] == 0:
                    break
                weights[row, word] += weight_of[errors] * _population(best)
                remaining ^= best


@njit
def _population(bits: np.uint64) -> int:
    """The number of bits set. The compiler turns this loop into one instruction."""
    count = 0
    while bits:
        bits &= bits - np.uint64(1)
        count += 1
    return count
