"""The free entropy Φ(q) = ⟨ln Z⟩/N: the room that students have, plus how well they fit."""

import numpy as np
from scipy.special import erf, xlog1py, xlogy

from numerics.arrays import Floats
from numerics.perceptron.gaussian import density, rule
from numerics.perceptron.overlap import Overlap

_STEP = 0.2
_NODES, _ = rule(_STEP)


def _information(bias: Floats) -> Floats:
    """ln 2 less the entropy of a coin that shows heads with chance (1 + bias)/2."""
    return (xlog1py(1 + bias, bias) + xlog1py(1 - bias, -bias)) / 2


def fit_shortfall(overlap: Overlap, noise: float) -> Floats:
    """E(1) − E(q), where E(q) = 2∫Dt P(γt) ln P(γt) − ln(1−λ).

    With t = s√(1−q), the integrand is about one unit wide in s at every q.
    """
    contrast = np.full(1, 1 - 2 * noise)
    width = np.sqrt(overlap.gap)[:, None]
    bias = contrast * erf(np.sqrt(overlap.q / 2)[:, None] * _NODES)
    missing = _information(contrast) - _information(bias)
    return _STEP * np.sum(width * density(width * _NODES) * missing, axis=1)


def fit(overlap: Overlap, noise: float) -> Floats:
    """E(q). The teacher itself has E(1) = −λβ."""
    return xlogy(noise, noise / (1 - noise)) - fit_shortfall(overlap, noise)


def sphere_free_entropy(overlap: Overlap, alpha: float, noise: float) -> Floats:
    """½ ln(1−q) + q/2 + αE(q), which is −∞ at q = 1."""
    return xlogy(0.5, overlap.gap) + overlap.q / 2 + alpha * fit(overlap, noise)
