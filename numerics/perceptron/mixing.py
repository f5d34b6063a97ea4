"""Run two chains until they agree, or say that they do not.

Chains from independent starts can agree only if each has explored the whole posterior (Gelman and
Rubin, 1992). The test needs no teacher. In few dimensions, though, both may fall into the same
trap. So there the chains are tempered if they disagree, or if the examples look like a trap.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from numerics.arrays import Floats
from numerics.perceptron.sampler import Chain
from numerics.perceptron.tempering import Ladder, coldnesses
from numerics.perceptron.trajectories import LONGEST_DURATION
from numerics.perceptron.walls import Walls
from numerics.steps import Steps

# The chains run on until this share of their draws is effectively independent...
WANTED_EFFICIENCY = 0.2
# ...or the draws are this many trajectories apart.
MAX_STRIDE = 16
# With fewer effectively independent draws than this, the chains have not mixed.
MIN_EFFECTIVE_DRAWS = 60
# In more dimensions, tempering is too slow to help, and two chains do not meet in one trap.
MAX_TEMPERED_DIMENSION = 32

_STRIDE_BEFORE_TEMPERING = 8
_TRAJECTORIES_PER_ROUND = 12
_COOLING = (0.1, 0.2, 0.35, 0.5, 0.7)  # in units of β
_MAX_SEARCH_ROUNDS = 400
_SETTLING_ROUNDS = 3


class Sample(NamedTuple):
    """Students in two independent groups of equal size, indexed [group, student, component]."""

    students: Floats
    mixed: bool


def sample_posterior(walls: Walls, count: int, rng: Generator) -> Steps[Sample]:
    """`count` students from each of two chains."""
    chains = Chain(walls, rng), Chain(walls, rng)
    for chain in chains:
        yield from burn_in(chain)
    if not _can_temper(walls):
        allowed = all(chain.is_allowed() for chain in chains)
        students = yield from _draw_until_agreed(chains, count, MAX_STRIDE)
        return Sample(students, allowed and effective_draws(students) >= MIN_EFFECTIVE_DRAWS)

    wrong = np.mean([chain.sides < 0 for chain in chains], axis=0)
    if not _too_many_errors(walls, wrong):
        students = yield from _draw_until_agreed(chains, count, _STRIDE_BEFORE_TEMPERING)
        if _agree(students):
            return Sample(students, mixed=True)
    coldness = coldnesses(walls, float(wrong.mean()))
    ladders = Ladder(walls, coldness, rng), Ladder(walls, coldness, rng)
    for ladder in ladders:
        yield from ladder.burn_in()
    # The best mode takes longer to find in more dimensions, and till then the two may agree.
    min_stride = walls.normals.shape[1] // 4
    students = yield from _draw_until_agreed(ladders, count, MAX_STRIDE, min_stride)
    return Sample(students, effective_draws(students) >= MIN_EFFECTIVE_DRAWS)


def draft_sample(walls: Walls, count: int, rng: Generator) -> Steps[Sample]:
    """Both groups come from one short chain, so nothing tells whether it has mixed."""
    chain = Chain(walls, rng)
    yield from burn_in(chain)
    students = yield from chain.draw(2 * count)
    return Sample(students.reshape(2, count, -1), mixed=False)


def _can_temper(walls: Walls) -> bool:
    count, dimension = walls.normals.shape
    finite = bool(np.isfinite(walls.costs).all())
    return finite and count > 0 and dimension <= MAX_TEMPERED_DIMENSION


def _too_many_errors(walls: Walls, wrong: Floats) -> bool:
    """Whether the chains err more than the assumed noise explains, by two deviations."""
    odds = np.exp(-walls.costs)
    expected = np.sum(odds / (1 + odds))
    return bool(wrong.sum() > expected + 2 * math.sqrt(expected))


def _agree(students: Floats) -> bool:
    return effective_draws(students) >= WANTED_EFFICIENCY * 2 * students.shape[1]


def _draw_until_agreed(
    chains: Sequence[Chain | Ladder], count: int, max_stride: int, min_stride: int = 1
) -> Steps[Floats]:
    # The first fifth of a run is discarded, however long the run becomes.
    half = count * 5 // 8
    draws = np.empty((2, 2 * half, chains[0].walls.normals.shape[1]))
    students = draws[:, -count:]
    for chain, history in zip(chains, draws, strict=True):
        history[:] = yield from chain.draw(2 * half)

    stride = 1
    while stride < min_stride or (stride < max_stride and not _agree(students)):
        # Double the run in the same memory: keep every other draw, and fill up.
        stride *= 2
        for chain, history in zip(chains, draws, strict=True):
            history[:half] = history[1::2]
            history[half:] = yield from chain.draw(half, stride)
    return students


def burn_in(chain: Chain) -> Steps[None]:
    """Bring a chain from its random start into the posterior."""
    walls = chain.walls
    if np.isfinite(walls.costs).all():
        # Cool slowly, or a few wrong labels may trap the particle far from the bulk.
        for coldness in _COOLING:
            chain.walls = walls._replace(costs=coldness * walls.costs)
            yield from _tune(chain)
        chain.walls = walls
    for _ in range(_MAX_SEARCH_ROUNDS):
        if chain.is_allowed():
            break
        yield from _tune(chain)
    for _ in range(_SETTLING_ROUNDS):
        yield from _tune(chain)


def _tune(chain: Chain) -> Steps[None]:
    """Run one round, and fit the duration of a trajectory to the width that the round explored.

    The duration affects only the speed of mixing, never the distribution.
    """
    draws = yield from chain.draw(_TRAJECTORIES_PER_ROUND)
    width = np.sqrt(spread(draws))
    chain.duration = float(np.clip(3 * width, chain.duration / 8, LONGEST_DURATION))


def spread(draws: Floats) -> float:
    """The mean squared distance of draws from their centre. For unit vectors it estimates 1−q."""
    return float(draws.var(axis=0).sum())


def effective_draws(students: Floats) -> float:
    """How many independent draws would bring the centres of the two groups as close as they are.

    With n independent draws in all, the squared distance between the centres is 4·spread/n.
    """
    distance_squared = np.sum((students[0].mean(axis=0) - students[1].mean(axis=0)) ** 2)
    within = (spread(students[0]) + spread(students[1])) / 2
    return float(4 * within / distance_squared)
