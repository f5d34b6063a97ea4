"""The best of all lines, of any slope and intercept and with either side positive."""

import numpy as np
from numpy.typing import NDArray

from numerics.arrays import Floats, Integers
from numerics.line.cut import Cut
from numerics.line.dual import DualLines, columns, dual_lines
from numerics.line.edges import crossing, sweep
from numerics.line.lines import unit
from numerics.line.prior import AnyLine
from numerics.steps import Steps, finish

_MOST_POINTS_SEARCHED_EXACTLY = 150


def fewest_errors(x: Floats, y: Floats, labels: Integers) -> Steps[int]:
    return (yield from _search(dual_lines(x, y, labels)))[0]


def draft_fewest_errors(cut: Cut) -> int:
    """For many points, the errors of the best line found by a search, which may miss the best."""
    fewest = int(_on_better_side(cut.cells.errors, cut.points).min())
    if fewest == 0:
        return 0
    if cut.points <= _MOST_POINTS_SEARCHED_EXACTLY:
        return finish(_search(cut.dual))[0]
    # Try lines at evenly spaced angles, and then look more closely around the best of them.
    angle = 0.0
    reach = np.pi / 2
    for _ in range(2):
        angles = angle + reach * (np.arange(24) - 11.5) / 12
        best = _errors_of_gaps(cut.dual, np.tan(angles))[1].min(axis=1)
        fewest = min(fewest, int(best.min()))
        angle = angles[best.argmin()]
        reach = reach / 8
    return fewest


def best_line(x: Floats, y: Floats, labels: Integers) -> Steps[Floats]:
    """The weights of a line with the fewest errors, midway between the points on its two sides."""
    dual = dual_lines(x, y, labels)
    _, angle = yield from _search(dual)
    (bounds,), (errors,) = _errors_of_gaps(dual, np.tan([angle]))
    gap = errors.argmin()
    above = y - np.tan(angle) * x > (bounds[gap] + bounds[gap + 1]) / 2
    side = 1 if np.sum(above != (labels > 0)) == errors[gap] else -1
    if above.all() or not above.any():  # a level line, just outside the square
        return side * unit(np.array([0, 1, 1.2 if above.all() else -1.2]))
    return side * _widest(np.column_stack([2 * x - 1, 2 * y - 1]), above, angle)


def _on_better_side(errors: Integers, points: int) -> Integers:
    return np.minimum(errors, points - errors)


def _errors_of_gaps(dual: DualLines, slopes: Floats) -> tuple[Floats, Integers]:
    bounds, errors = columns(dual, slopes, AnyLine.support)
    real = np.diff(bounds) > 0
    return bounds, np.where(real, _on_better_side(errors, dual.points), dual.points)


def _search(dual: DualLines) -> Steps[tuple[int, float]]:
    """The fewest errors, and the angle of a line that makes them."""
    # Every cell but the lowest lies just above some edge, and that one mirrors the highest.
    points = dual.points
    best = None
    fewest = min(dual.errors_below, points - dual.errors_below)
    for edges in sweep(dual, AnyLine.slope):
        errors = np.minimum(edges.errors_above, points - edges.errors_above)
        if errors.min(initial=fewest) < fewest:
            fewest = int(errors.min())
            best = edges.take(errors.argmin(axis=0, keepdims=True))
        yield
    if best is None:
        return fewest, 0.0
    # The edge runs from one crossing to the next that is more than rounding away.
    slopes = crossing(dual, best.line[:, None], np.arange(len(dual.x)))[0]
    angles = np.arctan(slopes)
    start = np.arctan(slopes[best.crosser[0]])
    return fewest, float(start + angles[angles > start].min(initial=np.pi / 2)) / 2


def _widest(points: Floats, above: NDArray[np.bool_], angle: float) -> Floats:
    """Turn a line that parts two sets of points until the gap between them is widest."""
    for reach in np.pi / 2 / 6.0 ** np.arange(12):
        angles = angle + reach * np.linspace(-1, 1, 25)
        heights = points @ np.array([-np.sin(angles), np.cos(angles)])
        top = heights[above].min(axis=0)
        bottom = heights[~above].max(axis=0)
        widest = np.argmax(top - bottom)
        angle = angles[widest]
        middle = (top + bottom)[widest] / 2
    return unit(np.array([-np.sin(angle), np.cos(angle), -middle]))
