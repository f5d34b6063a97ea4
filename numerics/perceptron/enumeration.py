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
_WORDS_PER_STEP = 10_000_000
_EVERYONE = ~np.uint64(0)


@dataclass(frozen=True)
class CubePosterior:
    """Student number c has the weight w_i = +1 where bit i of c is set, and −1 elsewhere."""

    dimension: int
    planes: Bits  # indexed [row, plane, word]
    fewest_errors: int
    weight_of: Floats  # e^(−β(errors − fewest_errors)), for each count of errors
    word_weights: Floats  # the total weight of the students in each word

    def errors(self, words: Integers) -> Integers:
        """The training errors of the 64 students in each word. At β = ∞, counting stops at 1."""
        rows, columns = np.divmod(words, self.planes.shape[2])
        bits = self.planes[rows, :, columns][..., None] >> np.arange(64, dtype=np.uint64) & 1
        return (1 << np.arange(self.planes.shape[1])) @ bits.astype(np.int64)

    def draw(self, count: int, rng: Generator) -> Floats:
        """Independent students: a word by its total weight, and then one of its students."""
        cumulative = np.cumsum(self.word_weights)
        words = np.searchsorted(cumulative, rng.random(count) * cumulative[-1], side="right")
        within = np.cumsum(self.weight_of[self.errors(words)], axis=1)
        bits = np.sum(within <= rng.random((count, 1)) * within[:, -1:], axis=1)
        return _students(64 * words + bits, self.dimension)

    def shares_correct(self, inputs: Floats, labels: Floats) -> Steps[Floats]:
        """For each new example, the share of the posterior that gives its label."""
        shares = np.empty(len(inputs))
        for k in range(len(inputs)):
            wrong = yield from _count_errors(inputs[k : k + 1], labels[k : k + 1], depth=1)
            weights = yield from _weigh(self.planes, ~wrong[:, 0], self.weight_of)
            shares[k] = weights.sum()
        return shares / self.word_weights.sum()


def enumerate_cube(inputs: Floats, labels: Floats, beta: float) -> Steps[CubePosterior]:
    depth = plane_count(len(inputs), beta)
    planes = yield from _count_errors(inputs, labels, depth)
    everyone = np.full_like(planes[:, 0], _EVERYONE)
    # Weights are taken relative to the best student's, or they could all underflow.
    fewest = yield from _fewest_errors(planes, everyone)
    weight_of = np.zeros(len(inputs) + 1)
    weight_of[fewest:] = math.exp(-beta) ** np.arange(len(weight_of) - fewest)
    word_weights = yield from _weigh(planes, everyone, weight_of)
    return CubePosterior(inputs.shape[1], planes, fewest, weight_of, word_weights)


def plane_count(examples: int, beta: float) -> int:
    """The bits in a count of errors. At β = ∞ it matters only whether there is any error."""
    return 1 if math.isinf(beta) else max(examples.bit_length(), 1)


def _students(numbers: Integers, dimension: int) -> Floats:
    return 2.0 * (numbers[:, None] >> np.arange(dimension) & 1) - 1


def _pieces(count: int, words_each: int) -> Iterator[slice]:
    size = max(_WORDS_PER_STEP // words_each, 1)
    return (slice(start, start + size) for start in range(0, count, size))


def _count_errors(inputs: Floats, labels: Floats, depth: int) -> Steps[Bits]:
    # Below N = 6, weights that see no input fill up the word. They repeat all students equally.
    dimension = max(inputs.shape[1], _WORD_BITS)
    padded = np.zeros((len(inputs), dimension))
    padded[:, : inputs.shape[1]] = inputs
    split = max(dimension // 2 + 1, _WORD_BITS)
    planes = np.zeros((2 ** (dimension - split), depth, 2 ** (split - _WORD_BITS)), np.uint64)
    for piece in _pieces(len(inputs), planes.size + 100 * 2**split):
        _add_errors(planes, padded[piece], labels[piece], split)
        yield
    return planes


@njit
def _sorted_fields(x: Floats) -> tuple[Floats, Integers]:
    """w·x for every w in {±1}^n in rising order, and the numbers of those w.

    Each further component turns the sorted list into two, shifted down and up, which are merged.
    """
    fields = np.zeros(1)
    numbers = np.zeros(1, np.int64)
    for i in range(len(x)):
        size = len(fields)
        shift = abs(x[i])
        bit_down, bit_up = (0, size) if x[i] > 0 else (size, 0)
        merged = np.empty(2 * size)
        merged_numbers = np.empty(2 * size, np.int64)
        down = up = 0
        # The upper half of the list mirrors the lower one, with every weight reversed.
        for place in range(size):
            if fields[down] - shift <= fields[up] + shift:
                field = fields[down] - shift
                number = numbers[down] + bit_down
                down += 1
            else:
                field = fields[up] + shift
                number = numbers[up] + bit_up
                up += 1
            mirror = 2 * size - 1 - place
            merged[place] = field
            merged_numbers[place] = number
            merged[mirror] = -field
            merged_numbers[mirror] = 2 * size - 1 - number
        fields = merged
        numbers = merged_numbers
    return fields, numbers


@njit(nogil=True, cache=True)
def _add_errors(planes: Bits, inputs: Floats, labels: Floats, split: int) -> None:
    """Add 1 to the count of each student for each example that it gets wrong."""
    rows, depth, words = planes.shape
    wrong = np.empty(words, np.uint64)
    carry = np.empty(words, np.uint64)
    for k in range(len(labels)):
        left_fields, left_halves = _sorted_fields(inputs[k, split:])
        right_fields, right_halves = _sorted_fields(inputs[k, :split])
        # At first, every right half says −1. As the left field rises, they turn one by one to +1.
        wrong[:] = _EVERYONE if labels[k] > 0 else np.uint64(0)
        turning = len(right_fields) - 1
        for place in range(rows):
            while turning >= 0 and left_fields[place] + right_fields[turning] > 0:
                half = right_halves[turning]
                wrong[half // 64] ^= np.uint64(1) << np.uint64(half % 64)
                turning -= 1
            row = left_halves[place]
            # Binary addition, in which the top bit sticks instead of overflowing.
            for word in range(words):
                carry[word] = wrong[word]
            for plane in range(depth - 1):
                for word in range(words):
                    bits = planes[row, plane, word]
                    planes[row, plane, word] = bits ^ carry[word]
                    carry[word] = bits & carry[word]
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
    for rows in _pieces(len(planes), int(np.count_nonzero(weight_of)) * planes[0].size):
        _weigh_words(planes[rows], students[rows], weight_of, weights[rows])
        yield
    return weights.ravel()


@njit(nogil=True, cache=True)
def _weigh_words(planes: Bits, students: Bits, weight_of: Floats, weights: Floats) -> None:
    rows, depth, words = planes.shape
    chosen = np.empty(words, np.uint64)
    for row in range(rows):
        for errors, weight in enumerate(weight_of):
            if weight == 0:
                continue
            # Keep the students whose count equals `errors` in every bit.
            for word in range(words):
                chosen[word] = students[row, word]
            for plane in range(depth):
                invert = np.uint64(0) if errors >> plane & 1 else _EVERYONE
                for word in range(words):
                    chosen[word] &= planes[row, plane, word] ^ invert
            for word in range(words):
                weights[row, word] += weight * _population(chosen[word])


@njit
def _population(bits: np.uint64) -> int:
    """The number of bits set. The compiler turns this loop into one instruction."""
    count = 0
    while bits:
        bits &= bits - np.uint64(1)
        count += 1
    return count
