"""The overlap q of two students, for weights on the sphere (Opper and Haussler, 1991).

The equations are written for the *load* α(1−2λ)², which stays finite as λ approaches ½.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import scipy
from numpy.typing import ArrayLike

from numerics.arrays import Floats
from numerics.perceptron.gaussian import rule, tail
from numerics.roots import invert

_LOG_ODDS = np.append(np.arange(-16, 10, 0.2), np.arange(10, 33))

# Below this load, q is 0 to every digit that can show in an error.
NO_LOAD = 1e-200


def half_rule(step: float) -> tuple[Floats, Floats]:
    """Nodes and weights for ∫Dt of an even function, which needs only t ≥ 0."""
    nodes, weights = rule(step)
    return nodes[nodes >= 0], np.where(nodes > 0, 2 * weights, weights)[nodes >= 0]


_NODES, _WEIGHTS = half_rule(step=0.375)


class Overlap(NamedTuple):
    """q, and beside it the gap 1−q, whose digits q would lose as it nears 1."""

    q: Floats
    gap: Floats

    @classmethod
    def of(cls, q: ArrayLike) -> "Overlap":
        values = np.atleast_1d(np.asarray(q, dtype=float))
        return cls(values, 1 - values)


def load_of(alpha: ArrayLike, noise: float) -> Floats:
    return np.atleast_1d(np.asarray(alpha, dtype=float)) * (1 - 2 * noise) ** 2


def mean_inverse_likelihood(q: Floats, noise: float | Floats) -> Floats:
    """∫Ds 1/P(s√(q/(1+q))), for many q or for a column of noises.

    P(−s) = 1 − P(s), so the even part of 1/P is 1/(2P(1−P)).
    """
    fields = np.sqrt(q / (1 + q))[:, None] * _NODES
    likelihood = noise + (1 - 2 * noise) * tail(fields)
    return (0.5 / (likelihood * (1 - likelihood))) @ _WEIGHTS


def sphere_load(overlap: Overlap, noise: float) -> Floats:
    """The load at which the free entropy has its maximum at this overlap."""
    q, gap = overlap
    return np.pi * q * np.sqrt((1 + q) / gap) / mean_inverse_likelihood(q, noise)


def solve_overlap(
    load: Floats,
    overlap_at: Callable[[Floats], Overlap],
    load_at: Callable[[Floats], Floats],
    grid: Floats,
    load_on_grid: Floats,
) -> Overlap:
    """The overlap at each load, on a branch along which one parameter raises both."""
    learnt = load > NO_LOAD
    q = np.zeros_like(load)
    gap = np.ones_like(load)
    if learnt.any():
        wanted = np.log(load[learnt])
        table = np.log(load_on_grid)
        q[learnt], gap[learnt] = overlap_at(
            invert(lambda x: np.log(load_at(x)), wanted, grid, table)
        )
    return Overlap(q, gap)


def _overlap_at_load(load: Floats, noise: float) -> Overlap:
    def overlap_at(log_odds: Floats) -> Overlap:
        return Overlap(scipy.special.expit(log_odds), scipy.special.expit(-log_odds))

    def load_at(log_odds: Floats) -> Floats:
        return sphere_load(overlap_at(log_odds), noise)

    return solve_overlap(load, overlap_at, load_at, _LOG_ODDS, load_at(_LOG_ODDS))


def sphere_overlap(alpha: ArrayLike, noise: float) -> Overlap:
    return _overlap_at_load(load_of(alpha, noise), noise)


def high_noise_overlap(scaled_alpha: Floats) -> Overlap:
    """The limit β → 0 at fixed β²α, in which the load is β²α/4."""
    return _overlap_at_load(scaled_alpha / 4, noise=0.5)
