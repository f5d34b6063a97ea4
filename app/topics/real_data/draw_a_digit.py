"""Draw a digit, and watch a committee vote on it."""

import math
from dataclasses import replace
from functools import lru_cache, partial

import numpy as np

from app.data.selection import problem_of, selection_of
from app.data.table_settings import MOST_PEN_POINTS, TableData
from app.model.lab import Lab, Shared
from app.model.settings import Changes, resets_for
from app.plotting.marks import Curve, Dots, Mark, Region, segments
from app.plotting.plot import Offer, Plot
from app.scenes.scene import Action, Controls, Drag, Layout, Scene, Topic, Touch
from app.scenes.view import View
from app.topics.perceptron.settings import Curves
from app.topics.real_data import tiles
from app.topics.real_data.controls import CLASSES, TAKE_BACK
from app.topics.real_data.settings import TAB, Real
from app.topics.real_data.tiles import COLOURS, words
from app.topics.real_data.training import Students, blank, needs, with_notices
from app.words import counted
from numerics.arrays import Floats
from numerics.tables.pad import pixels_of

Strokes = tuple[tuple[float, ...], ...]
_LEAST_MOVE = 0.015
_MOST_DRAWN = 7  # students


@lru_cache(maxsize=4)
def _pixels(strokes: Strokes) -> Floats:
    points = np.reshape(strokes, (-1, 3))
    return pixels_of(points[:, :2], points[:, 2] != 0)


def _is_for_digits(lab: Lab) -> bool:
    return not problem_of(lab) and selection_of(lab).table.pixel_places is not None


def _started(lab: Lab, x: float, y: float) -> list[tuple[float, ...]]:
    return [*lab[TableData.strokes], (round(x, 3), round(y, 3), 0.0)]


def _dot(lab: Lab, x: float, y: float) -> Changes:
    return (
        TableData.strokes.to(_started(lab, x, y)[:MOST_PEN_POINTS]) if _is_for_digits(lab) else {}
    )


def _stroke(lab: Lab, x: float, y: float) -> Drag | None:
    points = _started(lab, x, y)

    def go_on(x: float, y: float) -> Changes:
        if math.dist(points[-1][:2], (x, y)) >= _LEAST_MOVE:
            points.append((round(x, 3), round(y, 3), 1.0))
        return TableData.strokes.to(points[:MOST_PEN_POINTS])

    return go_on if _is_for_digits(lab) else None


def draw_pad(lab: Lab) -> Plot:
    points = np.reshape(lab[TableData.strokes], (-1, 3))
    starts = points[:, 2] == 0
    path = np.insert(points[:, :2], np.flatnonzero(starts), np.nan, axis=0)
    marks: list[Mark] = [
        tiles.frames("pad", "grey", [(0, 1, 1)], 0.6),
        Curve("strokes", "ink", path[:, 0], path[:, 1], weight=3),
        Dots("strokes", "ink", points[starts, 0], points[starts, 1], size=0.7),
    ]
    plot = blank("Draw a digit", 1, 1)
    if not _is_for_digits(lab):
        offer = Offer("Use the digits", TableData.table.to("digits") | resets_for("table"))
        notice = "The pad needs the handwritten digits."
        return replace(plot, marks=tuple(marks), notice=notice, offer=offer)
    if not len(points):
        name = selection_of(lab).name
        marks.append(words(f"Draw {name(1)} or {name(-1)} here", 0.5, 0.5, colour="grey"))
    full = "The pad is full. Clear it to draw again." if len(points) == MOST_PEN_POINTS else ""
    row, column = np.divmod(np.arange(64), 8)
    columns = {"row": row, "column": column, "pixel": _pixels(lab[TableData.strokes])}
    return replace(plot, marks=tuple(marks), notice=full, columns=columns)


def _verdict(students: Students, votes: Floats) -> tuple[int, str]:
    label = 1 if np.sum(votes) > 0 else -1
    share = f"{np.sum(votes == label):,} of {len(votes):,}"
    return label, f"{share} say {students.data.selection.name(label)}"


