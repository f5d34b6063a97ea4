"""What every picture of the data square is made of."""

import numpy as np
from numpy.typing import NDArray

from app.model.lab import Lab
from app.model.points import Scale
from app.plotting.marks import Colour, Dots, Mark, Region, Shape, floats, segments
from app.plotting.plot import Axis
from app.plotting.stacked_points import stack_marks
from app.running.experiment import Columns
from app.words import shortened
from numerics.arrays import Floats, Integers

# The look of each class, by its label. The name of its colour is also the name of its marks.
CLASSES: dict[int, tuple[Colour, Shape]] = {1: ("positive", "circle"), -1: ("negative", "triangle")}
OUTLINE = floats(0, 1, 1, 0, 0), floats(0, 0, 1, 1, 0)  # of the unit square


def square_axis(scale: Scale) -> Axis:
    label = f"{shortened(scale.name, 50)} (log scale)" if scale.log else scale.name
    return Axis(label, 0, 1, units=(scale.low, scale.high), log_units=scale.log)


def square_axes(lab: Lab) -> tuple[Axis, Axis]:
    return square_axis(lab.points.x_scale), square_axis(lab.points.y_scale)


def point_columns(lab: Lab) -> Columns:
    """The points on show, in their axes' units, with the labels ±1 that noise has left them."""
    x, y = lab.points.in_units
    return {"x": x, "y": y, "label": lab.points.labelled(lab.noise)[2]}


def named_point_columns(lab: Lab) -> Columns:
    """The same, with the names that the user's table has for its columns and classes."""
    points = lab.points
    x, y, labels = point_columns(lab).values()
    if points.has_class_names:
        labels = np.where(labels > 0, points.positive, points.negative)
    return dict(zip(points.column_names, (x, y, labels), strict=True))


def across(weights: Floats) -> tuple[Floats, Floats]:
    """Lines w·u = 0, from one side of the square to the opposite one."""
    w1, w2, w3 = np.reshape(weights, (-1, 3)).T
    # A shallow line runs from x = 0 to x = 1, and a steep one from y = 0 to y = 1.
    shallow = np.abs(w2) >= np.abs(w1)
    along = np.where(shallow, w1, w2)
    up = np.where(shallow, w2, w1)
    up = np.where(up == 0, np.nan, up)
    start = (1 + (along - w3) / up) / 2
    end = (1 - (along + w3) / up) / 2
    zero = 0 * end  # or NaN, where there is no line
    one = 1 + zero
    return segments(*np.where(shallow, [zero, start, one, end], [start, zero, end, one]))


def sides(name: str, weights: Floats) -> list[Mark]:
    """The two sides of one line, each tinted like its class."""
    if not weights.any():
        return []
    length = float(np.hypot(*weights[:2]))
    normal = weights[:2] / length if length else np.array([0.0, 1.0])
    offset = np.clip(-weights[2] / max(length, 1e-9), -2, 2)
    foot = 0.5 + offset * normal / 2
    along = 2 * np.array([normal[1], -normal[0]])
    marks: list[Mark] = []
    for label, (colour, _) in CLASSES.items():
        far = 4 * label * normal
        x, y = np.transpose([foot + along, foot - along, foot - along + far, foot + along + far])
        marks.append(Region(name, colour, x, y, opacity=0.1, guide=True))
    return marks


def dot_size(lab: Lab) -> float:
    if len(lab.points) <= 150:
        return 1.3
    return 0.9 if len(lab.points) <= 600 else 0.6


def _class_marks(
    lab: Lab, label: int, *, filled: NDArray[np.bool_], hollow: NDArray[np.bool_]
) -> list[Mark]:
    colour, shape = CLASSES[label]
    x, y = lab.points.x, lab.points.y
    size = dot_size(lab)
    name = lab.points.class_name(label)
    faint = Dots(
        colour,
        colour,
        x[hollow],
        y[hollow],
        shape=shape,
        hollow=True,
        size=0.7 * size,
        opacity=0.8,
    )
    solid = Dots(colour, colour, x[filled], y[filled], shape=shape, size=size, label=name)
    return [faint, solid] if hollow.any() else [solid]


def point_marks(
    lab: Lab,
    seen: Integers | None = None,
    *,
    hide_unseen: bool = False,
    spare: Integers | None = None,
) -> list[Mark]:
    """Seen points are filled, and those left for a test are hollow. By default all have been seen.

    With `hide_unseen`, nothing gives away the class of a point that has not been seen. The `spare`
    points are for training, but have not been asked about, so their classes are never shown.
    """
    x, y, labels = lab.points.labelled(lab.noise)
    size = dot_size(lab)
    is_seen = np.full(len(x), seen is None)
    if seen is not None:
        is_seen[seen] = True
    is_spare = np.zeros(len(x), dtype=bool)
    if spare is not None:
        is_spare[spare] = True
    is_hidden = hide_unseen & ~is_seen & ~is_spare
    labels = np.where(is_hidden | is_spare, 0, labels)

    marks: list[Mark] = []
    for label in CLASSES:
        of_class = labels == label
        marks += _class_marks(lab, label, filled=of_class & is_seen, hollow=of_class & ~is_seen)
    if hide_unseen:
        where = x[is_hidden], y[is_hidden]
        marks.append(
            Dots(
                "unseen",
                "grey",
                *where,
                shape="diamond",
                hollow=True,
                size=0.7 * size,
                label="Unseen",
            )
        )
    if is_spare.any():
        where = x[is_spare], y[is_spare]
        marks.append(
            Dots("spare", "grey", *where, shape="diamond", size=0.85 * size, label="Not asked")
        )
    flipped = lab.points.flipped(lab.noise)
    flipped = flipped[labels[flipped] != 0]
    if len(flipped):
        where = x[flipped], y[flipped]
        marks.append(Dots("flipped", "ink", *where, hollow=True, size=1.8 * size, label="Flipped"))
    under, over = stack_marks(lab.points, labels, is_seen, size)
    return [*under, *marks, *over]


def boxed(lab: Lab, which: Integers, name: str, *, label: str = "") -> Dots:
    """A box round each of these points."""
    x, y = lab.points.x[which], lab.points.y[which]
    return Dots(name, "ink", x, y, shape="square", hollow=True, size=2.4, label=label)


def crossed(lab: Lab, which: Integers, *, label: str = "Mistake") -> Dots:
    """A cross over each of these points."""
    x, y = lab.points.x[which], lab.points.y[which]
    return Dots("wrong", "ink", x, y, shape="cross", size=0.85 * dot_size(lab), label=label)
