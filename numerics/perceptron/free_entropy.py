"""The free entropy Φ(q) = ⟨ln Z⟩/N: the prior's term, plus how well the students fit."""

import numpy as np
import scipy

from numerics.arrays import Floats
from numerics.perceptron.gaussian import density
from numerics.perceptron.overlap import Overlap, half_rule

_NODES, _WEIGHTS = half_rule(step=0.2)
_LENGTHS = _WEIGHTS / density(_NODES)  # the weights for ∫ds, without the Gaussian


def _information(bias: Floats) -> Floats:
    """ln 2 less the entropy of a coin that shows heads with chance (1 + bias)/2."""
    b = np.minimum(bias, 1 - 1e-16)
    # It is b atanh(b) + ½ ln(1−b²). Each form of the logarithm keeps its digits at one end.
    return b * np.arctanh(b) + np.where(b < 0.5, np.log1p(-b * b), np.log((1 - b) * (1 + b))) / 2


def fit_shortfall(overlap: Overlap, noise: float) -> Floats:
    """E(1) − E(q), where E(q) = 2∫Dt P(γt) ln P(γt) − ln(1−λ).

    With t = s√(1−q), the integrand is about one unit wide in s at every q.
    """
    contrast = np.full(1, 1 - 2 * noise)
    width = np.sqrt(overlap.gap)[:, None]
    bias = contrast * scipy.special.erf(np.sqrt(overlap.q / 2)[:, None] * _NODES)
    missing = _information(contrast) - _information(bias)
    return (width * density(width * _NODES) * missing) @ _LENGTHS


def fit(overlap: Overlap, noise: float) -> Floats:
    """E(q). The teacher itself has E(1) = −λβ."""
    return scipy.special.xlogy(noise, noise / (1 - noise)) - fit_shortfall(overlap, noise)


def sphere_free_entropy(overlap: Overlap, alpha: float, noise: float) -> Floats:
    """½ ln(1−q) + q/2 + αE(q), which is −∞ at q = 1."""
    return scipy.special.xlogy(0.5, overlap.gap) + overlap.q / 2 + alpha * fit(overlap, noise)
