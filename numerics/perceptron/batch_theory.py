"""The test and training errors of rules that see all examples at once, for N → ∞.

A student of length L lies at the angle θ to the teacher, and γ = cot θ. Its field on a new example
is Lt, where t has the density 2φ(t)P(t) with P(t) = λ + (1−2λ)Φ(γt). Training moves the field of an
example to p, by d = p/L − t. With a(t) = (1−2λ)φ(γt)/P(t), every rule here obeys

    sin²θ = α⟨d²⟩        sin θ cos θ = α⟨d a⟩

See Opper, Kinzel, Kleinz and Nehl (1990), and Aubin, Krzakala, Lu and Zdeborová (2020).
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import scipy

from numerics.arrays import Floats
from numerics.learners.message_passing import surprise
from numerics.perceptron.gaussian import density, with_noise
from numerics.perceptron.overlap import Overlap
from numerics.roots import NoConvergence, invert

# At α = 0 and at λ = ½ the equations are singular. These lie within rounding of their limits.
_LEAST_ALPHA = 1e-14
_MOST_NOISE = 0.5 - 1e-10
_FEW = 1e-5  # below this α, γ grows as √α to every digit that shows

# The integrals are split where the normal density bends, where P steps, and where the loss bends.
_BELL = np.array([-8.5, -4.5, -2.5, -1, 0, 1, 2.5, 4.5, 8.5])
_STEP = np.array([-7, -4, -2, -0.8, 0.8, 2, 4, 7])
_LOSS = np.array([-24, -12, -6, -3, -1, 1, 3, 5, 7.5, 10, 14, 20, 30])
_FINE, _COARSE = (np.polynomial.legendre.leggauss(count) for count in (7, 3))


class Errors(NamedTuple):
    test: Floats  # δ, against the teacher
    train: Floats  # against the noisy labels


def _signal(noise: float) -> float:
    """S = (2/π)(1−2λ)²."""
    return 2 / np.pi * (1 - 2 * noise) ** 2


def _errors(alpha: Floats, gamma: Floats, wrong_below: Floats, noise: float) -> Errors:
    """The errors, given γ and the t below which an example is still wrong after training."""
    skew = 2 * (1 - 2 * noise) * scipy.special.owens_t(wrong_below, gamma)
    below = scipy.special.ndtr(wrong_below) - skew
    learns = (alpha > 0) & (noise < 0.5)
    return Errors(np.where(learns, np.arctan2(1, gamma) / np.pi, 0.5), np.maximum(below, 0))


def hebb(alpha: Floats, noise: float) -> Errors:
    load = np.maximum(alpha, _LEAST_ALPHA)
    gain = load * _signal(noise)
    return _errors(alpha, np.sqrt(gain), -1 / np.sqrt(load * (1 + gain)), noise)


def _ridge(alpha: Floats, noise: float, penalty: float) -> tuple[Floats, Floats, Floats]:
    """γ, L and V, in closed form. V solves 1 − rV = αc, with c = V/(1+V)."""
    middle = penalty + alpha - 1
    root = np.abs(middle) + np.sqrt(middle**2 + 4 * penalty)
    v = np.where(middle > 0, 2 / root, root / (2 * penalty))
    c = v / (1 + v)
    signal = _signal(noise)
    # cos²θ = S · αF, with F = (1 − αc²)/(1 + αS(1−2c)).
    scaled = alpha * (1 / (1 + v) + penalty * v * c) / (1 + alpha * signal * (1 - 2 * c))
    return np.sqrt(signal * scaled / (1 - signal * scaled)), alpha * c / np.sqrt(scaled), v


def ridge(alpha: Floats, noise: float, penalty: float) -> Errors:
    gamma, length, v = _ridge(np.maximum(alpha, _LEAST_ALPHA), noise, penalty)
    return _errors(alpha, gamma, -v / length, noise)


def pseudo_inverse(alpha: Floats, noise: float) -> Errors:
    return ridge(alpha, noise, penalty=1e-60)


def bayes(overlap: Overlap, noise: float) -> Errors:
    """The vote goes against a training label where Φ(γt) < λ."""
    gamma = _steepness(overlap)
    return _errors(overlap.q, gamma, np.maximum(scipy.special.ndtri(noise) / gamma, -40), noise)


def posterior_mean(overlap: Overlap, noise: float) -> Errors:
    """It has Bayes's test error, and goes against a training label where s + b(s) < 0."""
    gamma = _steepness(overlap)
    s = np.array([-40.0])
    if noise > 0:
        s = invert(lambda s: s + surprise(s, noise), np.zeros(1), np.linspace(-40, 1, 411))
    return _errors(overlap.q, gamma, np.maximum(s / gamma, -40), noise)


def _steepness(overlap: Overlap) -> Floats:
    return np.sqrt(np.maximum(overlap.q, 1e-300) / np.maximum(overlap.gap, 1e-300))


def _nodes(edges: Floats, draft: bool) -> tuple[Floats, Floats]:
    """Gauss–Legendre nodes and weights between the edges of each row."""
    nodes, weights = _COARSE if draft else _FINE
    edges = np.sort(edges, axis=1)
    half = np.diff(edges)[:, :, None] / 2
    places = edges[:, :-1, None] + half * (1 + nodes)
    return places.reshape(len(edges), -1), (half * weights).reshape(len(edges), -1)


