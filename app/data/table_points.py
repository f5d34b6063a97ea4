"""Points from tables: mapped onto the unit square, with their names and units."""

from dataclasses import replace
from itertools import compress

import numpy as np

from app import RESOURCES
from app.data.tables import Sample, extract, read_sheet
from app.data.tables.cells import quoted
from app.errors import LabError
from app.model.points import Point, Points, Scale, ranked
from numerics.arrays import Floats

MARGIN = 0.05

# Whether x is logarithmic, and whether y is.
Logs = tuple[bool, bool]
LINEAR: Logs = False, False


def iris(seed: int) -> Points:
    """The petal lengths and widths of the two species of iris that overlap."""
    sheet = read_sheet(RESOURCES / "data" / "iris.csv")
    columns = ["petal_length", "petal_width", "species"]
    return imported(extract(sheet, columns, ["virginica", "versicolor"]), seed)


def _fitted(name: str, values: Floats, log: bool) -> tuple[Scale, Floats]:
    """Map the values, which are logarithms if `log`, onto the square less its margins."""
    low, high = float(values.min()), float(values.max())
    if log and max(-low, high) > 100:
        raise LabError(
            f"The column {name} holds a number outside 1e−100 to 1e100, too far to draw."
        )
    if max(-low, high) > 1e100:
        raise LabError(f"The column {name} holds a number beyond ±1e100, too large to draw.")
    if high - low < (1e-12 if log else 1e-100):
        reach = 1 if log else max(abs(low), 1)
        return Scale(name, low - reach, low + reach, log), np.full_like(values, 0.5)
    share = (values - low) / (high - low)
    margin = (high - low) * MARGIN / (1 - 2 * MARGIN)
    return Scale(name, low - margin, high + margin, log), MARGIN + (1 - 2 * MARGIN) * share


def _placed(name: str, values: Floats, log: bool, in_square: bool) -> tuple[Scale, Floats]:
    if not log:
        return (Scale(name), values) if in_square else _fitted(name, values, log)
    if values.min() <= 0:
        raise LabError(
            f"The column {quoted(name)} holds {values.min():g}, "
            "but a logarithmic scale shows only numbers above 0."
        )
    return _fitted(name, np.log10(values), log)


def imported(sample: Sample, seed: int, logs: Logs = LINEAR) -> Points:
    """The sample as points. Values that all lie in the unit square are kept as they are."""
    in_square = all(np.all((values >= 0) & (values <= 1)) for values in (sample.x, sample.y))
    x_scale, x = _placed(sample.x_name, sample.x, logs[0], in_square)
    y_scale, y = _placed(sample.y_name, sample.y, logs[1], in_square)
    items = ranked(x, y, sample.labels, seed)
    names = sample.positive, sample.negative, sample.label_name
    return Points(items, False, x_scale, y_scale, *names)


def piled_up(sample: Sample) -> Logs:
    """The axes on which most points crowd at the low end, and a logarithm would spread them."""
    return _piles_up(sample.x), _piles_up(sample.y)


def _piles_up(values: Floats) -> bool:
    if len(values) < 5 or values.min() < 1e-100 or values.max() < 20 * values.min():
        return False
    quantiles = np.quantile(values, [0, 0.1, 0.7, 1], method="lower")
    plain, logged = ((q - q[0]) / (q[-1] - q[0]) for q in (quantiles, np.log10(quantiles)))
    return bool(plain[2] < 0.1 and logged[2] - logged[1] > max(2 * (plain[2] - plain[1]), 0.1))


def scale_remark(sample: Sample, logs: Logs) -> str:
    """A sentence on the axes that are logarithmic, or should be. It starts with a space."""
    axes = logs if any(logs) else piled_up(sample)
    names = " and ".join(map(quoted, compress((sample.x_name, sample.y_name), axes)))
    if any(logs):
        return f" The scale of {names} is logarithmic, so lines are in log₁₀ of the table's units."
    return f" Most points pile up at the low end of {names}." if names else ""


def pasted(points: Points, sample: Sample) -> Points:
    """Add rows given in the axes' units. If one falls outside the square, the axes widen."""
    rows = zip(sample.x.tolist(), sample.y.tolist(), sample.labels.tolist(), strict=True)
    to_x, to_y = points.x_scale.to_square, points.y_scale.to_square
    return _widened(points.added(*(Point(to_x(x), to_y(y), label) for x, y, label in rows)))


def retyped(points: Points, index: int, axis: int, value: float) -> Points:
    """Give a point a new x (axis 0) or y (axis 1), in the axis's units, which widens if need be."""
    place = list(points.items[index][:2])
    place[axis] = (points.x_scale, points.y_scale)[axis].to_square(value)
    return _widened(points.moved(index, *place))


def _widened_axis(scale: Scale, places: Floats) -> tuple[Scale, Floats]:
    if np.all((places >= 0) & (places <= 1)):
        return scale, places
    return _fitted(scale.name, scale.to_linear(places), scale.log)


def _widened(points: Points) -> Points:
    """The points, on axes that are wide enough to hold them all."""
    x_scale, x = _widened_axis(points.x_scale, points.x)
    y_scale, y = _widened_axis(points.y_scale, points.y)
    if (x_scale, y_scale) == (points.x_scale, points.y_scale):
        return points
    moved = zip(points.items, x.tolist(), y.tolist(), strict=True)
    items = tuple(point._replace(x=across, y=up) for point, across, up in moved)
    return replace(points, items=items, generated=False, x_scale=x_scale, y_scale=y_scale)
