"""The inputs of a curved border. With u = 2x − 1 and v = 2y − 1, degree d has the inputs

    φ_ij = √(d! / (i! j! (d − i − j)!)) u^i v^j    for i + j ≤ d,

and φ is then scaled to length 1. With normal weights these are Kostlan's random polynomials, which
favour no direction in the plane. Degree 1 is the Line learner's prior over any line.
"""

import math
from dataclasses import dataclass

import numpy as np

from numerics.arrays import Floats, Integers
from numerics.learners.examples import Examples

Powers = tuple[int, int]  # of u and of v

U_SQUARED: Powers = (2, 0)
PRODUCT: Powers = (1, 1)
V_SQUARED: Powers = (0, 2)


@dataclass(frozen=True)
class Family:
    """The borders of one degree, perhaps with some of the inputs left out."""

    degree: int
    without: tuple[Powers, ...] = ()

    @property
    def powers(self) -> list[Powers]:
        """In the order 1, u, v, u², uv, v², u³ and so on."""
        every = [(total - j, j) for total in range(self.degree + 1) for j in range(total + 1)]
        return [powers for powers in every if powers not in self.without]

    @property
    def size(self) -> int:
        """The number of inputs, and so of weights."""
        return len(self.powers)

    def inputs(self, x: Floats, y: Floats) -> Floats:
        """φ for each point, one to a row. A grid of points is flattened."""
        u_powers = np.vander(2.0 * np.ravel(x) - 1, self.degree + 1, increasing=True)
        v_powers = np.vander(2.0 * np.ravel(y) - 1, self.degree + 1, increasing=True)
        of_u, of_v = np.transpose(self.powers)
        counts = [math.comb(self.degree, i) * math.comb(self.degree - i, j) for i, j in self.powers]
        inputs = np.sqrt(counts) * u_powers[:, of_u] * v_powers[:, of_v]
        return inputs / np.linalg.norm(inputs, axis=1, keepdims=True)

    def examples(self, x: Floats, y: Floats, labels: Floats | Integers) -> Examples:
        return Examples(self.inputs(x, y), np.where(np.asarray(labels) > 0, 1.0, -1.0))
