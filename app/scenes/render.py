"""From a view and a Lab to a Plot, in two steps: ask for results, and then build."""

import math
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from app.model.kinds import Grid
from app.model.lab import Lab
from app.model.settings import Field, Setting
from app.plotting.marks import Curve, Dots, Mark
from app.plotting.plot import Plot, error_bars
from app.plotting.ticks import round_up
from app.running.experiment import Computed, Request
from app.scenes.figures import figure_note
from app.scenes.hold import held_labs_for, with_held_curves
from app.scenes.registry import VIEWS
from app.scenes.view import View, hidden_in
from app.words import counted

# Names a result by the number of its Lab (0 for the live one, and then the held) and by its need.
Key = tuple[int, str]


class PlotInputs:
    """All that a view's Plot is made from, but for the results."""

    def __init__(self, view: View, lab: Lab) -> None:
        self.view = view
        self.lab = _with_sorted_grids(lab)
        self.held_labs = [_with_sorted_grids(each) for each in held_labs_for(view, lab)]
        self.hidden = hidden_in(view.name, lab)
        self.note = figure_note(view, lab)
        self.requests: dict[Key, Request[Any]] = {
            (number, name): request
            for number, each in enumerate((self.lab, *self.held_labs))
            for name, request in view.requests(each).items()
        }

    def build(self, results: Mapping[Key, Any], read: set[Field[Any]]) -> Plot | None:
        """None while a result is missing that the view cannot do without.

        Every field of the live Lab that the Plot depends on is added to `read`.
        """
        lab = self.lab.watched(read)
        if (plot := self._draw(0, lab, results)) is None:
            return None
        plot = replace(
            plot,
            marks=tuple(map(_lone_point_as_dot, plot.marks)),
            hidden=self.hidden,
            cursor=None if "cursor" in self.hidden else plot.cursor,
            caption=self.note + plot.caption,
        )
        if self.held_labs:
            drawn = [
                (each, self._draw(n, each, results)) for n, each in enumerate(self.held_labs, 1)
            ]
            plot = with_held_curves(plot, self.view, lab, drawn)
        return _with_log_notice(_grown(plot))

    def _draw(self, number: int, lab: Lab, results: Mapping[Key, Any]) -> Plot | None:
        own = {name: results.get((n, name)) for n, name in self.requests if n == number}
        given = self.view.needs.if_ready(own)
        return self.view.draw(lab, given) if given else None


def render(name: str, lab: Lab, computed: Computed | None = None) -> Plot:
    """Compute all that a view needs, and draw it."""
    inputs = PlotInputs(VIEWS[name], lab)
    computed = computed or Computed()
    plot = inputs.build({key: computed.get(each) for key, each in inputs.requests.items()}, set())
    assert plot
    return plot


def _with_sorted_grids(lab: Lab) -> Lab:
    grids = [f for f in lab.changed if isinstance(f, Setting) and isinstance(f.kind, Grid)]
    return lab.put(*(grid.to(tuple(sorted(lab[grid]))) for grid in grids)) if grids else lab


def _lone_point_as_dot(mark: Mark) -> Mark:
    """A curve of one point would draw nothing."""
    if isinstance(mark, Curve) and len(mark.x) == 1:
        return Dots(mark.name, mark.colour, mark.x, mark.y, label=mark.label, size=1.4)
    return mark


def _with_log_notice(plot: Plot) -> Plot:
    """Say what a logarithmic axis leaves out. A curve that only runs over the edge is not named."""
    if not (plot.x.log or plot.y.log):
        return plot
    points = 0
    lost = False
    cut = False
    for mark in plot.visible:
        if mark.guide or not isinstance(mark, Dots | Curve):
            continue
        real = np.isfinite(mark.x) & np.isfinite(mark.y)
        x, y = mark.x[real], mark.y[real]
        hidden = plot.x.hides(x) | plot.y.hides(y)
        if isinstance(mark, Dots):
            points += int(hidden.sum())
        elif hidden.any():
            lost |= bool(hidden.all())
            cut |= plot.y.log and bool(np.any((y <= 0) & ~plot.x.hides(x)))
    missing = [counted(points, "point")] if points else []
    if lost or cut:
        missing.append("a whole curve" if lost else "the part of a curve that is at 0")
    if not missing:
        return plot
    notice = (
        f"A logarithmic axis does not reach down to 0, so this plot leaves out "
        f"{' and '.join(missing)}."
    )
    return replace(plot, notice=f"{plot.notice} {notice}".strip())


def _grown(plot: Plot) -> Plot:
    """Widen a y axis that `grows`, in round steps, until it holds every mark."""
    axis = plot.y
    if not axis.grows:
        return plot
    marks = [*plot.visible, *error_bars(plot.visible, plot.x)]
    values = np.concatenate([[axis.low], *(mark.y for mark in marks)])
    values = values[np.isfinite(values)]
    low = min(axis.low, max(math.floor(10 * values.min() + 0.05) / 10, 0))
    high = axis.high if values.max() <= axis.high else round_up(values.max())
    return replace(plot, y=replace(axis, low=low, high=high))
