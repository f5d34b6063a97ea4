"""Training a network by gradient descent with momentum (Polyak 1964).

The gradient comes from backpropagation (Rumelhart, Hinton and Williams 1986). The loss is the mean
of ln(1 + e^(−σf)), plus r/2m times the squares of all weights but the thresholds.

A kernel takes the weights as in `Network`, and the examples as three rows: u, v and the labels σ.
Every inner loop runs along the examples, so that the processor works on several at once. The
kernels share a file because Numba's cache does not notice a change in another.
"""

import math
from typing import NamedTuple

import numpy as np

from numerics.arrays import Floats, Integers
from numerics.kernels import njit
from numerics.network.network import Network
from numerics.steps import Steps

MOMENTUM = 0.9
LARGEST_WEIGHT = 1e6  # past this, the training has diverged
_ANSWERS_AT_ONCE = 2_000_000  # of one unit to one example; they take about 10 ms
_ANY_ORDER = {"reassoc", "contract"}  # lets the compiler add up a sum in several parts at once


class Scores(NamedTuple):
    """One value for each network of a history. With no examples, they are NaN."""

    loss: Floats
    error: Floats  # the share of the examples that it gets wrong


def example_rows(x: Floats, y: Floats, labels: Integers) -> Floats:
    """Labelled points of the unit square, as the kernels take them."""
    return np.array([2 * x - 1, 2 * y - 1, labels], dtype=float)


def train(
    start: Network, examples: Floats, *, steps: int, rate: float, penalty: float
) -> Steps[Floats]:
    """The history: a row of weights for the start, and one for each step.

    If the weights diverge, it ends at the last step before that. With no examples there is no step.
    """
    history = np.empty((steps + 1, len(start.weights)))
    history[0] = start.weights
    if not examples.size:
        return history[:1]
    velocity = np.zeros(len(start.weights))
    at_once = _rows_at_once(history, examples)
    for first in range(0, steps, at_once):
        block = history[first : first + at_once + 1]
        _descend(block, velocity, examples, float(rate), float(penalty))
        is_bounded = np.abs(block) <= LARGEST_WEIGHT
        if not is_bounded.all():
            return history[: first + is_bounded.all(axis=1).argmin()]
        yield
    return history


def score(history: Floats, examples: Floats, *, penalty: float) -> Steps[Scores]:
    """The loss and the error of each row of weights."""
    loss = np.full(len(history), np.nan)
    error = np.full(len(history), np.nan)
    if not examples.size:
        return Scores(loss, error)
    at_once = _rows_at_once(history, examples)
    for first in range(0, len(history), at_once):
        block = slice(first, first + at_once)
        _score(history[block], examples, float(penalty), loss[block], error[block])
        yield
    return Scores(loss, error)


