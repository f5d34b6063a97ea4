"""How many examples a perceptron can fit without error (Cover, 1965; Gardner, 1988)."""

import math

import numpy as np
import scipy

from numerics.arrays import Floats

_TINY_NOISE = 1e-13  # below this, tan θ − θ is θ³/3 to more digits than the difference keeps
_HALVINGS = 60


def cover_chance(examples: Floats, dimension: int) -> Floats:
    """2^(1−m) Σ_{k<N} C(m−1, k): the chance that random labels on m inputs can all be fitted.

    As an incomplete beta function, it also passes smoothly between whole numbers m.
    """
    excess = examples - dimension
    share = scipy.special.betainc(np.where(excess > 0, excess, 1), dimension, 0.5)
    return np.where(excess > 0, share, 1.0)


def critical_alpha(noise: float) -> float:
    """The α at which version space vanishes for N → ∞. It is infinite without noise.

    1/α is the least value of [λ + (1−2λ)(θ − sin θ cos θ)/π] / sin²θ. That lies where
    tan θ − θ = πλ/(1−2λ), and there it equals λ + (1−2λ)θ/π.
    """
    if noise == 0:
        return math.inf
    return 1 / (noise + (1 - 2 * noise) * _last_angle(noise) / math.pi)


def _last_angle(noise: float) -> float:
    """The angle θ between the teacher and the last student that fits."""
    if noise < _TINY_NOISE:
        return math.cbrt(3 * math.pi * noise)
    low, high = 0.0, math.pi / 2
    for _ in range(_HALVINGS):
        angle = (low + high) / 2
        if (1 - 2 * noise) * (math.tan(angle) - angle) < math.pi * noise:
            low = angle
        else:
            high = angle
    return high
