"""Gradient descent with two weights: the steps w ← w − η∇L, and what becomes of them."""

from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from numerics.arrays import Floats
from numerics.perceptron.losses import Bottom, Loss, bottom_of

Outcome = Literal["settled", "flat", "slow", "endless", "overshoots", "jitters", "diverged"]

LARGEST_WEIGHT = 1e6  # a path that passes this has diverged
TOLERANCE = 1e-4  # a loss within this share of the lowest is at the bottom
SHORTEST_REST = 5  # so many places at the bottom tell a path that stays from one that passes by


class Descent(NamedTuple):
    path: Floats  # the weights after 0, 1, … steps
    settled: NDArray[np.bool_]  # for each place, whether the path stays at the bottom from then on
    overshot: NDArray[np.bool_]  # for each place, whether the step to it ended going uphill
    bottom: Bottom | None
    outcome: Outcome


def follow_slope(
    loss: Loss, start: Floats, *, rate: float, steps: int, one_at_a_time: bool = False
) -> Floats:
    """The weights after 0, 1, … steps. Single examples take turns, in their order.

    A path that diverges ends early.
    """
    parts = [loss]
    if one_at_a_time and loss.count:
        parts = [loss.of_example(index) for index in range(loss.count)]
    path = [start]
    for step in range(steps):
        gradient = parts[step % len(parts)].gradient(path[-1])
        path.append(path[-1] - rate * gradient)
        if _has_diverged(path[-1]):
            break
    return np.array(path)


def _has_diverged(weights: Floats) -> bool:
    return max(map(abs, weights.tolist())) > LARGEST_WEIGHT


def _settled(loss: Loss, path: Floats, bottom: Bottom | None) -> NDArray[np.bool_]:
    """The other losses are lowest, and level, wherever the student makes no mistake."""
    if loss.name != "logistic" and loss.count:
        return loss.mistakes(path) == 0
    if bottom is None:
        return np.zeros(len(path), dtype=bool)
    is_low = loss.height(path) <= bottom.height * (1 + TOLERANCE)
    stays = np.logical_and.accumulate(is_low[::-1])[::-1]
    return stays & (stays.sum() >= SHORTEST_REST)


def descend(
    loss: Loss, start: Floats, *, rate: float, steps: int, one_at_a_time: bool = False
) -> Descent:
    """Follow the slope, and judge the path by what it did."""
    path = follow_slope(loss, start, rate=rate, steps=steps, one_at_a_time=one_at_a_time)
    bottom = bottom_of(loss)
    settled = _settled(loss, path, bottom)
    gradients = loss.gradient(path)
    moves = np.diff(path, axis=0, prepend=path[:1])
    overshot = (np.vecdot(moves, gradients) > 0) & ~settled
    outcome: Outcome
    if _has_diverged(path[-1]):
        outcome = "diverged"
    elif settled[-1]:
        outcome = "settled"
    elif not moves.any() and not gradients.any():
        outcome = "flat"
    elif overshot[len(path) // 2 :].any():
        outcome = "jitters" if one_at_a_time and loss.count > 1 else "overshoots"
    elif loss.name == "logistic" and bottom is None:
        outcome = "endless"
    else:
        outcome = "slow"
    return Descent(path, settled, overshot, bottom, outcome)
