"""What the students have learnt: their weights as pictures, or feature by feature."""

import math
from dataclasses import replace

import numpy as np

from app.data.table_settings import TableData
from app.data.tables.cells import quoted
from app.model.lab import Lab, Shared
from app.plotting.joined_shades import joined_shades
from app.plotting.marks import Colour, Curve, Dots, Mark, segments
from app.plotting.plot import Plot, Value
from app.plotting.ticks import round_up
from app.scenes.learners import BAYES
from app.scenes.scene import Command, Controls, Scene, Topic, alone
from app.scenes.view import View
from app.topics.real_data import tiles
from app.topics.real_data.baseline import baseline_value
from app.topics.real_data.controls import CLASSES
from app.topics.real_data.settings import TAB, TABLE_IMPLIES, Real
from app.topics.real_data.tiles import Tile, text_at
from app.topics.real_data.training import (
    MOST_SCORED,
    MOST_SHOWN,
    STUDENTS,
    Students,
    StudentsNeeds,
    assumption,
    empty_picture,
    training_size,
    with_caption,
    with_notices,
)
from app.words import counted, shortened

_WIDTH = 19.0
_HEIGHT = 9.4
_MOST_FEATURES = 30


def _examples(students: Students) -> list[Mark]:
    data = students.data
    count = students.count
    across = MOST_SHOWN // 2
    places = [
        Tile(0.1 + 1.35 * (n % across), 8.6 - 1.35 * (n // across), 1.2)
        for n in range(len(students.latest))
    ]
    heading = counted(count, "training example")
    if count > MOST_SHOWN:
        heading = f"The last {MOST_SHOWN} of {heading}"
    if students.has_yours:
        heading += ", with yours at the end"
    pictures = [
        tiles.row_picture(data, *each) for each in zip(students.latest, places, strict=True)
    ]
    if pictures and students.lab.draft:
        pictures = [joined_shades(pictures, blank=0, finer=(1, 1))]
    return [
        text_at(heading, 0.1, 9.05, towards=(1, 0)),
        *pictures,
        *tiles.class_frames(data.selection, places, students.latest_labels, prefix="Labelled"),
    ]


def _weights_as_pictures(students: Students) -> list[Mark]:
    gibbs_tiles = [Tile(0.1 + 2.8 * n, 4.0, 2.6) for n in range(MOST_SCORED)]
    mean_tile = Tile(14.9, 4.7, 4.0)
    gibbs_heading = f"The weights of {MOST_SCORED} Gibbs students"
    marks: list[Mark] = [
        text_at(gibbs_heading, 0.1, 4.5, towards=(1, 0), colour="gibbs"),
        text_at(f"Mean of {len(students.weights)} students", 16.9, 5.15, colour="bayes"),
    ]
    for weights, tile in zip(students.weights[:MOST_SCORED], gibbs_tiles, strict=True):
        marks.append(tiles.weights_picture(students.data, weights, tile))
    marks += [
        tiles.weights_picture(students.data, students["standardised"], mean_tile),
        tiles.frames("gibbs", "gibbs", gibbs_tiles, weight=0.6),
        tiles.frames("bayes", "bayes", [mean_tile], weight=0.9),
    ]
    if len(students.test):
        for tile, error in zip(gibbs_tiles, students.errors, strict=True):
            marks.append(text_at(f"errs {error:.0%}", tile.middle_x, 0.95))
        marks.append(text_at(f"the vote errs {students.bayes_error:.0%}", 16.9, 0.3))
    return marks


def _short_name(name: str, word: str, most: int) -> str:
    """A long column's name is cut first, since only the word tells its weights apart."""
    if not word or len(name) <= most:
        return shortened(name, most)
    ending = f" = {shortened(word, most // 2 + 2)}"
    return shortened(name.removesuffix(f" = {word}"), most - len(ending)) + ending


def _weights_by_feature(students: Students) -> list[Mark]:
    """One or two columns of names, each beside its mean weight and a bar for the spread."""
    mean = students["standardised"][:-1]
    spread = students["standardised_sd"][:-1]
    largest = np.argsort(-np.abs(mean), kind="stable")[:_MOST_FEATURES]
    shown = largest[np.argsort(-mean[largest], kind="stable")]

    # Each feature has an axis of its own, from −limit to limit.
    limit = round_up(max([1.0, *(np.abs(mean) + spread)[shown]]), (1, 2, 3, 4, 5, 7, 10))
    columns = 1 if len(shown) <= _MOST_FEATURES // 2 else 2
    half_axis = 6.0 if columns == 1 else 1.9
    column_centres = [12.4] if columns == 1 else [7.3, 7.3 + _WIDTH / 2]
    rows = max(math.ceil(len(shown) / columns), 1)
    row_height = min(8.5 / rows, 1.3)
    bottom = _HEIGHT - row_height * rows

    column, row = np.divmod(np.arange(len(shown)), rows)
    centre = np.array(column_centres)[column]
    x = centre + half_axis * mean[shown] / limit
    y = _HEIGHT - row_height * (row + 0.5)
    bar = half_axis * spread[shown] / limit
    axes = segments(centre - half_axis, y, centre + half_axis, y)
    zero_lines = segments(column_centres, bottom, column_centres, _HEIGHT)
    marks: list[Mark] = [
        Curve("axis", "grid", *axes, weight=0.3, guide=True),
        Curve("axis", "grey", *zero_lines, weight=0.4, guide=True),
        Curve("gibbs", "gibbs", *segments(x - bar, y, x + bar, y), label="± one deviation"),
        Dots("bayes", "bayes", x, y, shape=BAYES.shape, size=1.2, label="Mean weight"),
    ]
    names = students.data.names
    words = students.data.words
    for feature, left, height in zip(shown, centre - half_axis - 0.2, y, strict=True):
        name = _short_name(names[feature], words[feature], 24 if columns == 2 else 28)
        marks.append(text_at(name, left, height, towards=(-1, 0)))
    ticks = {-1: f"−{limit:g}", 0: "0", 1: f"{limit:g}"}
    for at in column_centres:
        for side, text in ticks.items():
            marks.append(text_at(text, at + side * half_axis, bottom - 0.4))
    return marks


def _values(students: Students) -> tuple[Value, ...]:
    tested = Value("Test examples", f"{len(students.test):,}")
    if not len(students.right):
        return training_size(students), tested
    return (
        Value("Test error of Gibbs", f"{students.gibbs_error:.1%}"),
        Value("Test error of Bayes", f"{students.bayes_error:.1%}"),
        baseline_value(students.baseline),
        training_size(students),
    )


def draw(lab: Lab, given: StudentsNeeds) -> Plot:
    students = given.students
    plot = with_notices(
        empty_picture("What the students have learnt", _WIDTH, _HEIGHT), lab, students
    )
    if students is None:
        return plot
    selection = students.data.selection
    subtitle = assumption(lab, students)
    positive = selection.name(1)
    negative = selection.name(-1)
    trained = len(students.weights) > 0
    if tiles.has_pictures(students.data):
        marks = _examples(students) + (_weights_as_pictures(students) if trained else [])
        caption = f"Ink on a blue pixel speaks for {positive}, and on an orange one for {negative}."
        hint = "Add training examples, and watch the mean of the students sharpen."
        coloured: dict[str, Colour] = {
            "blue pixel": "positive",
            "orange one": "negative",
            "mean of the students": "bayes",
        }
    else:
        marks = _weights_by_feature(students) if trained else []
        cause = "a word or a large value" if any(students.data.words) else "a large value"
        caption = f"A mean weight above 0 makes {cause} speak for {positive}, not {negative}."
        subtitle = f"Standardised weights, to compare features in any units. {subtitle}".strip()
        hint = "Add examples, and the students' spread shrinks from 1."
        coloured = {"mean weight": "bayes", "students' spread": "gibbs"}
        if (count := len(students.data.names)) > _MOST_FEATURES:
            largest = f"These are the {_MOST_FEATURES} largest of {count} weights."
            subtitle = f"{subtitle.removesuffix('.')}. {largest}"
    if not len(students.test):
        hint = "No row is left to test on: lower m to see the test errors."
    plot = replace(plot, caption=caption, hint=hint, coloured_words=coloured)
    if len(students.right):
        plot = with_caption(plot, students, caption, error=students.bayes_error)
    return replace(
        plot,
        marks=tuple(marks),
        subtitle=subtitle,
        columns=students.columns,
        values=_values(students),
    )


def _what_was_learnt(students: Students) -> str:
    selection = students.data.selection
    trained = selection.size - len(students.test)
    drawn = students.count - trained
    extra = f" and {counted(drawn, 'drawn digit')}" if drawn else ""
    return (
        f"Trained on {trained:,} of the {selection.size:,} rows{extra}, with "
        f"{quoted(selection.name(1, most=60))} as positive against "
        f"{quoted(selection.name(-1, most=60))} in column {quoted(selection.table.label)}."
    )


VIEW = View("real-students", draw, StudentsNeeds)
SCENE = Scene(
    "real-students",
    "The students",
    TAB,
    question="What does a perceptron see in real data?",
    layout=alone(VIEW),
    controls=Controls(
        (Real.examples, TableData.table, *CLASSES),
        more=(
            Real.assumed_noise,
            Shared.noise,
            TableData.features,
            TableData.categories,
            Shared.seed,
        ),
        implies=TABLE_IMPLIES,
        by_hand=(TableData.added, TableData.drawn),
    ),
)
COMMAND = Command(
    STUDENTS,
    "the mean student's weights, in the units of the table",
    VIEW,
    defaults=Real.examples.to(None),
    report=_what_was_learnt,
)
TOPIC = Topic(commands=(COMMAND,), scenes=(SCENE,))
