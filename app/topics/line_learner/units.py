"""Lines in the units of the user's table."""

from typing import NamedTuple

import numpy as np

from app.model.points import Points, Scale
from app.running.experiment import Columns
from app.words import shortened
from numerics.arrays import Floats
from numerics.line.lines import inputs_of


def line_columns(points: Points, weights: Floats) -> Columns:
    """Each w as a line that is positive where weight_x·x + weight_y·y > threshold.

    On a logarithmic axis, x or y stands for log₁₀ of the table's value.
    """
    w1, w2, w3 = np.reshape(weights, (-1, 3)).T
    x, y = points.x_scale, points.y_scale
    weight_x = 2 * w1 / (x.high - x.low)
    weight_y = 2 * w2 / (y.high - y.low)
    threshold = w1 + w2 - w3 + weight_x * x.low + weight_y * y.low
    length = np.hypot(weight_x, weight_y)
    values = np.array([weight_x, weight_y, threshold]) / np.where(length > 0, length, 1) + 0.0
    return dict(zip(("weight_x", "weight_y", "threshold"), values, strict=True))


class _Term(NamedTuple):
    """One axis's part in a line's inequality."""

    weight: float
    name: str
    values: Floats  # at the points


def _term(weight: float, scale: Scale, positions: Floats) -> _Term:
    name = shortened(scale.name, 20)
    return _Term(weight, f"log₁₀({name})" if scale.log else name, scale.to_linear(positions))


def _right_side(slope: float, name: str, offset: float, digits: int) -> str:
    """Such as "1·cm − 95"."""

    def written(value: float) -> str:
        return f"{value:.{max(digits, 6)}g}".replace("-", "−")

    if not slope:
        return written(offset)
    sign = "−" if offset < 0 else "+"
    return f"{written(slope)}·{name} {sign} {written(abs(offset))}"


def in_words(points: Points, weights: Floats) -> str:
    """Such as "heavy where kg > 1·cm − 95", with the digits that it takes to class every point."""
    if np.hypot(*weights[:2]) <= 1e-9 * abs(weights[2]):
        return f"all {shortened(points.class_name(1 if weights[2] > 0 else -1), 20)}"
    weight_x, weight_y, threshold = (column[0] for column in line_columns(points, weights).values())
    x = _term(weight_x, points.x_scale, points.x)
    y = _term(weight_y, points.y_scale, points.y)
    # Solve for y, unless the line is nearly upright.
    left, right = (y, x) if abs(weights[1]) >= 0.2 * abs(weights[0]) else (x, y)
    slants = min(np.abs(weights[:2])) > 1e-7 * max(np.abs(weights[:2]))
    exact_slope = -right.weight / left.weight * slants
    exact_offset = threshold / left.weight
    positive = inputs_of(points.x, points.y) @ weights > 0
    for digits in range(3, 18):
        slope = float(f"{exact_slope:.{digits}g}")
        offset = float(f"{exact_offset:.{digits}g}")
        positive_as_written = left.weight * (left.values - slope * right.values - offset) > 0
        if np.array_equal(positive_as_written, positive):
            break
    relation = ">" if left.weight > 0 else "<"
    right_side = _right_side(slope, right.name, offset, digits)
    return f"{shortened(points.positive, 20)} where {left.name} {relation} {right_side}"
