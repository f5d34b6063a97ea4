"""Round numbers for axes."""

import math
from collections.abc import Callable
from itertools import pairwise

from app.plotting.plot import Axis

_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def round_up(value: float, steps: tuple[float, ...] = (1, 1.5, 2, 3, 5, 7, 10)) -> float:
    """The next of these steps, times a power of ten."""
    decade = 10.0 ** math.floor(math.log10(value))
    return next(step * decade for step in steps if step * decade >= value * (1 - 1e-9))


def steady_end(value: float) -> float:
    """An end for an axis that wastes little room, and yet mostly holds still as the data change."""
    return round_up(value, (1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8, 10))


def ticks(axis: Axis, most: int) -> list[tuple[float, str]]:
    """Positions and labels, for about `most` intervals or fewer."""
    if axis.log and axis.zoomed_from and axis.high < 10 * axis.low:
        return _linear_ticks(axis, max(most, 2))  # there may be no power of ten in sight
    kind = _log_ticks if axis.log else _log_unit_ticks if axis.log_units else _linear_ticks
    return kind(axis, max(most, 2))


def ticks_apart(
    axis: Axis, most: int, length: float, room_for: Callable[[str], float]
) -> list[tuple[float, str]]:
    """As `ticks`, but few enough that no labels touch on an axis of this length."""
    place = math.log if axis.log else float
    stretch = length / (place(axis.high) - place(axis.low))

    def fit(marks: list[tuple[float, str]]) -> bool:
        return all(
            (place(b) - place(a)) * stretch >= (room_for(left) + room_for(right)) / 2
            for (a, left), (b, right) in pairwise(marks)
        )

    marks = ticks(axis, most)
    while not fit(marks) and most > 2:
        most -= 1
        fewer = ticks(axis, most)
        if len(fewer) < 2:
            break
        marks = fewer
    thinned = (marks[::stride] for stride in range(1, len(marks) + 1))
    return next(filter(fit, thinned), [])


def _linear_ticks(axis: Axis, most: int) -> list[tuple[float, str]]:
    low, high = axis.in_units(axis.low), axis.in_units(axis.high)
    step = max(round_up((high - low) / most, (1, 2, 5, 10)), 1 if axis.whole else 0)
    counts = range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)
    digits = max(math.ceil(math.log10(max(-low, high) / step)) + 1, 12)
    zero, one = axis.units
    values = dict.fromkeys(n * step for n in counts)  # at the end of precision, some coincide
    return [((value - zero) / (one - zero), _label(value, digits)) for value in values]


def _label(value: float, digits: int = 12) -> str:
    return f"{value:.{digits}g}".replace("-", "−")


def _log_unit_ticks(axis: Axis, most: int) -> list[tuple[float, str]]:
    """Within one decade, evenly spaced values say more than powers of ten."""
    low, high = float(axis.in_units(axis.low)), float(axis.in_units(axis.high))
    values = Axis("", low, high, log=high >= 10 * low)
    while len(marks := ticks(values, most)) < 2:
        most += 1
    zero, one = axis.units
    return [((math.log10(value) - zero) / (one - zero), label) for value, label in marks]


def _log_ticks(axis: Axis, most: int) -> list[tuple[float, str]]:
    decades = math.log10(axis.high / axis.low)
    steps = (1, 2, 5) if 3 * decades <= most else (1,)
    stride = math.ceil(decades / most)
    found = []
    for power in range(math.floor(math.log10(axis.low)), math.ceil(math.log10(axis.high)) + 1):
        for step in steps:
            value = step * 10.0**power
            if power % stride == 0 and axis.low * 0.999 <= value <= axis.high * 1.001:
                raised = "10" + str(power).translate(_SUPERSCRIPTS)
                label = raised if step == 1 else f"{step}×{raised}"
                found.append((value, _label(value) if abs(power) < 4 else label))
    return found
