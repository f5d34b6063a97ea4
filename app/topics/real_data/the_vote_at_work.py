"""The vote at work: the test examples that fool or divide it, and its two kinds of mistake."""

from dataclasses import replace

import numpy as np

from app.data.table_settings import TableData
from app.model.lab import Lab, Shared
from app.plotting.joined_shades import joined_shades
from app.plotting.marks import Mark, Region, floats
from app.plotting.plot import Axis, Plot, Spot, Value
from app.running.experiment import Columns
from app.scenes.scene import Command, Controls, Layout, Mode, Scene, Topic
from app.scenes.standard_tools import PickSpots
from app.scenes.view import View
from app.topics.real_data import table_rows, tiles
from app.topics.real_data.baseline import on_test_rows
from app.topics.real_data.controls import CLASSES, TAKE_BACK
from app.topics.real_data.kinds_of_mistake import CONFUSION, REAL_COUNTS, ROC
from app.topics.real_data.settings import TAB, TABLE_IMPLIES, Real
from app.topics.real_data.table_rows import LETTERS_ACROSS, TextColumn
from app.topics.real_data.tiles import COLOURS, Tile, text_at
from app.topics.real_data.training import (
    Students,
    StudentsNeeds,
    assumption,
    empty_picture,
    training_size,
    with_caption,
    with_nothing_to_test,
    with_notices,
)
from app.words import shortened
from numerics.arrays import Floats, Integers

_MOST_ON_HOVER = 16  # features
_ACROSS = 4
_DOWN = 3
_WIDTH = 5.6
_HEIGHT = 5.0
_TILES = [
    Tile(0.2 + 1.4 * across, _HEIGHT - 0.03 - 1.66 * down, 1.0)
    for down in range(_DOWN)
    for across in range(_ACROSS)
]


def _vote_bars(positive_shares: Floats, *, draft: bool) -> list[Mark]:
    """A bar under each tile, divided between the classes as the vote is.

    In a draft, a class's parts in a row are one polygon, joined along the top by edges of no width.
    """
    marks: list[Mark] = []
    at_once = _ACROSS if draft else 1
    for first in range(0, len(positive_shares), at_once):
        shares = positive_shares[first : first + at_once]
        left, bottom, right, _ = np.transpose([tile.box for tile in _TILES[first:][: len(shares)]])
        split = left + shares * (right - left)
        y = np.ravel(bottom[:, None] - floats(0.06, 0.2, 0.2, 0.06))
        for colour, start, end in ((COLOURS[1], left, split), (COLOURS[-1], split, right)):
            x = np.column_stack([start, start, end, end]).ravel()
            marks.append(Region("bar", colour, x, y, guide=True))
    return marks


def _spot(lab: Lab, students: Students, row: int, box: tuple[float, float, float, float]) -> Spot:
    """Hovering gives a row of the table, and a click trains on it."""
    selection = students.data.selection
    table = selection.table
    lines = [
        f"Number {row + 1:,} of the rows read: {shortened(table.classes[table.members[row]], 30)}"
    ]
    if not tiles.has_pictures(students.data):
        for column in selection.features[:_MOST_ON_HOVER]:
            cell = table.cell_text(column, table.values[row, column], digits=6)
            lines.append(f"{shortened(table.features[column], 24)} = {shortened(cell, 24)}")
    added = TableData.added.to(tuple(dict.fromkeys([*lab[TableData.added], row])))
    return Spot(box, "\n".join(lines), added)


def _columns(students: Students, chosen: Integers) -> Columns:
    table = students.data.selection.table
    rows = students.data.rows[students.test[chosen]]
    classes = np.array(table.classes)[table.members[rows]]
    return {"example": rows + 1, "class": classes, "share_right": students.right[chosen]}


def _as_pictures(plot: Plot, lab: Lab, students: Students, shown: Integers) -> Plot:
    data = students.data
    labels = students.test_labels[shown]
    marks = tiles.class_frames(data.selection, _TILES[: len(shown)], labels, prefix="Truly")
    marks += _vote_bars(students.positive[shown], draft=lab.draft)
    pictures = []
    spots = []
    for tile, place in zip(_TILES, shown, strict=False):
        row = int(data.rows[students.test[place]])
        pictures.append(tiles.row_picture(data, data.selection.table.values[row], tile))
        marks.append(text_at(f"{students.right[place]:.0%}", tile.middle_x, tile.top - 1.4))
        if not lab.draft:  # the pointer is on a slider
            spots.append(_spot(lab, students, row, tile.box))
    if lab.draft:
        rows = (pictures[first : first + _ACROSS] for first in range(0, len(shown), _ACROSS))
        pictures = [joined_shades(row, blank=0, finer=(5, 1)) for row in rows]
    marks += pictures
    positive = f"votes for {data.selection.name(1)}"
    negative = f"those for {data.selection.name(-1)}"
    return replace(
        plot,
        marks=tuple(marks),
        spots=tuple(spots),
        caption=f"Under each example are the {positive}, {negative}, and the share that is right.",
        hint="Click a picture to train on it.",
        coloured_words={positive: COLOURS[1], negative: COLOURS[-1]},
    )


