"""On a map of all lines, a data point is a cut: lines on one side of it get the point right."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from app.model.lab import Lab
from app.plotting.marks import Curve, Dash, Mark, segments
from app.plotting.points import CLASSES
from app.topics.line_learner.posterior import seen_and_unseen
from app.topics.line_learner.prior import PriorComponents
from app.topics.line_learner.settings import LineLearner
from numerics.arrays import Floats
from numerics.line.bounds import bounding
from numerics.line.lines import Lines, inputs_of
from numerics.line.vote import count_mistakes

MOST_CUTS = 120  # more would hide the shading
_DRAWS_COMPARED = 64
_DASHES: dict[int, Dash] = {1: "solid", -1: "dashed"}  # by the label of the point


def cuts_in_plane(
    lab: Lab, x: Floats, y: Floats, *, height: float = np.inf
) -> tuple[Floats, Floats]:
    """The lines b = y − ax of these points. At a fixed slope, each is a tick of this height."""
    low, high = lab[PriorComponents.slope]
    if low == high:
        return segments(y - low * x, 0, y - low * x, height)
    return segments(low, y - low * x, high, y - high * x)


def bounding_cuts(lab: Lab, draws: Lines) -> NDArray[np.bool_]:
    """For each point seen: whether its cut bounds the most probable lines."""
    seen, _ = seen_and_unseen(lab)
    if len(seen) > MOST_CUTS or not lab[LineLearner.beta]:
        return np.zeros(len(seen), dtype=bool)
    x, y, labels = lab.points.labelled(lab.noise, seen)
    few = draws.take(slice(_DRAWS_COMPARED))
    best = few.weights[count_mistakes(few, x, y, labels).argmin()]
    return bounding(inputs_of(x, y), best)


def cut_marks(
    lab: Lab, cuts_of: Callable[[Floats, Floats], tuple[Floats, Floats]], bounds: NDArray[np.bool_]
) -> list[Mark]:
    """The cuts of the points seen so far. The bounds show their classes, and the rest are faint."""
    seen, _ = seen_and_unseen(lab)
    if len(seen) > MOST_CUTS:
        return []
    x, y, labels = lab.points.labelled(lab.noise, seen)
    faint = cuts_of(x[~bounds], y[~bounds])
    marks: list[Mark] = [Curve("cuts", "grey", *faint, weight=0.3, opacity=0.2, guide=True)]
    for label, (colour, _) in CLASSES.items():
        own = bounds & (labels == label)
        cuts = cuts_of(x[own], y[own])
        dash = _DASHES[label]
        marks.append(
            Curve("cuts", colour, *cuts, dash=dash, weight=0.5, label="Cut by a point", guide=True)
        )
    return marks
