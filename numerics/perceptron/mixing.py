"""Run two chains until they agree, or say that they do not.

Chains from independent starts can agree only if each has explored the whole posterior (Gelman and
Rubin, 1992). The test needs no teacher.
"""

from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from numerics.arrays import Floats
from numerics.perceptron.sampler import LONGEST_DURATION, Chain
from numerics.perceptron.walls import Walls
from numerics.steps import Steps

# The chains run on until this share of their draws is effectively independent...
WANTED_EFFICIENCY = 0.2
# ...or the draws are this many trajectories apart.
MAX_STRIDE = 16
# With fewer effectively independent draws than this, the chains have not mixed.
MIN_EFFECTIVE_DRAWS = 60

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
    # The first fifth of a run is discarded, however long the run becomes.
    half = count * 5 // 8
    draws = np.empty((2, 2 * half, walls.normals.shape[1]))
    students = draws[:, -count:]
    for chain in chains:
        yield from burn_in(chain)
    allowed = all(chain.is_allowed() for chain in chains)
    for chain, history in zip(chains, draws, strict=True):
        history[:] = yield from chain.draw(2 * half)

    stride = 1
    while stride < MAX_STRIDE and effective_draws(students) < WANTED_EFFICIENCY * 2 * count:
        # Double the run in the same memory: keep every other draw, and fill up.
        stride *= 2
        for chain, history in zip(chains, draws, strict=True):
            history[:half] = history[1::2]
            history[half:] = yield from chain.draw(half, stride)
    return Sample(students, allowed and effective_draws(students) >= MIN_EFFECTIVE_DRAWS)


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
