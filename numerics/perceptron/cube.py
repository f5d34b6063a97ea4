"""Weights on the cube {±1}^N: a branch of poor students, and a jump to the teacher.

The branch is traced by the variable h conjugate to q; the functions here take ln h. The jump
without noise was found by Györgyi (1990).
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from numerics.arrays import Floats
from numerics.perceptron.free_entropy import fit, fit_shortfall
from numerics.perceptron.gaussian import rule
from numerics.perceptron.overlap import NO_LOAD, Overlap, load_of, solve_overlap, sphere_load
from numerics.roots import invert

_NODES, _WEIGHTS = rule(step=0.1)


class Transition(NamedTuple):
    """Where the error jumps to 0, and where the poor branch ends, as ln h and as loads."""

    jump_log_h: float
    end_log_h: float
    jump_load: float
    end_load: float


def _fields(log_h: Floats) -> Floats:
    h = np.exp(log_h)[:, None]
    return h + np.sqrt(h) * _NODES


def _overlap(log_h: Floats) -> Overlap:
    """q = ∫Dz tanh(h + √h z). The mean of tanh² is the same, and has no cancellation."""
    fields = _fields(log_h)
    return Overlap(np.tanh(fields) ** 2 @ _WEIGHTS, np.cosh(fields) ** -2 @ _WEIGHTS)


def _load(log_h: Floats, noise: float) -> Floats:
    overlap = _overlap(log_h)
    return sphere_load(overlap, noise) / overlap.q * np.exp(log_h) * overlap.gap


def _room(log_h: Floats) -> Floats:
    """∫Dz ln cosh(h + √h z) − h(1+q)/2."""
    log_cosh = np.log(np.cosh(_fields(log_h))) @ _WEIGHTS
    return log_cosh - np.exp(log_h) * (1 + _overlap(log_h).q) / 2


@lru_cache(maxsize=64)
def transition(noise: float) -> Transition:
    # Closer to ½, Φ is lost to rounding, while the loads have reached their limit to 12 digits.
    noise = min(noise, 0.5 - 5e-7)

    def teachers_lead(log_h: Floats) -> Floats:
        """Φ(1) − Φ(q)."""
        alpha = _load(log_h, noise) / (1 - 2 * noise) ** 2
        return alpha * fit_shortfall(_overlap(log_h), noise) - np.log(2) - _room(log_h)

    def fall_of_load(log_h: Floats) -> Floats:
        return _load(log_h - 1e-4, noise) - _load(log_h + 1e-4, noise)

    end = invert(fall_of_load, np.zeros(1), np.linspace(0.6, 2.2, 9))
    jump = invert(teachers_lead, np.zeros(1), np.linspace(-1, end[0], 12))
    return Transition(jump[0], end[0], _load(jump, noise)[0], _load(end, noise)[0])


def cube_overlap(alpha: ArrayLike, noise: float) -> Overlap:
    """The overlap in equilibrium: on the poor branch up to the jump, and 1 from there on."""
    load, turn = load_of(alpha, noise), transition(noise)
    perfect = load >= turn.jump_load
    grid = np.linspace(-10, turn.jump_log_h, 60)
    poor = solve_overlap(np.where(perfect, 0, load), _overlap, lambda x: _load(x, noise), grid)
    return Overlap(np.where(perfect, 1, poor.q), np.where(perfect, 0, poor.gap))


def metastable_branch(noise: float, count: int = 40) -> tuple[Floats, Overlap]:
    """α and q along the poor branch, from the jump to its end. λ must be below ½."""
    turn = transition(noise)
    log_h = np.linspace(turn.jump_log_h, turn.end_log_h, count)
    return _load(log_h, noise) / (1 - 2 * noise) ** 2, _overlap(log_h)


def cube_free_entropy(overlap: Overlap, alpha: float, noise: float) -> Floats:
    def log_odds(of: Overlap) -> Floats:
        return np.log(of.q / of.gap)

    between = (overlap.q > NO_LOAD) & (overlap.gap > 0)
    wanted = log_odds(Overlap(overlap.q[between], overlap.gap[between]))
    log_h = invert(lambda x: log_odds(_overlap(x)), wanted, np.linspace(-8, 4.4, 63))
    room = np.where(overlap.gap > 0, 0, -np.log(2))
    room[between] = _room(log_h)
    return room + alpha * fit(overlap, noise)
