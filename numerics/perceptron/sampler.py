"""Students from the posterior on the sphere, by exact Hamiltonian Monte Carlo.

Only the direction of w matters, so the prior may be w ~ N(0, I). With a velocity v ~ N(0, I), w is
then a harmonic oscillator, w cos t + v sin t, until it meets a wall. There it pays for the
crossing out of its kinetic energy, or else bounces. Nothing is integrated numerically.

The method is Pakman and Paninski's: "Exact Hamiltonian Monte Carlo for truncated multivariate
Gaussians" (2014) for the bounces, and "Auxiliary-variable exact Hamiltonian Monte Carlo samplers
for binary distributions" (2013) for the crossings.
"""

import numpy as np
from numpy.random import Generator

from numerics.arrays import Floats
from numerics.perceptron.inputs import directions
from numerics.perceptron.trajectories import LONGEST_DURATION, run_chain
from numerics.perceptron.walls import Walls
from numerics.steps import Steps


class Chain:
    """One particle, started at random."""

    def __init__(self, walls: Walls, rng: Generator) -> None:
        self.walls = walls
        self.rng = rng
        self.duration = LONGEST_DURATION
        self.position = directions(rng.standard_normal(walls.normals.shape[1:]))
        # +1 on the right side of a wall, −1 on the wrong one. This is kept as state, because the
        # sign of a·w is mere rounding error while the particle touches the wall.
        self.sides = np.where(walls.normals @ self.position > 0, 1.0, -1.0)

    def is_allowed(self) -> bool:
        """Whether the posterior has any weight here. Once true, this stays true."""
        return bool(np.isfinite(self.walls.costs[self.sides < 0]).all())

    def draw(self, count: int, stride: int = 1) -> Steps[Floats]:
        """`count` unit vectors, `stride` trajectories apart."""
        draws = np.empty((count, len(self.position)))
        done = 0
        while done < count * stride:
            done = run_chain(
                *self.walls, self.position, self.sides, self.duration, self.rng, draws, stride, done
            )
            yield
        return draws