def _features_that_fit(students: Students, rows: Integers, room: float) -> list[TextColumn]:
    """Those with the largest weights, in the table's order."""
    data = students.data
    sizes = np.bincount(data.encoding.columns, students["standardised"][:-1] ** 2)
    fitting = {}
    for feature in sorted(set(data.encoding.columns.tolist()), key=lambda each: -sizes[each]):
        column = table_rows.feature_column(data.selection.table, feature, rows)
        room -= column.width
        if room < 0:
            break
        fitting[feature] = column
    return [fitting[feature] for feature in sorted(fitting)]


def _as_rows(plot: Plot, lab: Lab, students: Students, shown: Integers) -> Plot:
    selection = students.data.selection
    table = selection.table
    rows = students.data.rows[students.test[shown]]
    classes = [table.classes[member] for member in table.members[rows]]
    colours = [COLOURS[int(label)] for label in students.test_labels[shown]]
    truth = table_rows.text_column(table.label, classes, colours)
    votes = table_rows.text_column("Votes right", [f"{r:.0%}" for r in students.right[shown]])
    features = _features_that_fit(students, rows, LETTERS_ACROSS - truth.width - votes.width)
    top = len(_TILES) + 0.2
    spots = [
        _spot(lab, students, row, (0, top - line - 1.1, LETTERS_ACROSS, top - line - 0.1))
        for line, row in enumerate(rows.tolist())
    ]
    caption = "Each row is a test example, with the share of the students that get it right."
    if len(features) < len(selection.features):
        caption += " Its features of most weight are shown."
    return replace(
        plot,
        x=Axis("", 0, LETTERS_ACROSS),
        y=Axis("", 0, top + table_rows.HEADING_LINES),
        square=False,
        marks=tuple(table_rows.written([votes, truth, *features], top)),
        spots=tuple(spots),
        caption=caption,
        hint="Click a row to train on it.",
    )


def _with_examples(plot: Plot, lab: Lab, students: Students, chosen: Integers) -> Plot:
    """Show the first of `chosen`, which are indices into the test rows, and export them all."""
    data = students.data
    shown = chosen[: len(_TILES)]
    columns = _columns(students, chosen)
    plot = replace(plot, columns=columns)
    if not len(shown):
        nothing = "None" if len(students.test) else "No example is left to test on"
        return replace(plot, marks=(text_at(nothing, _WIDTH / 2, _HEIGHT / 2),))
    if tiles.has_pictures(data):
        return _as_pictures(plot, lab, students, shown)
    rows = data.rows[students.test[chosen]]
    features = list(data.selection.features)
    named = table_rows.with_features(columns, data.selection.table, features, rows)
    return replace(_as_rows(plot, lab, students, shown), named_columns=named)


def _values(students: Students, mistakes: int) -> tuple[Value, ...]:
    tested = len(students.test)
    if not tested:
        return (training_size(students),)
    baseline = round(students.baseline * tested)
    return (
        Value("Mistakes of Bayes", f"{mistakes:,} of {tested:,}"),
        Value(f"Baseline {on_test_rows(tested)}", f"{baseline:,} ({students.baseline:.1%})"),
        training_size(students),
    )


def draw_wrong(lab: Lab, given: StudentsNeeds) -> Plot:
    students = given.students
    plot = with_notices(empty_picture("Bayes gets these wrong", _WIDTH, _HEIGHT), lab, students)
    if students is None or not len(students.weights):
        return plot
    # A tied vote answers positive, as it does in the confusion matrix.
    is_wrong = (students.positive >= 0.5) != (students.test_labels > 0)
    worst_first = np.argsort(students.right, kind="stable")
    wrong = worst_first[is_wrong[worst_first]]
    title = f"Bayes's {len(_TILES)} worst mistakes" if len(wrong) > len(_TILES) else plot.title
    plot = _with_examples(plot, lab, students, wrong)
    if not len(students.test):
        plot = with_nothing_to_test(plot, students)
    if len(wrong):
        plot = with_caption(plot, students, plot.caption, error=students.bayes_error)
    values = _values(students, len(wrong))
    return replace(plot, title=title, subtitle=assumption(lab, students), values=values)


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
_CONTROLS = Controls(
    (Real.examples, TableData.table, *CLASSES),
    more=(Real.assumed_noise, Shared.noise, TableData.features, TableData.categories, Shared.seed),
    actions=(TAKE_BACK,),
    implies=TABLE_IMPLIES,
    by_hand=(TableData.added, TableData.drawn),
)
SCENE = Scene(
    "real-vote",
    "The vote at work",
    TAB,
    question="Which examples fool the vote?",
    modes=(
        Mode("examples", "Examples", Layout(((WRONG, DIVIDED),), captions=(WRONG,)), _CONTROLS),
        Mode(
            "counts",
            "Counts and ROC",
            Layout(((CONFUSION, ROC),), captions=(CONFUSION,)),
            replace(_CONTROLS, main=(Real.share_needed, *_CONTROLS.main)),
        ),
    ),
    numbers_from=("real-counts",),
)
COMMAND = Command(REAL_COUNTS, "the vote's right and wrong answers on the test rows", CONFUSION)
TOPIC = Topic(commands=(COMMAND,), scenes=(SCENE,))
