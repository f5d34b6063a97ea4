"""Quantiles of a small sample."""

import numpy as np
from numpy.typing import ArrayLike

from numerics.arrays import Floats


def quantiles(values: Floats, shares: ArrayLike) -> Floats:
    """As `np.quantile`, whose own overhead would take a part of every frame of a drag."""
    places = np.multiply(shares, len(values) - 1)
    return np.interp(places, np.arange(len(values)), np.sort(values))
