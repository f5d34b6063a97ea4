"""The online rules' errors δ = θ/π for N → ∞, and the laws that these approach."""

import math
import threading
from collections.abc import Callable

import numpy as np

from numerics.arrays import Floats
from numerics.learners.message_passing import surprise
from numerics.perceptron import gaussian
from numerics.perceptron.asymptotes import coefficient, hebb_error
from numerics.roots import NoConvergence

_PEAK = 1 / math.sqrt(2 * math.pi)  # φ(0)
_LOG_RIGHT_ANGLE = math.log(math.pi / 2)
_NODES, _WEIGHTS = gaussian.rule(0.2)
_TABLE_COSINES = np.linspace(0, 1, 12)  # a draft interpolates the best rule's pace between these

# Before SciPy 1.17, LSODA keeps its state in globals, and fails if two threads use it at once.
_LSODA_LOCK = threading.Lock()
_FIRST_STEP = 1e-6  # left to the solver, it would depend on which α are asked for
_MOST_STEPS = 100_000  # from one α to the next
_SUCCESS = ("Integration successful.", "Nothing was done; the integration time was 0.")


def online_error(
    rule: str, alpha: Floats, noise: float, rate: float, draft: bool = False
) -> Floats:
    """A draft is right to about a part in a hundred."""
    if noise == 0.5:
        return np.full(alpha.shape, 0.5)
    tolerance = 1e-4 if draft else 1e-9
    match rule:
        case "hebb":
            return hebb_error(alpha, noise)
        case "perceptron":
            return _perceptron(alpha, noise, rate, tolerance)
        case "adatron":
            return _adatron(alpha, noise, rate, tolerance)
        case "best":
            return _best(alpha, noise, tolerance, draft=draft)
        case "queries":
            decay = query_decay(noise) * alpha
            return np.arctan2(np.exp(-decay), np.sqrt(-np.expm1(-2 * decay))) / np.pi
    raise ValueError(rule)


def _solve(
    slope: Callable[[Floats], list[float]], start: list[float], alpha: Floats, tolerance: float
) -> Floats:
    """The first unknown at each α, where dy/dα = slope(y) and y(0) = start."""
    from scipy.integrate import odeint  # it loads slowly, and only these curves need it

    ascending, original_order = np.unique(alpha, return_inverse=True)
    # With noise the equations are stiff, and slow down Runge–Kutta. odeint runs LSODA, as solve_ivp
    # can, but in SciPy 1.17.1 solve_ivp then leaks memory at each call.
    with _LSODA_LOCK:
        solution, report = odeint(
            lambda y, _: slope(y),
            start,
            np.concatenate([[0], ascending]),
            rtol=tolerance,
            atol=tolerance,
            h0=_FIRST_STEP,
            mxstep=_MOST_STEPS,
            full_output=True,
        )
    # On a failure, odeint only warns, and leaves the remaining rows undefined.
    if report["message"] not in _SUCCESS or not np.isfinite(solution).all():
        raise NoConvergence(f"the learning curve could not be integrated: {report['message']}")
    return np.asarray(solution[1:, 0][original_order])


def _perceptron(alpha: Floats, noise: float, rate: float, tolerance: float) -> Floats:
    """The unknowns are ln θ and ln f, where f = η/L is the step relative to the student."""
    contrast = 1 - 2 * noise

    def slope(y: Floats) -> list[float]:
        angle = math.exp(y[0])
        f = math.exp(y[1])
        sine, cosine = math.sin(angle), math.cos(angle)
        jitter = f * f / 2 * (noise + contrast * angle / math.pi)
        turn = jitter * cosine / sine - f * _PEAK * contrast * sine
        return [turn / angle, f * _PEAK * (1 - contrast * cosine) - jitter]

    start = [_LOG_RIGHT_ANGLE, math.log(rate)]
    return _error_of(_solve(slope, start, alpha, tolerance))


def _adatron(alpha: Floats, noise: float, rate: float, tolerance: float) -> Floats:
    """The unknown is ln θ."""
    share = (1 - 2 * noise) / math.pi

    def slope(y: Floats) -> list[float]:
        angle = math.exp(y[0])
        sine, cosine = math.sin(angle), math.cos(angle)
        jitter = rate * rate / 2 * (noise + share * (angle - sine * cosine))
        return [(jitter * cosine / sine - rate * share * sine * sine) / angle]

    return _error_of(_solve(slope, [_LOG_RIGHT_ANGLE], alpha, tolerance))


def _error_of(log_angle: Floats) -> Floats:
    return np.minimum(np.exp(log_angle - _LOG_RIGHT_ANGLE), 1) / 2


def _best(alpha: Floats, noise: float, tolerance: float, *, draft: bool) -> Floats:
    """The unknown is x = 1/sin θ − 1, which grows at the nearly even pace (1−2λ)φ(0)∫Du b(u√q)."""

    def mean_surprise(cosine: float) -> float:
        return float(_WEIGHTS @ surprise(cosine * _NODES, noise))

    table = surprise(np.outer(_TABLE_COSINES, _NODES), noise) @ _WEIGHTS if draft else None

    def slope(x: Floats) -> list[float]:
        cosine = math.sqrt(1 - (1 + x[0]) ** -2)
        mean = mean_surprise(cosine) if table is None else np.interp(cosine, _TABLE_COSINES, table)
        return [(1 - 2 * noise) * _PEAK * float(mean)]

    x = np.maximum(_solve(slope, [0.0], alpha, tolerance), 0)
    return np.arctan2(1, np.sqrt(x * (2 + x))) / np.pi


def large_alpha_law(rule: str, noise: float, rate: float) -> tuple[float, float] | None:
    """C and p in δ → C/α^p. None for a rule that stalls, and for queries, which beat any power."""
    if noise == 0.5:
        return None
    if rule == "hebb":
        return _PEAK / (1 - 2 * noise), 1 / 2
    if rule == "best":
        return math.sqrt(2) * float(coefficient(noise)), 1
    if rule == "perceptron" and noise == 0:
        return (2 / 3) ** (1 / 3) / math.pi, 1 / 3
    if rule == "adatron" and noise == 0:
        return 1 / (rate - rate**2 / 3), 1
    return None


def query_decay(noise: float) -> float:
    """k in δ → exp(−kα)/π."""
    return (1 - 2 * noise) ** 2 / math.pi
