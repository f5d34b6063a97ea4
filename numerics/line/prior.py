"""The prior over lines y = ax + b: a uniform or fixed slope a, and an independent intercept b."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from numerics.arrays import Floats
from numerics.line.distributions import Beta, Distribution, Normal, Uniform

# Within a shorter range, rounding would blur the cells. Such a range of slopes counts as one slope,
# and such a range of intercepts is widened.
_NARROWEST = 1e-8


class Lines(NamedTuple):
    slope: Floats
    intercept: Floats


@dataclass(frozen=True)
class Prior:
    slope: tuple[float, float]  # equal ends fix the slope
    family: str  # "uniform", "normal" or "beta"
    parameters: tuple[float, float]  # low and high; mean and deviation; or the two exponents

    @property
    def fixed_slope(self) -> bool:
        low, high = self.slope
        return high - low <= _NARROWEST * max(1.0, abs(low))

    @property
    def intercept(self) -> Distribution:
        first, second = map(float, self.parameters)
        if self.family == "uniform":
            return Uniform(first, max(second, first + _NARROWEST))
        return Normal(first, second) if self.family == "normal" else Beta(first, second)

    def draw(self, count: int, rng: np.random.Generator) -> Lines:
        return Lines(rng.uniform(*self.slope, count), self.intercept.draw(count, rng))
