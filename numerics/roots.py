"""Invert a smooth rising function at many values at once."""

from collections.abc import Callable

import numpy as np

from numerics.arrays import Floats


def invert(function: Callable[[Floats], Floats], targets: Floats, grid: Floats) -> Floats:
    """Solve function(x) = target. A table over `grid` gives the start, and secants finish it."""
    x = np.interp(targets, function(grid), grid)
    x_before = x - 1e-3
    miss_before = function(x_before) - targets
    for _ in range(30):
        miss = function(x) - targets
        rise = miss - miss_before
        moving = (np.abs(x - x_before) > 1e-10) & (rise != 0)
        step = np.divide(miss * (x - x_before), rise, out=np.zeros_like(x), where=moving)
        x_before, miss_before, x = x, miss, x - step
        if np.all(np.abs(step) < 1e-10):
            break
    return x
