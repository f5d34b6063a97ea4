"""Parallel tempering, for a posterior whose modes are parted by walls too costly to cross.

Particles move on a ladder of temperatures, and neighbours trade places by Metropolis's rule. So a
trapped particle can climb to where walls are cheap, and come down in another mode. The lowest rung
holds the posterior itself.
"""

import math

import numpy as np
from numpy.random import Generator

from numerics.arrays import Floats
from numerics.perceptron.inputs import directions
from numerics.perceptron.trajectories import LONGEST_DURATION, sweep_ladder
from numerics.perceptron.walls import Walls
from numerics.steps import Steps

_TUNING_SWEEPS = 100
# Beyond this cost, a particle seldom makes a needless error, and the rungs can be far apart.
_FROZEN = 6.0


def coldnesses(walls: Walls, wrong_share: float) -> Floats:
    """Each rung's share of β, from 1 down, for examples of which a student gets this share wrong.

    Wrong labels trap a particle only if it is colder than their own rate warrants.
    """
    beta = float(walls.costs.mean())
    dimension = walls.normals.shape[1]
    share = min(max(wrong_share, 0.1), 0.45)
    rungs = [min(beta, math.log((1 - share) / share)) / 2.5]
    # The energy's deviation is about √N/β, and neighbours trade only if their energies overlap.
    while rungs[-1] < beta:
        rungs.append(rungs[-1] * (3 if rungs[-1] > _FROZEN else 1 + 1.4 / math.sqrt(dimension)))
    return np.array([1, *(rung / beta for rung in rungs[-2::-1])])


class Ladder:
    """One particle for each coldness, started at random. The costs must be finite."""

    def __init__(self, walls: Walls, coldness: Floats, rng: Generator) -> None:
        self.walls = walls
        self.coldness = coldness
        self.rng = rng
        self.durations = np.full(len(coldness), LONGEST_DURATION)
        self.positions = directions(rng.standard_normal((len(coldness), walls.normals.shape[1])))
        self.sides = np.where(self.positions @ walls.normals.T > 0, 1.0, -1.0)

    def burn_in(self) -> Steps[None]:
        """Fit each rung's duration. It must then stay fixed, or it would bias the draws."""
        yield from self.draw(_TUNING_SWEEPS, tune=True)

    def draw(self, count: int, stride: int = 1, *, tune: bool = False) -> Steps[Floats]:
        """`count` unit vectors from the coldest rung, `stride` sweeps apart."""
        draws = np.empty((count, self.positions.shape[1]))
        rungs = self.coldness, self.durations, self.positions, self.sides
        done = 0
        while done < count * stride:
            done = sweep_ladder(*self.walls, *rungs, self.rng, draws, stride, done, tune)
            yield
        return draws
