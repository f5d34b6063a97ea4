"""A Plot in words, for someone who cannot see it."""

from collections.abc import Iterable

import numpy as np

from app.plotting.marks import Curve, Dots, Mark, Note
from app.plotting.plot import Axis, Plot
from app.words import counted, shortened, with_minus

_MOST_NOTES = 12
_LEAST_PEAK = 0.05  # that is worth a mention, as a share of the graph's height


def describe(plot: Plot, *, with_results: bool = True) -> str:
    """All but the title, a sentence to a line. Results are the notice, values and caption."""
    lines = [plot.subtitle]
    if with_results:
        lines += [plot.notice, *_values(plot), plot.caption]
    if not plot.bare:
        lines += [_describe_axis("Across", plot.x), _describe_axis("Up", plot.y)]
    lines += [_describe_mark(mark, plot) for mark in plot.legend if mark.name not in plot.hidden]
    notes = dict.fromkeys(mark.text for mark in plot.visible if isinstance(mark, Note))
    if notes:
        lines.append("Written on it: " + "; ".join(map(shortened, list(notes)[:_MOST_NOTES])))
    return "\n".join(_sentences(lines))


def describe_result(plot: Plot) -> str:
    """What is worth announcing when it changes: any notice, and the values or else the caption."""
    return " ".join(_sentences([plot.notice, *(_values(plot) or [plot.caption])]))


def _sentences(lines: Iterable[str]) -> list[str]:
    return [line if line[-1] in ".?!" else f"{line}." for line in lines if line]


def _values(plot: Plot) -> list[str]:
    return [f"{value.label}: {value.text}" for value in plot.values]


def _number(position: float, axis: Axis) -> str:
    return with_minus(f"{float(f'{axis.in_units(position):.3g}'):zg}")


def _describe_axis(direction: str, axis: Axis) -> str:
    extent = f"from {_number(axis.low, axis)} to {_number(axis.high, axis)}"
    parts = [shortened(axis.label), extent, "on a log scale" if axis.log else ""]
    return f"{direction}: {', '.join(filter(None, parts))}"


def _describe_mark(entry: Mark, plot: Plot) -> str:
    """An entry of the legend, with the course of its curve and the number of its points."""
    label = shortened(entry.label)
    marks = [mark for mark in plot.marks if mark.name == entry.name]
    is_graph = not (plot.square or plot.bare)
    parts = [_course(entry, plot)] if is_graph and isinstance(entry, Curve | Dots) else []
    dots = [mark for mark in marks if isinstance(mark, Dots)]
    if count := sum(int(np.isfinite(mark.x + mark.y).sum()) for mark in dots):
        parts.append(counted(count, "point"))
    details = ", ".join(filter(None, parts))
    return f"{label}: {details}" if details else label


def _course(mark: Curve | Dots, plot: Plot) -> str:
    """Where a graph starts and ends, and its peak if that lies between."""
    inside = (plot.x.low <= mark.x) & (mark.x <= plot.x.high) & np.isfinite(mark.y)
    x = mark.x[inside]
    y = mark.y[inside]
    if not len(x) or np.any(np.diff(x) < 0):
        return ""

    def point(index: int) -> str:
        return f"{_number(y[index], plot.y)} at {_number(x[index], plot.x)}"

    if len(x) == 1:
        return point(0)
    rises = y - np.minimum.accumulate(y)
    peak = int(rises.argmax())
    stands_out = min(rises[peak], y[peak] - y[-1]) > _LEAST_PEAK * (y.max() - y.min())
    by_way_of = f", up to {point(peak)}," if stands_out else ""
    return f"from {point(0)}{by_way_of} to {point(-1)}"
