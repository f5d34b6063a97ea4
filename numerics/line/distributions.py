"""The three families of prior for the intercept b.

Probabilities are kept as logarithms. A few confident points can pull the posterior so far into
the prior's tail that the probability there is below the smallest float.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass

import numpy as np
import scipy

from numerics.arrays import Floats
from numerics.line.logarithms import log, log_difference

# Four-point Gauss–Legendre quadrature, moved from (−1, 1) to (0, 1).
_NODES, _WEIGHTS = np.polynomial.legendre.leggauss(4)
_NODES = (_NODES + 1) / 2
_WEIGHTS = _WEIGHTS / 2


@dataclass(frozen=True)
class Uniform:
    low: float
    high: float

    @property
    def support(self) -> tuple[float, float]:
        return self.low, self.high

    @property
    def bulk(self) -> tuple[float, float]:
        return self.support

    @property
    def turning_point(self) -> float:
        return self.low

    def draw(self, count: int, rng: np.random.Generator) -> Floats:
        return rng.uniform(self.low, self.high, count)

    def log_density(self, b: Floats) -> Floats:
        return np.full(np.shape(b), -np.log(self.high - self.low))

    def between(self, low: Floats, high: Floats) -> tuple[Floats, Floats]:
        """See `Curved.between`."""
        return log((high - low) / (self.high - self.low)), np.full(low.shape, 0.5)


class Curved(ABC):
    """A density f that is not flat. Its methods take values of b within the support."""

    @property
    @abstractmethod
    def mean(self) -> float: ...

    @abstractmethod
    def log_density(self, b: Floats) -> Floats: ...

    @abstractmethod
    def log_tail(self, b: Floats) -> Floats:
        """ln of the probability beyond b, on the side away from the mean."""

    @abstractmethod
    def log_moment(self, b: Floats) -> Floats:
        """ln M(b), where M(b) = ∫ (t − mean) f(t) dt over t > b."""

    @abstractmethod
    def smooth_length(self, b: Floats) -> Floats:
        """A length around b over which four-point quadrature gives f to about eleven digits."""

    def between(self, low: Floats, high: Floats) -> tuple[Floats, Floats]:
        """ln P(low < b < high), and where the mean of those b lies: 0 at low, 1 at high."""
        log_mass = np.full(low.shape, -np.inf)
        centre = np.full(low.shape, 0.5)
        length = high - low
        # The difference of two nearly equal tails has no digits left, so short intervals,
        # where that would happen, are integrated directly.
        long = length > self.smooth_length((low + high) / 2)
        short = ~long & (length > 0)
        for chosen, method in ((short, self._by_quadrature), (long, self._by_tails)):
            if chosen.any():
                log_mass[chosen], centre[chosen] = method(low[chosen], high[chosen])
        return log_mass, centre

    def _by_quadrature(self, low: Floats, high: Floats) -> tuple[Floats, Floats]:
        log_density = self.log_density(low + _NODES[:, None] * (high - low))
        relative = np.exp(log_density - log_density[0])
        average = _WEIGHTS @ relative
        centre = (_WEIGHTS * _NODES) @ relative / average
        return log_density[0] + log(average * (high - low)), centre

    def _by_tails(self, low: Floats, high: Floats) -> tuple[Floats, Floats]:
        ends = np.stack([low, high])
        tails = self.log_tail(ends)
        # Around the mean P is what both tails leave. To one side of it, it is their difference.
        log_mass = np.where(
            (low <= self.mean) & (self.mean < high),
            log(1 - np.exp(tails).sum(axis=0)),
            log_difference(tails.max(axis=0), tails.min(axis=0)),
        )
        # The mean within the interval is mean + [M(low) − M(high)] / P.
        moments = np.exp(self.log_moment(ends) - np.where(log_mass > -np.inf, log_mass, 0))
        centre = (self.mean - low + moments[0] - moments[1]) / (high - low)
        # Rounding must not push it onto an end, where a triangle has no width.
        return log_mass, np.clip(centre, 1e-15, 1 - 1e-15)


@dataclass(frozen=True)
class Normal(Curved):
    location: float
    deviation: float

    @property
    def mean(self) -> float:
        return self.location

    @property
    def support(self) -> tuple[float, float]:
        """Finite ends, 40 deviations beyond every line that meets the unit square."""
        reach = abs(self.mean) + 101 + 40 * self.deviation
        return -reach, reach

    @property
    def bulk(self) -> tuple[float, float]:
        """A range that holds practically all of the prior."""
        return self.mean - 4 * self.deviation, self.mean + 4 * self.deviation

    @property
    def turning_point(self) -> float:
        return self.mean

    def draw(self, count: int, rng: np.random.Generator) -> Floats:
        return rng.normal(self.mean, self.deviation, count)

    def log_density(self, b: Floats) -> Floats:
        z = (b - self.mean) / self.deviation
        return -0.5 * z**2 - np.log(self.deviation * np.sqrt(2 * np.pi))

    def log_tail(self, b: Floats) -> Floats:
        return scipy.special.log_ndtr(-np.abs(b - self.mean) / self.deviation)

    def log_moment(self, b: Floats) -> Floats:
        return self.log_density(b) + 2 * np.log(self.deviation)

    def smooth_length(self, b: Floats) -> Floats:
        z = (b - self.mean) / self.deviation
        return 0.5 * self.deviation / (np.abs(z) + 2)


@dataclass(frozen=True)
class Beta(Curved):
    """The density b^(p−1) (1−b)^(q−1) / B(p, q) on (0, 1)."""

    p: float
    q: float

    @property
    def mean(self) -> float:
        return self.p / (self.p + self.q)

    @property
    def support(self) -> tuple[float, float]:
        return 0.0, 1.0

    @property
    def bulk(self) -> tuple[float, float]:
        return self.support

    @property
    def turning_point(self) -> float:
        """Where the density peaks or dips. If it does neither, any point will do."""
        turns = (self.p - 1) * (self.q - 1) > 0
        return (self.p - 1) / (self.p + self.q - 2) if turns else self.mean

    def draw(self, count: int, rng: np.random.Generator) -> Floats:
        return rng.beta(self.p, self.q, count)

    def log_density(self, b: Floats) -> Floats:
        # The density may diverge at an end, so stay just inside.
        b = np.clip(b, 1e-300, 1 - 1e-16)
        powers = (self.p - 1) * np.log(b) + (self.q - 1) * np.log(1 - b)
        return powers - scipy.special.betaln(self.p, self.q)

    def log_tail(self, b: Floats) -> Floats:
        # The upper tail of Beta(p, q) at b is the lower tail of Beta(q, p) at 1 − b.
        lower = b <= self.mean
        log_tail = np.empty(b.shape)
        log_tail[lower] = _log_beta_cdf(self.p, self.q, b[lower])
        log_tail[~lower] = _log_beta_cdf(self.q, self.p, 1 - b[~lower])
        return log_tail

    def log_moment(self, b: Floats) -> Floats:
        powers = self.p * log(b) + self.q * log(1 - b)
        return powers - scipy.special.betaln(self.p, self.q) - np.log(self.p + self.q)

    def smooth_length(self, b: Floats) -> Floats:
        # The three terms bound the slope of ln f, its curvature, and the pull of the two ends.
        slope = np.abs((self.p - 1) * (1 - b) - (self.q - 1) * b)
        curvature = abs(self.p - 1) * (1 - b) ** 2 + abs(self.q - 1) * b**2
        return 0.5 * b * (1 - b) / (slope + 2 * np.sqrt(curvature) + 2)


def _log_beta_cdf(p: float, q: float, b: Floats) -> Floats:
    log_cdf = log(scipy.special.betainc(p, q, b))
    # Close to underflow, use I(b) = b^p (1−b)^q ₂F₁(p+q, 1; p+1; b) / (p B(p, q)).
    deep = (log_cdf < -500) & (b > 0)
    if deep.any():
        b = b[deep]
        term = np.ones(b.shape)
        series = np.ones(b.shape)
        k = 0
        while term.max() > 1e-16:
            term *= b * ((p + q + k) / (p + 1 + k))
            series += term
            k += 1
        log_cdf[deep] = (
            p * np.log(b) + q * np.log1p(-b) + np.log(series / p) - scipy.special.betaln(p, q)
        )
    return log_cdf


Distribution = Uniform | Normal | Beta
