"""Three measures along an axis: a plot's position, the units of its ticks, and a share of it."""

from typing import Any

import numpy as np

from app.plotting.plot import Axis

_TINY = 1e-300  # stands for 0 and less under a logarithm


def share_at(axis: Axis, position: Any) -> Any:
    """How far along the axis this is drawn: 0 at its start, and 1 at its end."""
    low, high = axis.zoomed_from or (axis.low, axis.high)
    if axis.log:
        return (np.log(np.maximum(position, _TINY)) - np.log(low)) / np.log(high / low)
    return (position - low) / (high - low)


def position_at(axis: Axis, share: Any) -> Any:
    low, high = axis.zoomed_from or (axis.low, axis.high)
    return low * (high / low) ** share if axis.log else low + share * (high - low)


def position_of(axis: Axis, value: float) -> float:
    """Where the ticks would show this value."""
    if axis.log_units:
        value = float(np.log10(np.maximum(value, _TINY)))
    start, end = axis.units
    return (value - start) / (end - start)
