"""The Gaussian measure Dt, its tail H, and label noise."""

import math

import numpy as np
import scipy

from numerics.arrays import Floats


def density(t: Floats) -> Floats:
    return np.exp(-(t**2) / 2) / math.sqrt(2 * math.pi)


def tail(z: Floats) -> Floats:
    """H(z), the chance that a standard normal variable exceeds z."""
    return scipy.special.ndtr(-z)


def rule(step: float) -> tuple[Floats, Floats]:
    """Nodes and weights for ∫Dt. For smooth integrands, equal steps converge exponentially."""
    nodes = step * np.arange(-round(12 / step), round(12 / step) + 1, dtype=float)
    return nodes, step * density(nodes)


def with_noise(chance: Floats, noise: float) -> Floats:
    """λ + (1−2λ)p: a chance p, seen through flipped labels. It turns H into P, and δ into ε."""
    return noise + (1 - 2 * noise) * chance


def error_factor(noise: float) -> float:
    """k = λ/(1−λ), by which a training error multiplies a student's probability."""
    return noise / (1 - noise)


def inverse_temperature(noise: float) -> float:
    """β = ln((1−λ)/λ), the cost of one training error to a learner that knows the noise."""
    return math.log1p(-noise) - math.log(noise) if noise > 0 else math.inf
