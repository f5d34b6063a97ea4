"""Draw a digit, and watch a committee vote on it."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

import numpy as np

from app.data.selection import Selection, problem_of, selection_of
from app.data.table_settings import MOST_PEN_POINTS, TableData
from app.model.lab import Lab, Shared
from app.model.settings import NO_CHANGES, Changes, Settings, resets_for
from app.plotting.marks import Colour, Curve, Dots, Mark, Region, segments
from app.plotting.plot import Offer, Plot, Value
from app.scenes.scene import Action, Controls, Layout, Scene, Topic
from app.scenes.tool import Hover, Pointer, Tool
from app.scenes.view import View
from app.topics.perceptron import Curves
from app.topics.real_data import tiles
from app.topics.real_data.controls import CLASSES, TAKE_BACK
from app.topics.real_data.example_digits import EXAMPLE_DIGITS
from app.topics.real_data.settings import TAB, TABLE_IMPLIES, Real
from app.topics.real_data.tiles import COLOURS, Tile, text_at
from app.topics.real_data.training import (
    FinalStudentsNeeds,
    Students,
    empty_picture,
    training_size,
    with_notices,
)
from numerics.arrays import Floats
from numerics.tables.pad import pixels_of

Strokes = tuple[tuple[float, ...], ...]  # see TableData.strokes
_STARTS_STROKE = 0.0
_CONTINUES_STROKE = 1.0
_LEAST_MOVE = 0.015  # of the pen, as a share of the pad's side
_MOST_STUDENTS_SHOWN = 7

# Where the parts of the network lie.
_MIDDLE_Y = 5
_INPUT = Tile(0.1, 6.3, 2.6)
_STUDENTS_X = 5.2
_OUTPUT_X = 9.4
_OUTPUT_RADIUS = 1.2
_LABELS_Y = 3.6

_NO_VOTE = 0  # in place of a label, while the pad is empty
_VOTE_COLOURS: dict[int, Colour] = {**COLOURS, _NO_VOTE: "grey"}


@lru_cache(maxsize=4)
def _pixels(strokes: Strokes) -> Floats:
    points = np.reshape(strokes, (-1, 3))
    return pixels_of(points[:, :2], points[:, 2] != _STARTS_STROKE)


def _has_digits(lab: Lab) -> bool:
    """Whether the rows of the Lab's table are pictures."""
    return not problem_of(lab) and selection_of(lab).table.pixel_places is not None


def _extended(strokes: Strokes, pointer: Pointer, joining: float) -> Strokes:
    point = round(pointer.x, 3), round(pointer.y, 3), joining
    return (*strokes, point)[:MOST_PEN_POINTS]


class Pen(Tool):
    """A drag draws a stroke on the pad, and a click draws a dot."""

    def hover(self, pointer: Pointer) -> Hover:
        return Hover(cursor="grab" if _has_digits(pointer.lab) else "cross")

    def click(self, pointer: Pointer) -> Changes:
        if not _has_digits(pointer.lab):
            return NO_CHANGES
        strokes = pointer.lab[TableData.strokes]
        return TableData.strokes.to(_extended(strokes, pointer, _STARTS_STROKE))

    def drag(self, start: Pointer, now: Pointer) -> Changes | None:
        if not _has_digits(start.lab):
            return None
        strokes = now.lab[TableData.strokes]
        if strokes == start.lab[TableData.strokes]:  # This is the drag's first move.
            strokes = _extended(strokes, start, _STARTS_STROKE)
        if math.dist(strokes[-1][:2], (now.x, now.y)) >= _LEAST_MOVE:
            strokes = _extended(strokes, now, _CONTINUES_STROKE)
        return TableData.strokes.to(strokes)

    def stops(self, pointer: Pointer) -> Sequence[tuple[float, float]]:
        """Places to start a stroke with the keys."""
        return [(x, y) for y in (0.8, 0.5, 0.2) for x in (0.3, 0.7)]


