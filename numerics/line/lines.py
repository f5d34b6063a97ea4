"""Lines in the unit square, and the perceptrons that they are.

The point (x, y) is the input u = (2x − 1, 2y − 1, 1), and three weights w call it positive where
w·u > 0. That is the side of a line.
"""

from typing import NamedTuple

import numpy as np

from numerics.arrays import Floats, Integers


class Lines(NamedTuple):
    """Each calls a point positive where side · (y − slope · x − intercept) > 0."""

    slope: Floats
    intercept: Floats
    side: Floats | float = 1.0

    @property
    def sides(self) -> Floats:
        return self.side * np.ones(np.shape(self.slope))

    def take(self, which: Integers | slice) -> "Lines":
        return Lines(self.slope[which], self.intercept[which], self.sides[which])

    @property
    def weights(self) -> Floats:
        """A unit vector w for each line, one to a row."""
        a = self.slope
        b = self.intercept
        return unit(np.column_stack([-a, np.ones(len(a)), 1 - a - 2 * b])) * self.sides[:, None]

    @staticmethod
    def of_weights(weights: Floats) -> "Lines":
        across, up, constant = weights.T
        up = np.where(np.abs(up) < 1e-100, 1e-100, up)
        return Lines(-across / up, (1 + (across - constant) / up) / 2, np.sign(up))


def unit(vectors: Floats) -> Floats:
    """The vectors along the last axis, scaled to length 1. A vector of zeros stays as it is."""
    return vectors / np.maximum(np.sqrt(np.vecdot(vectors, vectors)), 1e-300)[..., None]


def inputs_of(x: Floats, y: Floats) -> Floats:
    return np.column_stack([2 * x - 1, 2 * y - 1, np.ones(len(x))])


def points_of(inputs: Floats, labels: Integers) -> tuple[Floats, Floats, Integers]:
    """Examples anywhere on the sphere, as points of the plane. (−u, −σ) says the same as (u, σ)."""
    third = np.where(np.abs(inputs[:, 2]) < 1e-9, 1e-9, inputs[:, 2])
    x, y = (inputs[:, :2].T / third + 1) / 2
    return x, y, np.where(third > 0, labels, -labels)
