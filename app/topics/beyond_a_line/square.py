"""The square of points, with a learner's answer shaded under them and its border drawn."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import TypeVar

import numpy as np

from app.data.point_limit import has_too_many_points, too_many_points
from app.model.lab import Lab
from app.plotting.marks import Curve, Mark, Shade, floats, segments
from app.plotting.plot import Offer, Plot
from app.plotting.points import named_point_columns, point_columns, square_axes
from app.plotting.shapes import beside
from app.running.experiment import Request, Result
from app.scenes.learners import Learner
from numerics.arrays import Floats, Integers
from numerics.contours import zero_contour

R = TypeVar("R", bound=Result)

EDITING_HINT = "Click to add a point, or drag one."
U_AND_V = "u runs across and v up, from −1 to 1, with 0 at the centre"


def grid_size(lab: Lab) -> int:
    """The places along a side at which to ask for an answer. This reads `Shared.draft`."""
    return 33 if lab.draft else 97


def u_and_v_axes() -> list[Mark]:
    """Two axes that cross at the centre of the square, with the values at their ends."""
    lines = segments(floats(0, 0.5), floats(0.5, 0), floats(1, 0.5), floats(0.5, 1))
    up = np.pi / 2
    return [
        Curve("axes", "grey", *lines, weight=0.5, guide=True),
        beside("axes", "grey", floats(0.07, 0.5), up, "u = −1", gap=0.01),
        beside("axes", "grey", floats(0.94, 0.5), -up, "u = 1", gap=0.01),
        beside("axes", "grey", floats(0.5, 0.03), 0, "v = −1", gap=0.01),
        beside("axes", "grey", floats(0.5, 0.97), 0, "v = 1", gap=0.01),
    ]


def answer_shade(positive: Floats, *, name: str = "answer") -> Shade:
    """Tint each place like its class. `positive` runs from 0 to 1, on a grid from edge to edge."""
    half_cell = 0.5 / (len(positive) - 1)
    edges = floats(-half_cell, 1 + half_cell)
    return Shade(name, "positive", edges, edges, positive, opacity=0.3, colour_map="vote")


def border_curve(learner: Learner, field: Floats, *, weight: float = 1.3) -> Curve:
    """A learner's border: where its field, on a grid from edge to edge, changes sign."""
    x, y = zero_contour(field)
    return Curve(
        learner.key, learner.colour, x, y, dash=learner.dash, weight=weight, label=learner.label
    )


def missing_class(lab: Lab, learnt_from: Integers) -> str:
    """A caption for points that no border can part, or nothing if both classes are among them."""
    _, _, labels = lab.points.labelled(lab.noise, learnt_from)
    if not len(labels):
        return "There are no points to learn from yet. A border needs points of two classes."
    if labels.min() == labels.max():
        return "The points to learn from are all of one class. A border needs a second class."
    return ""


def within_limit(ask: Callable[[Lab], Request[R] | None]) -> Callable[[Lab], Request[R] | None]:
    """For a view's `Needs`: ask for nothing while there are too many points."""
    return lambda lab: None if has_too_many_points(lab) else ask(lab)


def square_plot(lab: Lab, marks: Iterable[Mark], *, title: str = "The points") -> Plot:
    """The marks in the square. Where there are too many points, it offers a sample."""
    plot = Plot(
        title,
        *square_axes(lab),
        tuple(marks),
        columns=point_columns(lab),
        named_columns=named_point_columns(lab),
        square=True,
        hint=EDITING_HINT,
    )
    if refusal := too_many_points(lab):
        return replace(plot, notice=str(refusal), offer=Offer(refusal.offer, refusal.changes))
    return plot