def draw_pad(lab: Lab) -> Plot:
    points = np.reshape(lab[TableData.strokes], (-1, 3))
    starts = points[:, 2] == _STARTS_STROKE
    path = np.insert(points[:, :2], np.flatnonzero(starts), np.nan, axis=0)
    marks: list[Mark] = [
        tiles.frames("pad", "grey", [Tile(0, 1, 1)], weight=0.6),
        Curve("strokes", "ink", path[:, 0], path[:, 1], weight=3),
        Dots("strokes", "ink", points[starts, 0], points[starts, 1], size=0.7),
    ]
    plot = empty_picture("Your drawing", 1, 1)
    if not _has_digits(lab):
        offer = Offer("Use the digits", TableData.table.to("digits") | resets_for("table"))
        notice = "The pad needs the handwritten digits."
        return replace(plot, marks=tuple(marks), notice=notice, offer=offer)
    if not len(points):
        name = selection_of(lab).name
        marks.append(text_at(f"Draw {name(1)} or {name(-1)} here", 0.5, 0.5, colour="grey"))
    full = "The pad is full. Clear it to draw again." if len(points) == MOST_PEN_POINTS else ""
    row, column = np.divmod(np.arange(64), 8)
    columns = {"row": row, "column": column, "pixel": _pixels(lab[TableData.strokes])}
    return replace(plot, marks=tuple(marks), notice=full, columns=columns)


def _majority(votes: Floats) -> int:
    return 1 if np.sum(votes) > 0 else -1


def _majority_size(votes: Floats) -> str:
    """Such as "5 of 7"."""
    return f"{np.sum(votes == _majority(votes)):,} of {len(votes):,}"


def _verdict(selection: Selection, votes: Floats) -> str:
    return f"{_majority_size(votes)} say {selection.name(_majority(votes))}"


def _network(students: Students, pixels: Floats, votes: Floats | None, size: int) -> list[Mark]:
    """The input on the left, a picture of each student's weights, and the output on the right."""
    selection = students.data.selection
    count = min(size, _MOST_STUDENTS_SHOWN)
    spacing = min(10 / count, 2.2)
    side = 0.88 * spacing
    left, right = _STUDENTS_X - side / 2, _STUDENTS_X + side / 2
    y = _MIDDLE_Y + spacing * ((count - 1) / 2 - np.arange(count))
    units = [Tile(left, top, side) for top in y + side / 2]

    wires = segments(_INPUT.left + _INPUT.size, _MIDDLE_Y, left, y)
    marks: list[Mark] = [
        tiles.digit_picture(pixels, _INPUT),
        tiles.frames("input", "grey", [_INPUT], weight=0.6),
        text_at("Input", _INPUT.middle_x, _LABELS_Y, towards=(0, -1)),
        Curve("input", "grey", *wires, weight=0.4, guide=True),
    ]
    for weights, unit in zip(students.weights, units, strict=False):
        marks.append(tiles.weights_picture(students.data, weights, unit))

    shown_votes = np.full(count, _NO_VOTE) if votes is None else votes[:count]
    for label, colour in _VOTE_COLOURS.items():
        voters = np.flatnonzero(shown_votes == label)
        wires = segments(right, y[voters], _OUTPUT_X - _OUTPUT_RADIUS, _MIDDLE_Y)
        legend = "" if label == _NO_VOTE else f"Votes {selection.name(label)}"
        weight = 0.4 if label == _NO_VOTE else 1
        dash = tiles.class_dash(label)
        own_units = [units[index] for index in voters]
        marks += [
            Curve(colour, colour, *wires, dash=dash, weight=weight, label=legend, guide=True),
            tiles.frames(colour, colour, own_units, weight=weight, dash=dash),
        ]
    return marks + _output_unit(selection, None if votes is None else votes[:size])


def _output_unit(selection: Selection, votes: Floats | None) -> list[Mark]:
    """A disc with the name of the class that the committee chooses."""
    label = _NO_VOTE if votes is None else _majority(votes)
    answer = "?" if votes is None else selection.name(label, most=5)
    heading = "Majority" if votes is None else f"Majority\n{_majority_size(votes)}"
    angles = np.linspace(0, 2 * np.pi, 49)
    x = _OUTPUT_X + _OUTPUT_RADIUS * np.cos(angles)
    y = _MIDDLE_Y + _OUTPUT_RADIUS * np.sin(angles)
    return [
        Region("output", _VOTE_COLOURS[label], x, y, guide=True),
        text_at(answer, _OUTPUT_X, _MIDDLE_Y, colour="paper"),
        text_at(heading, _OUTPUT_X, _LABELS_Y, towards=(0, -1)),
    ]


