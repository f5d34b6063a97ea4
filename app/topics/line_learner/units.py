"""Lines in the units of the user's table."""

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
    (w1, w2, w3), x, y = np.reshape(weights, (-1, 3)).T, points.x_scale, points.y_scale
    across, up = 2 * w1 / (x.high - x.low), 2 * w2 / (y.high - y.low)
    threshold, length = w1 + w2 - w3 + across * x.low + up * y.low, np.hypot(across, up)
    values = np.array([across, up, threshold]) / np.where(length > 0, length, 1) + 0.0
    return dict(zip(("weight_x", "weight_y", "threshold"), values, strict=True))


def _term(scale: Scale) -> str:
    name = shortened(scale.name, 20)
    return f"log₁₀({name})" if scale.log else name


def in_words(points: Points, weights: Floats) -> str:
    """Such as "heavy where kg > 1·cm − 95", with the digits that it takes to class every point."""
    if np.hypot(*weights[:2]) <= 1e-9 * abs(weights[2]):
        return f"all {shortened(points.class_name(1 if weights[2] > 0 else -1), 20)}"
    across, up, threshold = (value[0] for value in line_columns(points, weights).values())
    x = across, _term(points.x_scale), points.x_scale.to_linear(points.x)
    y = up, _term(points.y_scale), points.y_scale.to_linear(points.y)
    # Solve for y, unless the line is nearly upright.
    solved_for, given = (y, x) if abs(weights[1]) >= 0.2 * abs(weights[0]) else (x, y)
    own, name, values = solved_for
    other, other_name, others = given
    slants = min(np.abs(weights[:2])) > 1e-7 * max(np.abs(weights[:2]))
    exact = -other / own * slants, threshold / own
    positive = inputs_of(points.x, points.y) @ weights > 0
    for digits in range(3, 18):
        slope, offset = (float(f"{value:.{digits}g}") for value in exact)
        if np.array_equal(own * (values - slope * others - offset) > 0, positive):
            break

    def written(value: float) -> str:
        return f"{value:.{max(digits, 6)}g}".replace("-", "−")

    side = written(offset)
    if slope:
        side = f"{written(slope)}·{other_name} {'−' if offset < 0 else '+'} {written(abs(offset))}"
    return f"{shortened(points.positive, 20)} where {name} {'>' if own > 0 else '<'} {side}"
