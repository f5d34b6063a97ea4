"""The law of Y = Z_{m+1}/Z_m, the share of posterior weight that survives one more example.

Y = k + (1−k)H(γt), with k = λ/(1−λ) and γ = √(q/(1−q)). So Y is never below k.
"""

import numpy as np
import scipy

from numerics.arrays import Floats
from numerics.perceptron.gaussian import error_factor, tail


def bayes_threshold(noise: float) -> float:
    """Bayes mispredicts the noisy label exactly where Y is below this."""
    return (1 + error_factor(noise)) / 2


def spikes(q: float, noise: float) -> dict[float, float]:
    """The values of Y and their chances where Y has no density; otherwise empty."""
    if noise == 0.5 or (q == 1 and noise == 0):
        return {1.0: 1.0}
    if q == 0:
        return {bayes_threshold(noise): 1.0}
    if q == 1:
        return {error_factor(noise): noise, 1.0: 1 - noise}
    return {}


def _field(y: Floats, k: float) -> Floats:
    """γt, found from the nearer end of [k, 1] to keep its digits."""
    above = np.clip((y - k) / (1 - k), 0, 1)
    below = np.clip((1 - y) / (1 - k), 0, 1)
    return np.where(above < 0.5, -scipy.special.ndtri(above), scipy.special.ndtri(below))


def density(y: Floats, q: float, noise: float) -> Floats:
    """f(Y) = 2Y/((1−k²)γ) · exp(−t²(1−γ²)/2). It is infinite on a spike, and where it diverges."""
    if atoms := spikes(q, noise):
        return np.where(np.isin(y, list(atoms)), np.inf, 0.0)
    k = error_factor(noise)
    gamma = np.sqrt(q / (1 - q))
    inside = (y >= k) & (y <= 1) & (y > 0)
    result = np.zeros_like(y)
    with np.errstate(over="ignore"):
        exponent = 0 if q == 0.5 else _field(y[inside], k) ** 2 * (2 * q - 1) / (2 * q)
        result[inside] = np.exp(exponent + np.log(2 * y[inside]) - np.log((1 - k**2) * gamma))
    return result


def cdf(y: Floats, q: float, noise: float) -> Floats:
    """H(t) − 2(1−2λ) T(t, γ), where T is Owen's function."""
    if atoms := spikes(q, noise):
        return (y[:, None] >= np.array(list(atoms))) @ np.array(list(atoms.values()))
    gamma = np.sqrt(q / (1 - q))
    t = _field(y, error_factor(noise)) / gamma
    return np.clip(tail(t) - 2 * (1 - 2 * noise) * scipy.special.owens_t(t, gamma), 0, 1)


def bayes_mistakes(q: float, noise: float) -> float:
    """ε_Bayes, as the mass below the threshold. On a spike at the threshold, Bayes guesses."""
    threshold = bayes_threshold(noise)
    on_it = spikes(q, noise).get(threshold, 0)
    return float(cdf(np.array([threshold]), q, noise)[0] - on_it / 2)


def bin_densities(edges: Floats, q: float, noise: float) -> Floats:
    """The mass in each bin over its width. As in a histogram, only the last bin holds its top."""
    if atoms := spikes(q, noise):
        masses, _ = np.histogram(list(atoms), edges, weights=list(atoms.values()))
        return masses / np.diff(edges)
    return np.diff(cdf(edges, q, noise)) / np.diff(edges)