def draw_network(lab: Lab, given: FinalStudentsNeeds) -> Plot:
    students = given.students
    size = (lab[Curves.committee] or (1,))[-1]
    plot = with_notices(empty_picture(f"A committee of {size:,} votes", 10.8, 10), lab, students)
    if students is None or not len(students.weights):
        return plot
    selection = students.data.selection
    places = selection.table.pixel_places
    if places is None:
        return plot

    size = min(size, len(students.weights) - 1)  # one fewer than all, to keep it odd
    pixels = _pixels(lab[TableData.strokes])
    votes = None
    values = []
    if lab[TableData.strokes]:
        sums = students.weights @ students.data.encoding.inputs(pixels[None, places])[0]
        votes = np.where(sums > 0, 1.0, -1.0)
        values.append(Value("The committee", _verdict(selection, votes[:size])))
        values.append(Value("Bayes", _verdict(selection, votes)))
    subtitle = "Each student is drawn as its weights"
    if size > _MOST_STUDENTS_SHOWN:
        subtitle = f"The first {_MOST_STUDENTS_SHOWN} students are drawn as their weights"
    positive = f"for {selection.name(1)}"
    negative = f"for {selection.name(-1)}"
    return replace(
        plot,
        title=f"A committee of {size:,} votes",
        subtitle=subtitle,
        marks=tuple(_network(students, pixels, votes, size)),
        caption=f"Each student sees 8×8 pixels and votes {positive} or {negative}, and the "
        "majority decides.",
        hint="Draw a digit on the pad.",
        coloured_words={positive: COLOURS[1], negative: COLOURS[-1]},
        columns={
            "student": np.arange(1, len(students.weights) + 1),
            "vote": np.full(len(students.weights), np.nan) if votes is None else votes,
        },
        values=(*values, training_size(students)),
    )


def _add_as(label: int) -> Action:
    """The button that makes the drawing a training example with this label."""

    def text(lab: Lab) -> str:
        name = selection_of(lab).name(label, most=10) if _has_digits(lab) else f"{label:+d}"
        return f"Add as {name}"

    def changes(lab: Lab) -> Changes | None:
        if not (lab[TableData.strokes] and _has_digits(lab)):
            return None
        digit = (selection_of(lab).side(label)[0], *_pixels(lab[TableData.strokes]).tolist())
        return TableData.drawn.to((*lab[TableData.drawn], digit)) | TableData.strokes.to(())

    return Action(
        text, changes, "Make this drawing a training example of this class", for_drawing=True
    )


def _example_drawing(lab: Lab) -> Changes | None:
    """A digit of the positive class or, if that is on the pad already, of the negative one."""
    if not _has_digits(lab):
        return None
    selection = selection_of(lab)
    for label in (1, -1):
        path = EXAMPLE_DIGITS.get(selection.table.classes[selection.side(label)[0]], [])
        joining = [_STARTS_STROKE] + [_CONTINUES_STROKE] * len(path)
        strokes = tuple((x, y, joins) for (x, y), joins in zip(path, joining, strict=False))
        if strokes and strokes != lab[TableData.strokes]:
            return TableData.strokes.to(strokes)
    return None


def _may_have_digits(lab: Lab) -> bool:
    """A class or a feature that is wrongly named must stay within reach, to be mended."""
    return bool(problem_of(lab)) or _has_digits(lab)


_EXAMPLE = Action(lambda _: "Show an example", _example_drawing, "Draw a digit for you")
_CLEAR = Action(
    lambda _: "Clear the pad",
    lambda lab: TableData.strokes.to(()) if lab[TableData.strokes] else None,
    "Wipe the drawing",
    for_drawing=True,
)
PAD = View("real-pad", draw_pad, tool=Pen())
NETWORK = View("real-network", draw_network, FinalStudentsNeeds)
_MAIN: Settings = Real.examples, *CLASSES
_MORE: Settings = (
    Curves.committee,
    Real.assumed_noise,
    Shared.noise,
    TableData.features,
    Shared.seed,
)
SCENE = Scene(
    "real-pad",
    "Draw a digit",
    TAB,
    question="Can a committee read your handwriting?",
    layout=Layout(((PAD, NETWORK),), widths=(4, 5)),
    controls=Controls(
        _MAIN,
        more=(*_MORE, TableData.table),
        actions=(_EXAMPLE, _CLEAR, _add_as(1), _add_as(-1), TAKE_BACK),
        implies=TABLE_IMPLIES,
        by_hand=(TableData.strokes, TableData.added, TableData.drawn),
        only_with=dict.fromkeys(_MAIN + _MORE, _may_have_digits),
    ),
)
TOPIC = Topic(scenes=(SCENE,))
