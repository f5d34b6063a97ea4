"""The marks of a student's pick or sketch, and of the right one. They differ in word and shape."""

from dataclasses import replace

import numpy as np

from app.lessons.axis_shares import position_at, share_at
from app.lessons.bounds import Values
from app.lessons.on_plot.answer_tools import band_along, places_on
from app.lessons.picks import PickCurve, PickPlace, PickPoint, read_place
from app.lessons.responses import Response
from app.lessons.sketches import Sketch, read_sketch
from app.plotting.marks import Colour, Curve, Dots, Mark, Note, Region, floats
from app.plotting.plot import Plot
from numerics.arrays import Floats

YOURS = "your-answer"
RIGHT = "right-answer"
_YOUR_COLOUR: Colour = "amber"
_RIGHT_COLOUR: Colour = "ink"
_MOST_CORNERS_MARKED = 12
_GAP_TO_WORDS = 0.04  # as a share of the height


def _note(plot: Plot, name: str, text: str, x: float, y: float) -> Note:
    """The student's words stand above a place and the right answer's below, so they never meet.

    Where an edge leaves no room, they stand on the other side, beyond the other's words.
    """
    up = 1 if name == YOURS else -1
    height = share_at(plot.y, y) + _GAP_TO_WORDS * up
    if not 0.06 < height < 0.94 and (height > 0.5) == (up > 0):
        up = -up
        height = share_at(plot.y, y) + 2.5 * _GAP_TO_WORDS * up
    along = share_at(plot.x, x)
    inwards = 0 if 0.1 < along < 0.9 else 1 if along < 0.5 else -1
    colour = _YOUR_COLOUR if name == YOURS else _RIGHT_COLOUR
    place = floats(x), floats(position_at(plot.y, height))
    return Note(name, colour, *place, text, towards=(inwards, up), guide=True)


def _place(plot: Plot, name: str, text: str, x: float | None, y: float | None) -> list[Mark]:
    """A diamond for the student and a ring for the right answer. Along one axis it is a line."""
    is_yours = name == YOURS
    colour = _YOUR_COLOUR if is_yours else _RIGHT_COLOUR
    if x is not None and y is not None:
        dot = Dots(name, colour, floats(x), floats(y), hollow=True, size=2.6, guide=True)
        dot = replace(dot, shape="diamond", size=3.4) if is_yours else dot
        return [dot, _note(plot, name, text, x, y)]
    along = 0.8 if is_yours else 0.7
    if x is None:
        assert y is not None
        ends = floats(plot.x.low, plot.x.high), floats(y, y)
        note = _note(plot, name, text, position_at(plot.x, along), y)
    else:
        ends = floats(x, x), floats(plot.y.low, plot.y.high)
        note = _note(plot, name, f" {text} ", x, position_at(plot.y, along))
        note = replace(note, towards=(1 if share_at(plot.x, x) < 0.8 else -1, 0))
    line = Curve(
        name, colour, *ends, weight=1.3, dash="dashed" if is_yours else "solid", guide=True
    )
    return [line, note]


def _curve(plot: Plot, name: str, text: str, curve: str) -> list[Mark]:
    x, y = places_on(plot, curve)
    if not len(x):
        return []
    is_yours = name == YOURS
    band = band_along(plot, curve, name, _YOUR_COLOUR if is_yours else "grey")
    at = int(len(x) * (0.4 if is_yours else 0.6))
    return [*band, *_place(plot, name, text, x[at], y[at])]


def _note_on_curve(plot: Plot, name: str, text: str, x: Floats, y: Floats) -> Note:
    """Words near the curve's middle that lead away from it, whether it rises or falls there."""
    along = share_at(plot.x, x)
    shares = np.linspace(along[0], along[-1], 21)[4:15]
    heights = np.interp(shares, along, share_at(plot.y, y))
    roomy = np.flatnonzero(np.abs(heights - 0.5) < 0.3)
    at = roomy[-1] if len(roomy) else 0
    place = position_at(plot.x, shares[at]), position_at(plot.y, heights[at])
    note = _note(plot, name, text, *place)
    up = note.towards[1]
    is_falling = np.gradient(heights)[at] <= 0
    return replace(note, towards=(up if is_falling else -up, up))


def _sketch(plot: Plot, text: str) -> list[Mark]:
    x, y = read_sketch(text)
    marks: list[Mark] = [Curve(YOURS, _YOUR_COLOUR, x, y, weight=3.5, opacity=0.4, guide=True)]
    if len(x) <= _MOST_CORNERS_MARKED:
        marks.append(Dots(YOURS, _YOUR_COLOUR, x, y, shape="square", size=0.8, guide=True))
    return [*marks, _note_on_curve(plot, YOURS, "Your sketch", x, y)]


def _true_curve(plot: Plot, name: str, x: Floats, y: Floats) -> list[Mark]:
    """Where the plot has only dots for it, a line joins them."""
    note = _note_on_curve(plot, RIGHT, "True curve", x, y)
    if any(mark.name == name and isinstance(mark, Curve) for mark in plot.visible):
        return [note]
    return [Curve(RIGHT, _RIGHT_COLOUR, x, y, weight=0.7, guide=True), note]


def your_marks(response: Response, text: str, plot: Plot) -> list[Mark]:
    """Damaged text raises a LabError."""
    match response:
        case PickPlace():
            x, y = read_place(text)
            asked_x = None if response.x is None else x
            asked_y = None if response.y is None else y
            return _place(plot, YOURS, "Your pick", asked_x, asked_y)
        case PickPoint():
            return _place(plot, YOURS, "Your pick", *read_place(text))
        case PickCurve():
            return _curve(plot, YOURS, "Your pick", text)
        case Sketch():
            return _sketch(plot, text)
    return []


def right_marks(response: Response, values: Values, marked_on: Plot, plot: Plot) -> list[Mark]:
    """`marked_on` is the plot by which the answer is marked, and `plot` the one on show."""
    match response:
        case PickPlace() if response.is_known(values):
            left, bottom, right, top = response.right_box(marked_on, values)
            corners = floats(left, right, right, left), floats(bottom, bottom, top, top)
            accepted = Region(RIGHT, "grey", *corners, opacity=0.2, guide=True)
            place = response.right_place(marked_on, values)
            return [accepted, *_place(plot, RIGHT, "Right answer", *place)]
        case PickPoint():
            x, y = response.right_points(marked_on, values)
            rings = Dots(RIGHT, _RIGHT_COLOUR, x, y, hollow=True, size=2.6, guide=True)
            return [rings, _note(plot, RIGHT, "Right answer", x[0], y[0])] if len(x) else []
        case PickCurve():
            names = response.right_names(values)
            return [mark for name in names for mark in _curve(plot, RIGHT, "Right answer", name)]
        case Sketch():
            return _true_curve(plot, response.curve, *response.true_curve(marked_on))
    return []


def with_marks(plot: Plot, response: Response, marks: list[Mark]) -> Plot:
    """A sketch lies under the plot's curves, so that the true one is drawn over it."""
    if isinstance(response, Sketch):
        sketch_first = sorted(marks, key=lambda mark: mark.name != YOURS)
        return replace(plot, marks=(*sketch_first, *plot.marks))
    return replace(plot, marks=(*plot.marks, *marks))
