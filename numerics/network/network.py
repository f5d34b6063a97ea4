"""A network of K hidden units, and what it answers.

The point (x, y) is the input (u, v, 1) = (2x − 1, 2y − 1, 1), as it is for a line. Unit k answers
tanh(w_k·(u, v, 1)), and the network calls the point positive where f = b + Σ c_k·answer_k > 0.
"""

from typing import NamedTuple

import numpy as np

from numerics.arrays import Floats


class Network(NamedTuple):
    """All 4K + 1 weights in one vector: w_1 to w_K, then c_1 to c_K, and last b."""

    weights: Floats

    @property
    def units(self) -> int:
        return len(self.weights) // 4

    @property
    def unit_weights(self) -> Floats:
        """A row w_k for each unit. It is also the line on which that unit answers 0."""
        return self.weights[: 3 * self.units].reshape(self.units, 3)

    @property
    def output_weights(self) -> Floats:
        return self.weights[3 * self.units : -1]

    @property
    def output_threshold(self) -> float:
        return float(self.weights[-1])

    def answers(self, inputs: Floats) -> Floats:
        """What the units answer, from −1 to 1, indexed [input, unit]."""
        return np.tanh(inputs @ self.unit_weights.T)

    def output(self, answers: Floats) -> Floats:
        """f, for each row of the units' answers."""
        return answers @ self.output_weights + self.output_threshold


def random_start(units: int, rng: np.random.Generator) -> Network:
    """w_k ~ N(0, I), c_k ~ N(0, 1/K) and b = 0. A further unit leaves the others' lines alone."""
    draws = rng.standard_normal((units, 4))
    unit_weights = draws[:, :3].ravel()
    output_weights = draws[:, 3] / np.sqrt(units)
    return Network(np.concatenate([unit_weights, output_weights, [0.0]]))
