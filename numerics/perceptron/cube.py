"""Weights on the cube {±1}^N: a branch of poor students, and a jump to the teacher.

The branch is traced by the variable h conjugate to q; the functions here take ln h. The jump
without noise was found by Györgyi (1990).
"""

from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from numerics.arrays import Floats
from numerics.perceptron.free_entropy import fit, fit_shortfall
from numerics.perceptron.gaussian import rule
from numerics.perceptron.overlap import NO_LOAD, Overlap, load_of, solve_overlap, sphere_load
from numerics.roots import invert, read_backwards

_FINE_RULE = rule(step=0.1)
_COARSE_RULE = rule(step=0.2)

# Grids of ln h: the lowest, the highest and a count. From λ = 0 to ½, the jump moves from 0.45
# to 0.60, and the end of the branch from 1.18 to 1.26.
_NEAR_THE_JUMP = (0.4, 0.65, 11)
_NEAR_THE_END = (1.12, 1.32, 9)
_UP_TO_THE_JUMP = (-16.0, 0.8, 211)
_EVERY_OVERLAP = (-8.0, 4.4, 249)


class Transition(NamedTuple):
    """Where the error jumps to 0, and where the poor branch ends, as ln h and as loads."""

    jump_log_h: float
    end_log_h: float
    jump_load: float
    end_load: float


class _Students(NamedTuple):
    """Values of ln h with their overlaps, which depend on neither α nor the noise."""

    log_h: Floats
    overlap: Overlap


def _fields(log_h: Floats) -> tuple[Floats, Floats]:
    """h + √h z with a row for each h, and the weights for ∫Dz."""
    # The step in tanh is 1/√h wide, so a small h needs fewer nodes.
    nodes, weights = _COARSE_RULE if log_h.max() <= _UP_TO_THE_JUMP[1] else _FINE_RULE
    h = np.exp(log_h)[:, None]
    return h + np.sqrt(h) * nodes, weights


def _students(log_h: Floats) -> _Students:
    """q = ∫Dz tanh(h + √h z). The mean of tanh² is the same, and has no cancellation."""
    fields, weights = _fields(log_h)
    q = np.tanh(fields) ** 2 @ weights
    gap = (1 / np.cosh(fields) ** 2) @ weights
    return _Students(log_h, Overlap(q, gap))


def _entropy(students: _Students) -> Floats:
    """The weights' share of the free entropy: ∫Dz ln cosh(h + √h z) − h(1+q)/2."""
    log_h, overlap = students
    fields, weights = _fields(log_h)
    return np.log(np.cosh(fields)) @ weights - np.exp(log_h) * (1 + overlap.q) / 2


@cache
def _table(lowest: float, highest: float, count: int) -> _Students:
    """The overlaps at evenly spaced values of ln h."""
    return _students(np.linspace(lowest, highest, count))


def _load(students: _Students, noise: float) -> Floats:
    log_h, overlap = students
    return sphere_load(overlap, noise) / overlap.q * np.exp(log_h) * overlap.gap


@lru_cache(maxsize=64)
def transition(noise: float) -> Transition:
    # At ½ itself α is infinite. This close to it, the loads have reached their limit to 12 digits.
    noise = min(noise, 0.5 - 5e-7)

    def teachers_lead(students: _Students) -> Floats:
        """Φ(1) − Φ(q)."""
        alpha = _load(students, noise) / (1 - 2 * noise) ** 2
        return alpha * fit_shortfall(students.overlap, noise) - np.log(2) - _entropy(students)

    def fall_of_load(log_h: Floats) -> Floats:
        either_side = _students(np.concatenate([log_h - 1e-4, log_h + 1e-4]))
        before, after = _load(either_side, noise).reshape(2, -1)
        return before - after

    zero = np.zeros(1)
    near = _table(*_NEAR_THE_JUMP)
    (jump,) = invert(lambda x: teachers_lead(_students(x)), zero, near.log_h, teachers_lead(near))
    (end,) = invert(fall_of_load, zero, np.linspace(*_NEAR_THE_END))
    return Transition(jump, end, *_load(_students(np.array([jump, end])), noise))


def jump_and_end(noise: float) -> tuple[float, float]:
    """The α of the jump, and of the poor branch's end. At λ = ½ there is neither: both are NaN."""
    turn = transition(noise)
    contrast = (1 - 2 * noise) ** 2 or np.nan
    return turn.jump_load / contrast, turn.end_load / contrast


def cube_overlap(alpha: ArrayLike, noise: float) -> Overlap:
    """The overlap in equilibrium: on the poor branch up to the jump, and 1 from there on."""
    load = load_of(alpha, noise)
    perfect = load >= transition(noise).jump_load
    table = _table(*_UP_TO_THE_JUMP)
    poor = solve_overlap(
        np.where(perfect, 0, load),
        lambda log_h: _students(log_h).overlap,
        lambda log_h: _load(_students(log_h), noise),
        table.log_h,
        _load(table, noise),
    )
    return Overlap(np.where(perfect, 1, poor.q), np.where(perfect, 0, poor.gap))


def metastable_branch(noise: float, count: int = 40) -> tuple[Floats, Overlap]:
    """α and q along the poor branch, from the jump to its end. λ must be below ½."""
    turn = transition(noise)
    students = _students(np.linspace(turn.jump_log_h, turn.end_log_h, count))
    return _load(students, noise) / (1 - 2 * noise) ** 2, students.overlap


def cube_free_entropy(overlap: Overlap, alpha: float, noise: float) -> Floats:
    def log_odds(of: Overlap) -> Floats:
        return np.log(of.q / of.gap)

    between = (overlap.q > NO_LOAD) & (overlap.gap > 0)
    entropy = np.where(overlap.gap > 0, 0, -np.log(2))
    if between.any():
        wanted = Overlap(overlap.q[between], overlap.gap[between])
        table = _table(*_EVERY_OVERLAP)
        # At a given q the entropy is stationary in h, so the table's error in h is squared.
        log_h, _ = read_backwards(log_odds(table.overlap), table.log_h, log_odds(wanted))
        entropy[between] = _entropy(_Students(log_h, wanted))
    return entropy + alpha * fit(overlap, noise)


def reachable_overlap(alpha: ArrayLike, noise: float) -> Overlap:
    """What a search from q = 0 arrives at: the poor branch up to its end, and 1 from there on."""
    q, gap = cube_overlap(alpha, noise)
    load = load_of(alpha, noise)
    turn = transition(noise)
    if (stuck := (turn.jump_load <= load) & (load < turn.end_load)).any():
        # The load has a maximum at the end, so ln h is smooth in the root of what is left of it.
        branch = _students(np.linspace(turn.jump_log_h, turn.end_log_h, 24))
        table, wanted = (
            -np.sqrt(np.maximum(turn.end_load - each, 0))
            for each in (_load(branch, noise), load[stuck])
        )
        q[stuck], gap[stuck] = _students(read_backwards(table, branch.log_h, wanted)[0]).overlap
    return Overlap(q, gap)
