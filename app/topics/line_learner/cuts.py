"""On a map of all lines, a data point is a cut: lines on one side of it get the point right."""

from collections.abc import Callable

import numpy as np

from app.model.lab import Lab
from app.plotting.marks import Mark, segments
from app.plotting.points import CLASSES, cut_curve
from app.topics.line_learner.posterior import seen_and_unseen
from app.topics.line_learner.prior import PriorComponents
from numerics.arrays import Floats

MOST_CUTS = 120  # more would hide the shading


def cuts_in_plane(
    lab: Lab, x: Floats, y: Floats, *, height: float = np.inf
) -> tuple[Floats, Floats]:
    """The lines b = y − ax of these points. At a fixed slope, each is a tick of this height."""
    low, high = lab[PriorComponents.slope]
    if low == high:
        return segments(y - low * x, 0, y - low * x, height)
    return segments(low, y - low * x, high, y - high * x)


def cut_marks(
    lab: Lab, cuts_of: Callable[[Floats, Floats], tuple[Floats, Floats]], *, opacity: float
) -> list[Mark]:
    """The cuts of the points seen so far, in the colours of their classes."""
    seen, _ = seen_and_unseen(lab)
    if len(seen) > MOST_CUTS:
        return []
    x, y, labels = lab.points.labelled(lab.noise, seen)
    return [
        cut_curve(colour, *cuts_of(x[labels == label], y[labels == label]), opacity=opacity)
        for label, (colour, _) in CLASSES.items()
    ]