def _network(students: Students, pixels: Floats, votes: Floats | None, size: int) -> list[Mark]:
    """The input on the left, a picture of each student's weights, and the output on the right."""
    data, drawn = students.data, min(size, _MOST_DRAWN)
    pitch = min(10 / drawn, 2.2)
    side, y = 0.88 * pitch, 5 + pitch * ((drawn - 1) / 2 - np.arange(drawn))
    units = [(5.2 - side / 2, top, side) for top in y + side / 2]
    marks: list[Mark] = [
        tiles.ink(pixels, (0.1, 6.3, 2.6)),
        tiles.frames("input", "grey", [(0.1, 6.3, 2.6)], 0.6),
        words("Input", 1.4, 3.6, (0, -1)),
        Curve("input", "grey", *segments(2.7, 5, 5.2 - side / 2, y), weight=0.4, guide=True),
    ]
    for weights, unit in zip(students.weights, units, strict=False):
        marks.append(tiles.weights_picture(data, weights, unit))
    said = np.zeros(drawn) if votes is None else votes[:drawn]
    for label, colour in {**COLOURS, 0: "grey"}.items():
        own = said == label
        wires = segments(5.2 + side / 2, y[own], 8.2, 5)
        name = f"Votes {data.selection.name(label)}" if label else ""
        weight = 1 if label else 0.4
        lit = [units[index] for index in np.flatnonzero(own)]
        wire = Curve(
            colour,
            colour,
            *wires,
            dash="dashed" if label < 0 else "solid",
            weight=weight,
            label=name,
        )
        marks += [replace(wire, guide=True), tiles.frames(colour, colour, lit, weight)]
    circle = np.linspace(0, 2 * np.pi, 49)
    disc = 9.4 + 1.2 * np.cos(circle), 5 + 1.2 * np.sin(circle)
    label = 0 if votes is None else _verdict(students, votes[:size])[0]
    count = "" if votes is None else f"\n{np.sum(votes[:size] == label):,} of {size:,}"
    return [
        *marks,
        Region("output", COLOURS.get(label, "grey"), *disc, guide=True),
        words(data.selection.name(label, 5) if label else "?", 9.4, 5, colour="paper"),
        words(f"Majority{count}", 9.4, 3.6, (0, -1)),
    ]


def draw_network(lab: Lab, students: Students | None) -> Plot:
    size = (lab[Curves.committee] or (1,))[-1]
    plot = with_notices(blank(f"A committee of {size:,} votes", 10.8, 10), lab, students)
    places = students.data.selection.table.pixel_places if students else None
    if students is None or places is None or not len(students.weights):
        return plot
    size = min(size, len(students.weights) - 1)  # one fewer than all, to keep it odd
    pixels = _pixels(lab[TableData.strokes])
    votes, numbers = None, []
    if lab[TableData.strokes]:
        field = students.weights @ students.data.scaling.inputs(pixels[None, places])[0]
        votes = np.where(field > 0, 1.0, -1.0)
        numbers = [
            f"{name}: {_verdict(students, some)[1]}"
            for name, some in (("Committee", votes[:size]), ("Bayes", votes))
        ]
    if size > _MOST_DRAWN:
        numbers.append(f"{_MOST_DRAWN} of {counted(size, 'student')} are shown")
    return replace(
        plot,
        title=f"A committee of {size:,} votes",
        marks=tuple(_network(students, pixels, votes, size)),
        caption="Your strokes become 8×8 pixels. Each hidden unit is one student, drawn as its "
        "weights, and the output follows their majority.",
        columns={
            "student": np.arange(1, len(students.weights) + 1),
            "vote": np.full(len(students.weights), np.nan) if votes is None else votes,
        },
        readout=(*numbers, f"trained on {counted(students.count, 'example')}"),
    )


def _add_label(label: int, lab: Lab) -> str:
    name = selection_of(lab).name(label, 10) if _is_for_digits(lab) else f"{label:+d}"
    return f"Add as {name}"


def _added(label: int, lab: Lab) -> Changes | None:
    if not (lab[TableData.strokes] and _is_for_digits(lab)):
        return None
    digit = (selection_of(lab).side(label)[0], *_pixels(lab[TableData.strokes]).tolist())
    return TableData.drawn.to((*lab[TableData.drawn], digit)) | TableData.strokes.to(())


_TEACH = "Make this drawing a training example of this class"
ACTIONS = (
    Action(
        lambda _: "Clear the pad",
        lambda lab: TableData.strokes.to(()) if lab[TableData.strokes] else None,
        "Wipe the drawing",
    ),
    *(Action(partial(_add_label, label), partial(_added, label), _TEACH) for label in COLOURS),
    TAKE_BACK,
)
PAD = View("real-pad", draw_pad, touch=Touch(_dot, _stroke))
# A stroke is a drag too, and the same students must vote during it as after it.
NETWORK = View("real-network", draw_network, lambda lab: needs(lab.put(Shared.draft.to(False))))
SCENE = Scene(
    "real-pad",
    "Draw a digit",
    TAB,
    question="Can a committee read your handwriting?",
    group="real data",
    layout=Layout(((PAD, NETWORK),), widths=(4, 5)),
    controls=Controls(
        (Real.examples, *CLASSES),
        more=(
            Curves.committee,
            Real.assumed_noise,
            Shared.noise,
            TableData.table,
            TableData.features,
            Shared.seed,
        ),
        actions=ACTIONS,
        implies=TABLE_IMPLIES,
        by_hand=(TableData.strokes, TableData.added, TableData.drawn),
    ),
)
TOPIC = Topic(scenes=(SCENE,))
