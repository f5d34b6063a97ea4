"""What the students have learnt: their weights as pictures, or feature by feature."""

import math
from dataclasses import replace

import numpy as np

from app.data.table_settings import TableData
from app.model.lab import Lab, Shared
from app.plotting.marks import Curve, Dots, Mark, segments
from app.plotting.plot import Plot
from app.plotting.ticks import round_up
from app.scenes.scene import Controls, Scene, Topic, alone
from app.scenes.view import View
from app.topics.real_data import tiles
from app.topics.real_data.controls import CLASSES
from app.topics.real_data.settings import TAB, Real
from app.topics.real_data.tiles import words
from app.topics.real_data.training import (
    MOST_SCORED,
    MOST_SHOWN,
    Students,
    blank,
    needs,
    readout,
    with_notices,
)
from app.words import counted, shortened

_WIDTH, _HEIGHT = 19.0, 9.4
_MOST_FEATURES = 30


def _examples(students: Students) -> list[Mark]:
    data, count, across = students.data, students.count, MOST_SHOWN // 2
    places = [
        (0.1 + 1.35 * (n % across), 8.6 - 1.35 * (n // across), 1.2)
        for n in range(len(students.latest))
    ]
    heading = counted(count, "training example")
    if count > MOST_SHOWN:
        heading = f"The last {MOST_SHOWN} of {heading}"
    if students.has_yours:
        heading += ", with yours at the end"
    return [
        words(heading, 0.1, 9.05, (1, 0)),
        *(tiles.row_picture(data, *each) for each in zip(students.latest, places, strict=True)),
        *tiles.class_frames(data.selection, places, students.latest_labels, "Labelled"),
    ]


def _weights_as_pictures(students: Students) -> list[Mark]:
    places = [(0.1 + 2.8 * n, 4.0, 2.6) for n in range(MOST_SCORED)] + [(14.9, 4.7, 4.0)]
    weights = [*students.weights[:MOST_SCORED], students["weight"]]
    pairs = zip(weights, places, strict=True)
    marks: list[Mark] = [
        words(f"The weights of {MOST_SCORED} Gibbs students", 0.1, 4.5, (1, 0), "gibbs"),
        words(f"Mean of {len(students.weights)} students", 16.9, 5.15, colour="bayes"),
        *(tiles.weights_picture(students.data, each, place) for each, place in pairs),
        tiles.frames("gibbs", "gibbs", places[:-1], 0.6),
        tiles.frames("bayes", "bayes", places[-1:], 0.9),
    ]
    if len(students.test):
        for (left, _, size), error in zip(places, students.errors, strict=False):
            marks.append(words(f"errs {error:.0%}", left + size / 2, 0.95))
        marks.append(words(f"the vote errs {students.bayes_error:.0%}", 16.9, 0.3))
    return marks


def _weights_by_feature(students: Students) -> list[Mark]:
    """One or two columns of names, each beside its mean weight and a bar for the spread."""
    mean, spread = students["weight"][:-1], students["weight_sd"][:-1]
    order = np.argsort(-np.abs(mean), kind="stable")[:_MOST_FEATURES]
    order = order[np.argsort(-mean[order], kind="stable")]
    columns = 1 if len(order) <= _MOST_FEATURES // 2 else 2
    rows, width = max(math.ceil(len(order) / columns), 1), _WIDTH / columns
    reach = round_up(max([1.0, *(np.abs(mean) + spread)[order]]), (1, 2, 3, 4, 5, 7, 10))
    half, zeros = (6.0, [12.4]) if columns == 1 else (1.9, [7.3, 7.3 + width])
    pitch = min(8.5 / rows, 1.3)
    column, row = np.divmod(np.arange(len(order)), rows)
    zero, y = np.array(zeros)[column], _HEIGHT - pitch * (row + 0.5)
    x, bar = zero + half * mean[order] / reach, half * spread[order] / reach
    foot = _HEIGHT - pitch * rows
    marks: list[Mark] = [
        Curve("axis", "grid", *segments(zero - half, y, zero + half, y), weight=0.3, guide=True),
        Curve("axis", "grey", *segments(zeros, foot, zeros, _HEIGHT), weight=0.4, guide=True),
        Curve("gibbs", "gibbs", *segments(x - bar, y, x + bar, y), label="Spread of the students"),
        Dots("bayes", "bayes", x, y, size=1.2, label="Mean weight"),
    ]
    for place, left, height in zip(order, zero - half - 0.2, y, strict=True):
        name = shortened(students["feature"][place], 24 if columns == 2 else 28)
        marks.append(words(name, left, height, (-1, 0)))
    for at in zeros:
        ends = {-1: f"−{reach:g}", 0: "0", 1: f"{reach:g}"}
        marks += [words(text, at + side * half, foot - 0.4) for side, text in ends.items()]
    return marks


def draw(lab: Lab, students: Students | None) -> Plot:
    plot = with_notices(blank("What the students have learnt", _WIDTH, _HEIGHT), lab, students)
    if students is None:
        return plot
    selection, numbers = students.data.selection, [*readout(students)]
    positive, negative, trained = selection.name(1), selection.name(-1), len(students.weights)
    if selection.table.pixel_places is not None:
        marks = _examples(students) + (_weights_as_pictures(students) if trained else [])
        caption = (
            f"Ink on a blue pixel speaks for {positive}, and on an orange one for {negative}. Each "
            "student is partly chance, which their mean averages away."
        )
    else:
        marks = _weights_by_feature(students) if trained else []
        caption = (
            f"A weight above 0 means that a large value speaks for {positive}, and not {negative}. "
            "Each bar is one standard deviation either way, which is 1 before any example."
        )
        if (count := len(students.data.names)) > _MOST_FEATURES:
            numbers.append(f"the {_MOST_FEATURES} largest of {count} weights")
    if len(students.right):
        gibbs, bayes = students.gibbs_error, students.bayes_error
        numbers.append(f"test error: Gibbs {gibbs:.1%}, Bayes {bayes:.1%}")
    return replace(
        plot, marks=tuple(marks), caption=caption, columns=students.columns, readout=tuple(numbers)
    )


SCENE = Scene(
    "real-students",
    "The students, as pictures",
    TAB,
    question="What does a perceptron see in handwriting?",
    group="real data",
    layout=alone(View("real-students", draw, needs)),
    controls=Controls(
        (Real.examples, TableData.table, *CLASSES),
        more=(Real.assumed_noise, Shared.noise, TableData.features, Shared.seed),
        implies=TABLE_IMPLIES,
        by_hand=(TableData.added, TableData.drawn),
    ),
    leads_to=("real-vote", "real-pad"),
)
TOPIC = Topic(scenes=(SCENE,))