def jumps_about(loss: Floats) -> bool:
    """Whether the loss leaps in the second half of training, as it does at too high a rate.

    The first 50 steps do not count, since momentum makes it swing there at any good rate.
    """
    late = loss[max(len(loss) // 2, 50) :]
    return bool(np.any(late > 1.1 * np.minimum.accumulate(late) + 0.02))


def has_stalled(loss: Floats, rate: float) -> bool:
    """Whether, after a fair time, the last tenth of the steps took under 1% off the loss."""
    has_had_time = rate * len(loss) >= 100
    return bool(has_had_time and loss[-1] > 0.99 * loss[int(0.9 * len(loss))])


def _rows_at_once(history: Floats, examples: Floats) -> int:
    units = Network(history[0]).units
    # The output costs about as much as four units.
    return 1 + _ANSWERS_AT_ONCE // ((units + 4) * examples.shape[1])


@njit(cache=True, nogil=True, error_model="numpy", fastmath={"contract"}, inline="always")
def tanh(x: float) -> float:
    """tanh x to within rounding. Unlike a call of the C library, it can be vectorised.

    Lambert's continued fraction, cut after eight terms, gives tanh(x/8) as top/bottom. The rule
    tanh 2z = 2 tanh z / (1 + tanh² z) then doubles the argument three times, with no division.
    """
    z = min(max(x, -20.0), 20.0) / 8  # beyond 20, tanh rounds to 1
    square = z * z
    top = z * (2027025 + square * (270270 + square * (6930 + square * 36)))
    bottom = 2027025 + square * (945945 + square * (51975 + square * (630 + square)))
    top, bottom = 2 * top * bottom, top * top + bottom * bottom
    top, bottom = 2 * top * bottom, top * top + bottom * bottom
    return 2 * top * bottom / (top * top + bottom * bottom)


@njit(cache=True, nogil=True, error_model="numpy", fastmath={"contract"})
def _forward(weights: Floats, examples: Floats, answers: Floats, outputs: Floats) -> None:
    """Fill in answers[unit, example], and the output f for each example."""
    units, count = answers.shape
    for i in range(count):
        outputs[i] = weights[-1]
    for k in range(units):
        w_u = weights[3 * k]
        w_v = weights[3 * k + 1]
        threshold = weights[3 * k + 2]
        c = weights[3 * units + k]
        for i in range(count):
            answer = tanh(w_u * examples[0, i] + w_v * examples[1, i] + threshold)
            answers[k, i] = answer
            outputs[i] += c * answer


@njit(cache=True, nogil=True, error_model="numpy", fastmath=_ANY_ORDER)
def gradient(weights: Floats, examples: Floats, penalty: float) -> Floats:
    """The slope of the loss along each weight."""
    units = len(weights) // 4
    count = examples.shape[1]
    answers = np.empty((units, count))
    outputs = np.empty(count)
    _forward(weights, examples, answers, outputs)

    # The slope of ln(1 + e^(−σf)) along f is (tanh(f/2) − σ)/2.
    output_slopes = np.empty(count)
    along_b = 0.0
    for i in range(count):
        output_slopes[i] = (tanh(outputs[i] / 2) - examples[2, i]) / 2
        along_b += output_slopes[i]

    slopes = np.empty(len(weights))
    slopes[-1] = along_b / count
    for k in range(units):
        c = weights[3 * units + k]
        along_c = along_u = along_v = along_threshold = 0.0
        for i in range(count):
            answer = answers[k, i]
            unit_slope = output_slopes[i] * c * (1 - answer * answer)
            along_c += output_slopes[i] * answer
            along_u += unit_slope * examples[0, i]
            along_v += unit_slope * examples[1, i]
            along_threshold += unit_slope
        slopes[3 * k] = (along_u + penalty * weights[3 * k]) / count
        slopes[3 * k + 1] = (along_v + penalty * weights[3 * k + 1]) / count
        slopes[3 * k + 2] = along_threshold / count
        slopes[3 * units + k] = (along_c + penalty * c) / count
    return slopes


@njit(cache=True, nogil=True)
def _descend(
    history: Floats, velocity: Floats, examples: Floats, rate: float, penalty: float
) -> None:
    """Fill in each row of the history after the first, by one step from the row before."""
    for step in range(1, len(history)):
        slopes = gradient(history[step - 1], examples, penalty)
        for j in range(len(velocity)):
            velocity[j] = MOMENTUM * velocity[j] - rate * slopes[j]
            history[step, j] = history[step - 1, j] + velocity[j]


@njit(cache=True, nogil=True, error_model="numpy")
def _score(history: Floats, examples: Floats, penalty: float, loss: Floats, error: Floats) -> None:
    """Fill in the loss and the error. An output of 0 counts as negative, as it does for a line."""
    units = history.shape[1] // 4
    count = examples.shape[1]
    answers = np.empty((units, count))
    outputs = np.empty(count)
    sureness = np.empty(count)  # the chance that the network gives to its own answer
    for step in range(len(history)):
        weights = history[step]
        _forward(weights, examples, answers, outputs)
        # ln(1 + e^(−σf)) = max(−σf, 0) − ln(sureness), which cannot overflow.
        for i in range(count):
            sureness[i] = (1 + tanh(abs(outputs[i]) / 2)) / 2
        total = 0.0
        mistakes = 0
        for i in range(count):
            total += max(-examples[2, i] * outputs[i], 0.0) - math.log(min(sureness[i], 1.0))
            mistakes += (outputs[i] > 0) != (examples[2, i] > 0)
        for k in range(units):
            squares = weights[3 * k] ** 2 + weights[3 * k + 1] ** 2 + weights[3 * units + k] ** 2
            total += penalty / 2 * squares
        loss[step] = total / count
        error[step] = mistakes / count
