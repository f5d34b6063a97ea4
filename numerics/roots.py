"""Invert a smooth rising function at many values at once."""

from collections.abc import Callable

import numpy as np

from numerics.arrays import Floats

_TOLERANCE = 1e-10
_MOST_STEPS = 30
_NEIGHBOURS = 8  # the entries of the table that a start is interpolated from


class NoConvergence(ArithmeticError):
    """No x was found at which the function takes the value asked for."""


def invert(
    function: Callable[[Floats], Floats], targets: Floats, grid: Floats, table: Floats | None = None
) -> Floats:
    """Solve function(x) = target. A table over `grid` gives the start, and secants finish it.

    A caller that already has function(grid) passes it as `table`.
    """
    x, slope = read_backwards(function(grid) if table is None else table, grid, targets)
    pending = np.arange(len(x))
    miss = function(x) - targets
    for _ in range(_MOST_STEPS):
        if not np.all(np.isfinite(miss) & (slope != 0)):
            break
        step = miss / slope
        x[pending] -= step
        moving = np.abs(step) > _TOLERANCE
        if not moving.any():
            return x
        pending = pending[moving]
        miss_before = miss[moving]
        miss = function(x[pending]) - targets[pending]
        slope = (miss_before - miss) / step[moving]
    raise NoConvergence(f"no solution found for {len(pending)} of {len(targets)} values")


def read_backwards(table: Floats, grid: Floats, targets: Floats) -> tuple[Floats, Floats]:
    """x at each target, from the polynomial through the nearest entries, and the slope there."""
    if not np.all(table[1:] > table[:-1]):
        raise NoConvergence("the function does not rise over its grid")
    inside = np.clip(targets, table[0], table[-1])
    above = 1 + np.searchsorted(table[1:-1], inside)
    slope = (table[above] - table[above - 1]) / (grid[above] - grid[above - 1])

    # Neville's scheme: each round blends neighbouring polynomials into ones of the next degree.
    count = min(_NEIGHBOURS, len(grid))
    near = np.clip(above - count // 2, 0, len(grid) - count) + np.arange(count)[:, None]
    x = grid[near]
    miss = table[near] - inside
    for degree in range(1, count):
        low, high = miss[:-degree], miss[degree:]
        x = (high * x[:-1] - low * x[1:]) / (high - low)
    # Beyond the table, go on in a straight line.
    return np.clip(x[0], grid[above - 1], grid[above]) + (targets - inside) / slope, slope
