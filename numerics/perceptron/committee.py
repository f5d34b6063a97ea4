"""The error δ of one student, of a committee and of the whole vote, given the overlap."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
import scipy

from numerics.arrays import Floats
from numerics.perceptron.gaussian import tail
from numerics.perceptron.overlap import Overlap

# The committee's integrand is a spike whose width depends on q and n. Nodes spaced evenly in
# ln z resolve it at every width.
_STEP = 1 / 6
_FIELDS = np.exp(np.arange(-24, 2.4, _STEP))


def gibbs_error(overlap: Overlap) -> Floats:
    """acos(q)/π."""
    q, gap = overlap
    return np.arctan2(np.sqrt(gap * (1 + q)), q) / np.pi


def bayes_error(overlap: Overlap) -> Floats:
    """acos(√q)/π."""
    return np.arctan2(np.sqrt(overlap.gap), np.sqrt(overlap.q)) / np.pi


def committee_errors(overlap: Overlap, sizes: Sequence[int]) -> list[Floats]:
    """δ_n = δ_Bayes + 2∫₀^∞ Dt (1−2H) B(H), with H = H(γt) and γ = √(q/(1−q)).

    H is the minority's share of the posterior, and B(H) the chance that most of the committee
    is drawn from it. Each time that happens, the chance of an error rises from H to 1−H.
    """
    if not sizes:
        return []
    # With z = γt at the nodes, Dt = exp(−t²/2) t d(ln z)/√(2π).
    inverse_gamma = np.sqrt(overlap.gap / np.maximum(overlap.q, 1e-100))
    exponent = np.outer(inverse_gamma**2, -(_FIELDS**2) / 2)
    gaussian = np.exp(np.maximum(exponent, -450, out=exponent), out=exponent)
    factor = 2 * inverse_gamma * _STEP / np.sqrt(2 * np.pi)
    bayes = bayes_error(overlap)
    return [bayes + factor * (gaussian @ (_FIELDS * _excess(size))) for size in sizes]


@lru_cache(maxsize=64)
def _excess(size: int) -> Floats:
    """(1−2H) B(H) at the nodes, which is the same for every overlap."""
    return (1 - 2 * tail(_FIELDS)) * minority_wins(_FIELDS, size)


def minority_wins(fields: Floats, size: int) -> Floats:
    """B(H): the chance that most of a committee comes from a minority with the share H(field)."""
    majority_size = (size + 1) / 2
    return scipy.special.betainc(majority_size, majority_size, tail(fields))


def overlap_of_gibbs_error(delta: Floats) -> Overlap:
    """q = cos(πδ)."""
    return Overlap(np.sin(np.pi * (0.5 - delta)), 2 * np.sin(np.pi * delta / 2) ** 2)
