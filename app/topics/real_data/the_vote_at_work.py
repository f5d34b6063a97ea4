"""The vote at work: the test examples that Bayes gets wrong, and those that divide it most."""

from dataclasses import replace

import numpy as np

from app.data.table_settings import TableData
from app.model.lab import Lab, Shared
from app.plotting.marks import Mark, Region, floats
from app.plotting.plot import Plot, Spot, Value
from app.running.experiment import Columns
from app.scenes.scene import Controls, Layout, Scene, Topic
from app.scenes.standard_tools import PickSpots
from app.scenes.view import View
from app.topics.real_data import tiles
from app.topics.real_data.controls import CLASSES, TAKE_BACK
from app.topics.real_data.settings import TAB, TABLE_IMPLIES, Real
from app.topics.real_data.tiles import COLOURS, Tile, text_at
from app.topics.real_data.training import (
    Students,
    StudentsNeeds,
    assumption,
    empty_picture,
    training_size,
    with_notices,
)
from app.words import shortened
from numerics.arrays import Integers

_ACROSS = 4
_DOWN = 3
_WIDTH = 5.6
_HEIGHT = 5.0
_TILES = [
    Tile(0.2 + 1.4 * across, _HEIGHT - 0.03 - 1.66 * down, 1.0)
    for down in range(_DOWN)
    for across in range(_ACROSS)
]


def _vote_bar(tile: Tile, positive_share: float) -> list[Mark]:
    """A bar under the tile, divided between the classes as the vote is."""
    left, bottom, right, _ = tile.box
    split = left + positive_share * (right - left)
    y = bottom - floats(0.06, 0.06, 0.2, 0.2)
    return [
        Region("bar", colour, floats(start, end, end, start), y, guide=True)
        for colour, start, end in ((COLOURS[1], left, split), (COLOURS[-1], split, right))
    ]


def _hover_text(students: Students, row: int) -> str:
    table = students.data.selection.table
    lines = [
        f"Number {row + 1:,} of the rows read: {shortened(table.classes[table.members[row]], 30)}"
    ]
    if table.pixel_places is None:
        lines += [
            f"{shortened(table.features[column], 24)} = {table.values[row, column]:.4g}"
            for column in students.data.scaling.columns[:6]
        ]
    return "\n".join(lines)


def _columns(students: Students, chosen: Integers) -> Columns:
    table = students.data.selection.table
    rows = students.data.rows[students.test[chosen]]
    classes = np.array(table.classes)[table.members[rows]]
    return {"example": rows + 1, "class": classes, "share_right": students.right[chosen]}


def _with_examples(plot: Plot, lab: Lab, students: Students, chosen: Integers) -> Plot:
    """A tile for each of the first `chosen`, which are indices into the test rows."""
    data = students.data
    shown = chosen[: len(_TILES)]
    table = data.selection.table
    labels = data.labels[students.test[shown]]
    marks = tiles.class_frames(data.selection, _TILES[: len(shown)], labels, prefix="Truly")
    spots = []
    for tile, place, label in zip(_TILES, shown, labels, strict=False):
        row = int(data.rows[students.test[place]])
        right = students.right[place]
        if table.pixel_places is None:
            marks.append(tiles.row_bars(data, table.values[row], tile))
        else:
            marks.append(tiles.row_picture(data, table.values[row], tile))
        marks += _vote_bar(tile, right if label > 0 else 1 - right)
        marks.append(text_at(f"{right:.0%}", tile.middle_x, tile.top - 1.4))
        added = TableData.added.to(tuple(dict.fromkeys([*lab[TableData.added], row])))
        spots.append(Spot(tile.box, _hover_text(students, row), added))
    if not len(shown):
        nothing = "None" if len(students.test) else "No example is left to test on"
        marks.append(text_at(nothing, _WIDTH / 2, _HEIGHT / 2))
    positive = f"votes for {data.selection.name(1)}"
    negative = f"those for {data.selection.name(-1)}"
    return replace(
        plot,
        marks=tuple(marks),
        spots=tuple(spots),
        columns=_columns(students, chosen),
        caption=f"Under each example are the {positive}, {negative}, and the share that is right.",
        hint="Click one to train on it.",
        coloured_words={positive: COLOURS[1], negative: COLOURS[-1]},
    )


def draw_wrong(lab: Lab, given: StudentsNeeds) -> Plot:
    students = given.students
    plot = with_notices(empty_picture("Bayes gets these wrong", _WIDTH, _HEIGHT), lab, students)
    if students is None or not len(students.weights):
        return plot
    wrong = np.argsort(students.right, kind="stable")[: np.sum(students.right < 0.5)]
    title = f"Bayes's {len(_TILES)} worst mistakes" if len(wrong) > len(_TILES) else plot.title
    subtitle = assumption(students)
    if students.data.selection.table.pixel_places is None:
        subtitle += ". An example's bars are its features."
    mistakes = Value("Mistakes of Bayes", f"{len(wrong):,} of {len(students.test):,}")
    return replace(
        _with_examples(plot, lab, students, wrong),
        title=title,
        subtitle=subtitle,
        values=(mistakes, training_size(students)),
    )


def draw_divided(lab: Lab, given: StudentsNeeds) -> Plot:
    students = given.students
    plot = with_notices(empty_picture("The closest votes", _WIDTH, _HEIGHT), lab, students)
    if students is None or not len(students.weights):
        return plot
    closest = np.argsort(np.abs(students.right - 0.5), kind="stable")[: len(_TILES)]
    subtitle = "A label would rule out half the students"
    return replace(_with_examples(plot, lab, students, closest), subtitle=subtitle)


WRONG = View("real-wrong", draw_wrong, StudentsNeeds, tool=PickSpots())
DIVIDED = View("real-divided", draw_divided, StudentsNeeds, tool=PickSpots())
SCENE = Scene(
    "real-vote",
    "The vote at work",
    TAB,
    question="Which examples fool the vote?",
    layout=Layout(((WRONG, DIVIDED),), captions=(WRONG,)),
    controls=Controls(
        (Real.examples, TableData.table, *CLASSES),
        more=(Real.assumed_noise, Shared.noise, TableData.features, Shared.seed),
        actions=(TAKE_BACK,),
        implies=TABLE_IMPLIES,
        by_hand=(TableData.added, TableData.drawn),
    ),
)
TOPIC = Topic(scenes=(SCENE,))
