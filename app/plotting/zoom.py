"""The part of a Plot that the user has zoomed in on. The window and the exporter both draw it."""

from dataclasses import replace

from app.plotting.marks import Mark, Note
from app.plotting.plot import Axis, Plot

Range = tuple[float, float]  # low and high, as data


def zoomed(plot: Plot, x: Range, y: Range) -> Plot:
    """The plot within these ranges. Notes on places outside them are left out."""

    def stays(mark: Mark) -> bool:
        if not isinstance(mark, Note):
            return True
        return bool(x[0] <= mark.x[0] <= x[1] and y[0] <= mark.y[0] <= y[1])

    marks = tuple(filter(stays, plot.marks))
    return replace(plot, x=_narrowed(plot.x, x), y=_narrowed(plot.y, y), marks=marks)


def zoomed_like(plot: Plot, model: Plot) -> Plot:
    """The plot within the ranges of `model`, if that is zoomed."""
    if not model.is_zoomed:
        return plot
    return zoomed(plot, (model.x.low, model.x.high), (model.y.low, model.y.high))


def _narrowed(axis: Axis, to: Range) -> Axis:
    return replace(axis, low=to[0], high=to[1], zoomed_from=(axis.low, axis.high))
