"""Rounding that gives the very floats that typing the digits would."""

import numpy as np

from numerics.arrays import Floats

# These are all the powers of ten that a float holds exactly.
_POWERS = np.array([float(10**exponent) for exponent in range(23)])


def to_decimals(values: Floats, decimals: Floats | int) -> Floats:
    """Each value with its own number of decimals, which may be negative, and at most 15 digits."""
    places = np.broadcast_to(decimals, values.shape).astype(int)
    power = _POWERS[np.minimum(np.abs(places), len(_POWERS) - 1)]
    rounded = np.where(places > 0, np.rint(values * power) / power, np.rint(values / power) * power)
    for i in np.flatnonzero(np.abs(places) >= len(_POWERS)):
        rounded[i] = round(float(values[i]), int(places[i]))  # exact at any size, but slow
    return rounded + 0.0  # without −0
