"""Curved borders and networks take fewer points than a Lab can hold, and offer a sample."""

import numpy as np

from app.limits import MAX_CURVED_POINTS
from app.model.lab import Lab, Shared
from app.model.layouts import Data
from app.model.points import Points
from app.model.refusal import Refusal
from app.model.streams import stream


class PointLimit(Refusal):
    """There are too many points. Its changes keep a sample of them."""


def has_too_many_points(lab: Lab) -> bool:
    return len(lab.points) > MAX_CURVED_POINTS


def sample_of(points: Points, seed: int) -> Points:
    """As many as the limit allows, at random and in their order. A rare class is not lost."""
    order = stream(seed, "sample").permutation(len(points))
    labels = points.labelled(0, order)[2]
    first_of_each_class = np.unique(labels, return_index=True)[1]
    order = np.concatenate([order[first_of_each_class], np.delete(order, first_of_each_class)])
    return points.without(order[MAX_CURVED_POINTS:].tolist())


def too_many_points(lab: Lab) -> PointLimit | None:
    """The refusal of a Lab with too many points, which offers a sample of them."""
    if not has_too_many_points(lab):
        return None
    points = lab.points
    room = MAX_CURVED_POINTS - len(points.by_hand)
    if points.generated and room >= 0:
        fewer = Data.count.to(room)
    else:
        fewer = Shared.points.to(sample_of(points, lab.seed))
    message = f"This takes up to {MAX_CURVED_POINTS:,} points, and there are {len(points):,}."
    return PointLimit(message, f"Use a random {MAX_CURVED_POINTS:,}", fewer)


def check_point_count(lab: Lab) -> None:
    if refusal := too_many_points(lab):
        raise refusal