def _bends(gamma: Floats) -> Floats:
    return np.hstack([np.tile(_BELL, (len(gamma), 1)), np.clip(_STEP / gamma, -8.5, 8.5)])


def _two_equations(
    alpha: Floats, gamma: Floats, t: Floats, d: Floats, bell: Floats, noise: float
) -> tuple[list[Floats], Floats]:
    """Each equation's residual, as a logarithm, and the weights of ⟨·⟩. `bell` is 2φ(t)dt."""
    mean = bell * with_noise(scipy.special.ndtr(gamma * t), noise)
    sine_squared = 1 / (1 + gamma[..., 0] ** 2)
    pull = (1 - 2 * noise) * np.vecdot(bell * density(gamma * t), d)
    spread = np.vecdot(mean * d, d)
    sides = spread / sine_squared, pull / (gamma[..., 0] * sine_squared)
    return [np.log(alpha * side) for side in sides], mean


Equations = Callable[[Floats, Floats], list[Floats]]


def _solve(equations: Equations, alpha: Floats, start: list[Floats], draft: bool) -> Floats:
    """Newton's method for every α at once, on the logarithms of the unknowns.

    `equations` gets α and the unknowns, indexed [unknown, variation, α, 1]. The first variation is
    the point itself, and each of the others nudges one unknown.
    """
    x = np.log(start)
    nudge = 1e-6
    pending = np.arange(len(alpha))
    variations = nudge * np.eye(len(start), len(start) + 1, 1)[:, :, None]
    for _ in range(100):
        if not len(pending):
            return np.exp(x)
        misses = np.array(
            equations(alpha[pending], np.exp(x[:, None, pending] + variations)[..., None])
        )
        slopes = (misses[:, 1:] - misses[:, :1]).transpose(2, 0, 1) / nudge
        step = np.linalg.solve(slopes, misses[:, 0].T[:, :, None])[:, :, 0].T
        size = np.abs(step).max(axis=0)
        x[:, pending] -= step / np.maximum(size, 1)
        pending = pending[~(size < (0.1 if draft else 1e-5))]  # the error left is its square
    raise NoConvergence(f"no solution found at α = {alpha[pending[0]]:g}")


def margin(alpha: Floats, draft: bool = False) -> Errors:
    """Without noise. The rule lifts every field to the margin κ, so d = max(κ − t, 0)."""

    def equations(alpha: Floats, unknowns: Floats) -> list[Floats]:
        gamma, kappa = unknowns
        t, dt = _nodes(np.minimum(_bends(gamma[0]), kappa[0]), draft)
        return _two_equations(alpha, gamma, t, kappa - t, 2 * density(t) * dt, 0)[0]

    load = np.maximum(alpha, _LEAST_ALPHA)
    start = [np.sqrt(0.64 * load * (1 + 0.64 * load)), 1 / np.sqrt(load * (1 + load))]
    return _errors(alpha, _solve(equations, load, start, draft)[0], np.full(len(load), -40.0), 0)


def _trained_field(field: Floats, v: Floats, rounds: int) -> Floats:
    """Solve p − V/(1 + e^p) = Lt. From p = 0, where the curve turns, Newton never overshoots."""
    p = np.zeros(field.shape)
    for _ in range(rounds):
        p_wrong = scipy.special.expit(-p)
        p -= (p - v * p_wrong - field) / (1 + v * p_wrong * (1 - p_wrong))
    return p


def logistic(alpha: Floats, noise: float, penalty: float, draft: bool = False) -> Errors:
    """A third equation fixes V: 1 − rV = α⟨Vℓ″/(1 + Vℓ″)⟩. All three are integrated over p."""
    inner_noise = min(noise, _MOST_NOISE)
    load = np.maximum(alpha, _FEW)
    draft = draft and load.max() < 50  # beyond, the step of P is too sharp for a few nodes

    def equations(alpha: Floats, unknowns: Floats) -> list[Floats]:
        gamma, length, v = unknowns
        bends = _trained_field(length[0] * _bends(gamma[0]), v[0], 5 + int(1.2 * np.log1p(v.max())))
        p, dp = _nodes(np.hstack([bends, np.clip(_LOSS, bends[:, :1], bends[:, 8:9])]), draft)
        p_wrong = scipy.special.expit(-p)
        d = v * p_wrong / length
        stiffness = v * (p_wrong * (1 - p_wrong))
        t = p / length - d
        bell = density(t) * (1 + stiffness) * (2 * dp / length)
        misses, mean = _two_equations(alpha, gamma, t, d, bell, inner_noise)
        used = alpha * np.vecdot(mean, stiffness / (1 + stiffness))
        return [*misses, np.log(penalty * v[..., 0] + used)]

    # Near p = 0 the logistic loss is a quarter of a squared one, about p = 2.
    gamma, length, v = _ridge(load, inner_noise, 4 * penalty + 0.3)
    gamma, length, v = _solve(equations, load, [gamma, 2 * length, 4 * v], draft)
    return _errors(alpha, gamma * np.sqrt(alpha / load), -v / (2 * length), noise)
