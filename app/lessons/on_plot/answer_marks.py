"""The marks of a student's pick or sketch, and of the right one. The legend names them."""

from dataclasses import replace

from app.lessons.on_plot.answer_tools import band_along, places_on
from app.lessons.responses.kinds import Response
from app.lessons.responses.picks import PickCurve, PickPlace, PickPoint, read_place
from app.lessons.responses.sketches import Sketch, read_sketch
from app.lessons.text.bounds import Values
from app.plotting.marks import Colour, Curve, Dots, Mark, Region, floats
from app.plotting.plot import Plot

YOURS = "your-answer"
RIGHT = "right-answer"
_YOUR_COLOUR: Colour = "amber"
_RIGHT_COLOUR: Colour = "ink"
_MOST_CORNERS_MARKED = 12


def _is_map(plot: Plot) -> bool:
    """Whether a line across the plot would be taken for a border between classes or regions."""
    return plot.square or plot.shaded


def _place(plot: Plot, name: str, text: str, x: float | None, y: float | None) -> list[Mark]:
    """A diamond for the student and a ring for the right answer.

    A place along one axis is a line across a graph, and on a map it is marked on that axis.
    """
    is_yours = name == YOURS
    colour = _YOUR_COLOUR if is_yours else _RIGHT_COLOUR
    if _is_map(plot):
        x = plot.x.low if x is None else x
        y = plot.y.low if y is None else y
    if x is not None and y is not None:
        place = floats(x), floats(y)
        dot = Dots(name, colour, *place, label=text, hollow=True, size=2.6, guide=True)
        return [replace(dot, shape="diamond", size=3.4) if is_yours else dot]
    across = floats(plot.x.low, plot.x.high) if x is None else floats(x, x)
    up = floats(plot.y.low, plot.y.high) if y is None else floats(y, y)
    line = Curve(name, colour, across, up, label=text, weight=1.3, guide=True)
    return [replace(line, dash="dashed") if is_yours else line]


def _curve(plot: Plot, name: str, text: str, curve: str) -> list[Mark]:
    x, y = places_on(plot, curve)
    if not len(x):
        return []
    is_yours = name == YOURS
    band = band_along(plot, curve, name, _YOUR_COLOUR if is_yours else "grey")
    at = int(len(x) * (0.4 if is_yours else 0.6))
    return [*band, *_place(plot, name, text, x[at], y[at])]


def _sketch(text: str) -> list[Mark]:
    x, y = read_sketch(text)
    stroke = Curve(YOURS, _YOUR_COLOUR, x, y, weight=3.5, opacity=0.4, guide=True)
    marks: list[Mark] = [replace(stroke, label="Your sketch")]
    if len(x) <= _MOST_CORNERS_MARKED:
        marks.append(Dots(YOURS, _YOUR_COLOUR, x, y, shape="square", size=0.8, guide=True))
    return marks


def room_in_legend() -> Mark:
    """It draws nothing, but keeps a row for the legend, so that an answer moves no plot."""
    return Curve(YOURS, _YOUR_COLOUR, floats(), floats(), label="Your answer", guide=True)


def your_marks(response: Response, text: str, plot: Plot) -> list[Mark]:
    """Damaged text raises a LabError."""
    match response:
        case PickPlace() if not _is_map(plot):
            x, y = read_place(text)
            asked_x = None if response.x is None else x
            asked_y = None if response.y is None else y
            return _place(plot, YOURS, "Your pick", asked_x, asked_y)
        case PickPlace() | PickPoint():
            return _place(plot, YOURS, "Your pick", *read_place(text))
        case PickCurve():
            return _curve(plot, YOURS, "Your pick", text)
        case Sketch():
            return _sketch(text)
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
            return [replace(rings, label="Right answer")]
        case PickCurve():
            names = response.right_names(values)
            return [mark for name in names for mark in _curve(plot, RIGHT, "Right answer", name)]
        case Sketch():
            x, y = response.true_curve(marked_on)
            curve = Curve(RIGHT, _RIGHT_COLOUR, x, y, dash="dashed", weight=0.8, guide=True)
            return [replace(curve, label="True curve")]
    return []


def with_marks(plot: Plot, response: Response, marks: list[Mark]) -> Plot:
    """A sketch lies under the plot's curves, so that the true one is drawn over it."""
    if isinstance(response, Sketch):
        under = [mark for mark in marks if mark.name == YOURS]
        over = [mark for mark in marks if mark.name != YOURS]
        return replace(plot, marks=(*under, *plot.marks, *over))
    return replace(plot, marks=(*plot.marks, *marks))
