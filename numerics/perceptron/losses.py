"""The loss of a perceptron with two weights: its height, its slope, and its lowest place.

The loss is a mean over the examples. Each adds a function of its field z = σ w·x.
"""

from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np
import scipy

from numerics.arrays import Floats, Integers

LossName = Literal["mistakes", "logistic", "perceptron"]

_MOST_NEWTON_STEPS = 100


class Bottom(NamedTuple):
    """The lowest place of the logistic loss."""

    weights: Floats
    height: float
    critical_rate: float  # 2 over the largest curvature there


@dataclass(frozen=True, eq=False)
class Loss:
    """`height`, `mistakes` and `gradient` take one student, or an array with one in each row."""

    name: LossName
    signed_inputs: Floats  # σx, with a row for each example
    stiffness: float  # r/m: the penalty adds half of this times |w|²

    @staticmethod
    def of(name: LossName, inputs: Floats, labels: Integers, *, penalty: float = 0) -> "Loss":
        """With no examples the loss is 0 everywhere, whatever the penalty."""
        stiffness = penalty / len(labels) if len(labels) else 0
        return Loss(name, inputs * labels[:, None], stiffness)

    @property
    def count(self) -> int:
        return len(self.signed_inputs)

    def of_example(self, index: int) -> "Loss":
        """One example's part. The mean of all the parts is the whole loss."""
        return Loss(self.name, self.signed_inputs[index : index + 1], self.stiffness)

    def mistakes(self, weights: Floats) -> Integers:
        """An example on the student's boundary counts as a mistake."""
        return np.sum(weights @ self.signed_inputs.T <= 0, axis=-1)

    def height(self, weights: Floats) -> Floats:
        fields = weights @ self.signed_inputs.T
        match self.name:
            case "mistakes":
                total = np.sum(fields <= 0, axis=-1)
            case "logistic":
                # This is ln(1 + e^(−z)). It cannot overflow, and is quicker than np.logaddexp.
                terms = np.maximum(-fields, 0) + np.log1p(np.exp(-np.abs(fields)))
                total = terms.sum(axis=-1)
            case "perceptron":
                total = np.maximum(-fields, 0).sum(axis=-1)
        return total / max(self.count, 1) + self.stiffness / 2 * np.vecdot(weights, weights)

    def gradient(self, weights: Floats) -> Floats:
        fields = weights @ self.signed_inputs.T
        match self.name:
            case "mistakes":
                pulls = np.zeros_like(fields)
            case "logistic":
                pulls = scipy.special.expit(-fields)
            case "perceptron":
                pulls = np.where(fields <= 0, 1.0, 0.0)
        return self.stiffness * weights - pulls @ self.signed_inputs / max(self.count, 1)


def _curvature(loss: Loss, weights: Floats) -> Floats:
    """The matrix of second derivatives of the logistic loss."""
    fields = loss.signed_inputs @ weights
    bends = scipy.special.expit(fields) * scipy.special.expit(-fields) / loss.count
    return (loss.signed_inputs.T * bends) @ loss.signed_inputs + loss.stiffness * np.eye(2)


def _falls_for_ever(loss: Loss) -> bool:
    """Whether, with no penalty, some direction raises a field and lowers none.

    If there is such a direction, there is one along an example or at right angles to one.
    """
    if loss.stiffness:
        return False
    along = loss.signed_inputs
    across = along[:, ::-1] * (1, -1)
    fields = np.vstack([along, across, -across]) @ along.T
    rounding = 1e-12 * np.abs(fields).max()
    return bool(np.any((fields.min(axis=1) >= -rounding) & (fields.max(axis=1) > rounding)))


def bottom_of(loss: Loss) -> Bottom | None:
    """Found by Newton's method. None if the loss is not logistic, is level, or falls for ever.

    Where the bottom is a level valley, this is its place nearest to the origin.
    """
    is_level = np.abs(loss.signed_inputs).max(initial=0) < 1e-9 and loss.stiffness < 1e-18
    if loss.name != "logistic" or is_level or _falls_for_ever(loss):
        return None
    weights = np.zeros(2)
    for _ in range(_MOST_NEWTON_STEPS):
        height = float(loss.height(weights))
        gradient = loss.gradient(weights)
        curvature = _curvature(loss, weights)
        step = np.linalg.lstsq(curvature, gradient, rcond=1e-13)[0]
        if gradient @ step <= 1e-14 * height:
            return Bottom(weights - step, height, 2 / np.linalg.eigvalsh(curvature)[-1])
        while loss.height(weights - step) > height:
            step = step / 2
        weights = weights - step
    return None
