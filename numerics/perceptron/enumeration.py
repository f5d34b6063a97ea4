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
from numpy.random import Generator
from numpy.typing import NDArray

from numerics.arrays import Floats, Integers
from numerics.kernels import njit
from numerics.steps import Steps

Bits = NDArray[np.uint64]

_WORD_BITS = 6  # a word holds 2^6 students
_WORDS_PER_STEP = 10_000_000
_SORTED_TOGETHER = 8  # examples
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
    fewest = yield from _fewest_errors(planes)
    weight_of = np.zeros(len(inputs) + 1)
    weight_of[fewest:] = math.exp(-beta) ** np.arange(len(weight_of) - fewest)
    word_weights = yield from _weigh(planes, everyone, weight_of)
    return CubePosterior(inputs.shape[1], planes, fewest, weight_of, word_weights)


def plane_count(examples: int, beta: float) -> int:
    """The bits in a count of errors. At β = ∞ it matters only whether there is any error."""
    return 1 if math.isinf(beta) else max(examples.bit_length(), 1)


def _students(numbers: Integers, dimension: int) -> Floats:
    return 2.0 * (numbers[:, None] >> np.arange(dimension) & 1) - 1


def _pieces(count: int, words_each: int, *, most: int = _WORDS_PER_STEP) -> Iterator[slice]:
    size = min(max(_WORDS_PER_STEP // words_each, 1), most)
    return (slice(start, start + size) for start in range(0, count, size))


def _count_errors(inputs: Floats, labels: Floats, depth: int) -> Steps[Bits]:
    # Below N = 6, weights that see no input fill up the word. They repeat all students equally.
    dimension = max(inputs.shape[1], _WORD_BITS)
    padded = np.zeros((len(inputs), dimension))
    padded[:, : inputs.shape[1]] = inputs
    split = max(dimension // 2 + 1, _WORD_BITS)
    planes = np.zeros((2 ** (dimension - split), depth, 2 ** (split - _WORD_BITS)), np.uint64)
    for piece in _pieces(len(inputs), planes.size + 100 * 2**split, most=_SORTED_TOGETHER):
        _add_errors(planes, padded[piece], labels[piece], split, piece.start)
        yield
    return planes


@njit()
def _sorted_fields(inputs: Floats) -> tuple[Floats, NDArray[np.int32]]:
    """A column for each x: w·x for every w in {±1}^n in rising order, and the numbers of those w.

    Each further component turns a sorted list into two, shifted down and up, which are merged.
    A step of a merge must wait for the one before, so the columns take their steps in turn.
    """
    count, dimension = inputs.shape
    fields = np.zeros((1, count))
    numbers = np.zeros((1, count), np.int32)
    for i in range(dimension):
        size = len(fields)
        shifts = np.abs(inputs[:, i])
        bits_down = np.where(inputs[:, i] > 0, 0, size)
        merged = np.empty((2 * size, count))
        merged_numbers = np.empty((2 * size, count), np.int32)
        downs = np.zeros(count, np.uint64)  # Numba would test a signed index for being negative
        for place in range(size):
            mirror = np.uint64(2 * size - 1 - place)
            for k in range(count):
                down = downs[k]
                up = np.uint64(place) - down
                lowered = fields[down, k] - shifts[k]
                raised = fields[up, k] + shifts[k]
                lowered_number = numbers[down, k] + bits_down[k]
                raised_number = numbers[up, k] + size - bits_down[k]
                # There is no branch on this, since a processor could not predict it.
                is_down = lowered <= raised
                field = min(lowered, raised)
                number = raised_number + is_down * (lowered_number - raised_number)
                downs[k] = down + np.uint64(is_down)
                merged[place, k] = field
                merged_numbers[place, k] = number
                # The upper half of the list mirrors the lower one, with every weight reversed.
                merged[mirror, k] = -field
                merged_numbers[mirror, k] = 2 * size - 1 - number
        fields = merged
        numbers = merged_numbers
    return fields, numbers


@njit(nogil=True, cache=True)
def _add_errors(planes: Bits, inputs: Floats, labels: Floats, split: int, earlier: int) -> None:
    """Add 1 to the count of each student for each example that it gets wrong.

    So many `earlier` examples have been counted already.
    """
    rows, depth, words = planes.shape
    wrong = np.empty(words, np.uint64)
    carry = np.empty(words, np.uint64)
    left_fields, left_halves = _sorted_fields(inputs[:, split:])
    right_fields, right_halves = _sorted_fields(inputs[:, :split])
    for k in range(len(labels)):
        top = min(int(math.log2(earlier + k + 1.5)), depth - 1)  # no count reaches higher yet
        # At first, every right half says −1. As the left field rises, they turn one by one to +1.
        wrong[:] = _EVERYONE if labels[k] > 0 else np.uint64(0)
        turning = len(right_fields) - 1
        for place in range(rows):
            while turning >= 0 and left_fields[place, k] + right_fields[turning, k] > 0:
                half = np.uint64(right_halves[turning, k])
                wrong[half // np.uint64(64)] ^= np.uint64(1) << half % np.uint64(64)
                turning -= 1
            row = np.uint64(left_halves[place, k])
            # Binary addition, in which the top bit sticks instead of overflowing.
            for word in range(words):
                carry[word] = wrong[word]
            for plane in range(top):
                for word in range(words):
                    bits = planes[row, plane, word]
                    planes[row, plane, word] = bits ^ carry[word]
                    carry[word] = bits & carry[word]
            for word in range(words):
                planes[row, top, word] |= carry[word]


def _fewest_errors(planes: Bits) -> Steps[int]:
    fewest = 2 ** planes.shape[1] - 1
    for rows in _pieces(len(planes), planes[0].size):
        fewest = _fewest_in_rows(planes[rows], fewest)
        yield
    return fewest


@njit(nogil=True, cache=True)
def _fewest_in_rows(planes: Bits, fewest: int) -> int:
    """The smaller of `fewest` and these counts. A row's smallest is found from its top bit down."""
    rows, depth, words = planes.shape
    best = np.empty(words, np.uint64)
    for row in range(rows):
        best[:] = _EVERYONE
        count = 0
        for plane in range(depth - 1, -1, -1):
            lower = np.uint64(0)
            for word in range(words):
                lower |= best[word] & ~planes[row, plane, word]
            if lower:
                for word in range(words):
                    best[word] &= ~planes[row, plane, word]
            else:
                count += 1 << plane
                if count >= fewest:
                    break
        fewest = min(fewest, count)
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
    # Row b has the students whose count agrees with `errors` from bit b up.
    agreeing = np.empty((depth + 1, words), np.uint64)
    for row in range(rows):
        for word in range(words):
            agreeing[depth, word] = students[row, word]
        previous = -1
        for errors, weight in enumerate(weight_of):
            if weight == 0:
                continue
            for plane in range(depth - 1, 0, -1):
                if errors >> plane == previous >> plane:
                    continue
                invert = np.uint64(0) if errors >> plane & 1 else _EVERYONE
                for word in range(words):
                    in_plane = planes[row, plane, word] ^ invert
                    agreeing[plane, word] = agreeing[plane + 1, word] & in_plane
            invert = np.uint64(0) if errors & 1 else _EVERYONE
            for word in range(words):
                chosen = agreeing[1, word] & (planes[row, 0, word] ^ invert)
                weights[row, word] += weight * _population(chosen)
            previous = errors


@njit()
def _population(bits: np.uint64) -> int:
    """The number of bits set. The compiler turns this loop into one instruction."""
    count = 0
    while bits:
        bits &= bits - np.uint64(1)
        count += 1
    return count
