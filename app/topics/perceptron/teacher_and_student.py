"""Two weights: the teacher's arrow, the student's, and the wedges in which they disagree."""

import math

import numpy as np

from app.model.lab import Lab, Shared
from app.model.settings import Changes
from app.plotting.marks import Curve, Dots, Mark, floats, segments
from app.plotting.plot import Axis, Plot
from app.plotting.points import CLASSES
from app.plotting.shapes import ORIGIN, angle_of, arc, arrow, beside, sector
from app.scenes.scene import Controls, Drag, Scene, Topic, Touch, alone
from app.scenes.view import View, hidden_in
from app.topics.perceptron.settings import TAB
from app.topics.perceptron.small_perceptron import CIRCLE, Training
from app.words import counted, percent, stated
from numerics.arrays import Floats
from numerics.perceptron.small import direction

AROUND = Axis("", -1.17, 1.17)
QUARTER = np.pi / 2
LONGEST, SHORTEST = 1.05, 0.15  # arrows, as drawn
GRIP = 0.07


def turn_between(start: float, end: float) -> float:
    """The shorter way round, from −π to π."""
    return (end - start + np.pi) % (2 * np.pi) - np.pi


def boundaries(normals: Floats, reach: float = 1) -> tuple[Floats, Floats]:
    """The lines through the centre that are at right angles to these vectors."""
    normals = np.reshape(normals, (-1, 2))
    x, y = reach * direction(np.arctan2(normals[:, 1], normals[:, 0]) + QUARTER).T
    return segments(-x, -y, x, y)


def _shrinkage(training: Training) -> float:
    """Only its direction matters, so a student that outgrows the picture is drawn smaller."""
    shown = training.path[-2:] if training.just_turned else training.path[-1:]
    return LONGEST / max(float(np.linalg.norm(shown, axis=1).max()), LONGEST)


def _teacher_tip(training: Training) -> Floats:
    return training.teacher * LONGEST / max(float(np.hypot(*training.teacher)), LONGEST)


def _background(training: Training) -> list[Mark]:
    """The two classes, the wedges, and the angle θ, which the wedges share with the arrows."""
    teacher = angle_of(training.teacher)
    turn = turn_between(teacher, angle_of(training.path[-1]))
    marks: list[Mark] = [
        sector("ground", "positive", teacher - QUARTER, teacher + QUARTER, 0.1),
        sector("ground", "negative", teacher + QUARTER, teacher + 3 * QUARTER, 0.1),
        *(
            sector("wedge", "orange", edge, edge + turn, 0.42)
            for edge in (teacher - QUARTER, teacher + QUARTER)
        ),
        Curve("teacher", "teacher", *boundaries(training.teacher), weight=0.7, guide=True),
        Curve("student", "rule", *boundaries(training.path[-1]), weight=0.7, guide=True),
    ]
    middle = max((teacher + side + turn / 2 for side in (-QUARTER, QUARTER)), key=math.sin)
    words = "they disagree:\n" + stated("θ/π", percent(training.error))
    marks.append(beside("wedge", "amber", direction(middle), middle, words))
    between, radius = teacher + turn / 2, 0.2 if abs(turn) > 0.35 else 0.4
    if abs(turn) > 0.12:
        marks.append(Curve("angle", "ink", *arc(teacher, teacher + turn, radius), weight=0.45))
        marks.append(beside("angle", "ink", radius * direction(between), between, "θ", 0.02))
    return marks


def _arrows(training: Training) -> list[Mark]:
    scale = _shrinkage(training)
    teacher, student = _teacher_tip(training), scale * training.path[-1]
    turn = turn_between(angle_of(teacher), angle_of(student))
    apart = np.copysign(max(0, QUARTER - 1.5 * abs(turn)), turn)  # names make way for each other
    marks = [
        *arrow("teacher", "teacher", ORIGIN, teacher, 1.3),
        *arrow("student", "rule", ORIGIN, student, 1.3),
        beside("teacher", "teacher", teacher, angle_of(teacher) - apart, "teacher", 0.07),
        beside("student", "rule", student, angle_of(student) + apart, "student w", 0.07),
    ]
    if training.just_turned:
        before, sign = scale * training.path[-2], training.labels[-1]
        colour, middle = CLASSES[sign][0], (2 * before + student) / 3
        outwards = np.copysign(QUARTER, turn_between(angle_of(student), angle_of(before)))
        name = "+ x" if sign > 0 else "− x"
        marks += [
            *arrow("step", "rule", ORIGIN, before, 0.6, "dashed"),
            *arrow("step", colour, before, student),
            beside("step", colour, middle, angle_of(student - before) + outwards, name),
        ]
    return marks


def _examples(training: Training) -> list[Mark]:
    (x, y), size = training.inputs.T, 1.4 if len(training.labels) <= 30 else 1.0
    marks: list[Mark] = []
    for sign, (colour, shape) in CLASSES.items():
        chosen, name = training.labels == sign, "Label +1" if sign > 0 else "Label −1"
        marks.append(Dots(colour, colour, x[chosen], y[chosen], shape=shape, size=size, label=name))
    if len(training.flipped):
        where = x[training.flipped], y[training.flipped]
        marks.append(Dots("flipped", "ink", *where, hollow=True, size=1.7 * size, label="Flipped"))
    if len(x):
        last = training.inputs[-1]
        marks.append(Dots("last", "ink", x[-1:], y[-1:], shape="square", hollow=True, size=2.5))
        marks.append(beside("last", "ink", last, QUARTER, "x", 0.07))
    return marks


def _caption(training: Training) -> str:
    if training.just_turned:
        verb = "added x to" if training.labels[-1] > 0 else "took x from"
        start = "The student guessed wrongly for the example x, so it"
        if len(training.labels) - 1 in training.flipped:
            start = "Noise flipped the label of the example x, so the student"
        return f"{start} {verb} its old, dashed arrow. Its error is the amber share of the circle."
    return (
        "The teacher labels the side that its arrow points to ●, and the other side ▲. The student "
        "guesses by its own arrow, and errs in the amber wedges."
    )


def draw(lab: Lab) -> Plot:
    training = CIRCLE.training(lab)
    title = "A mistake turns the student" if len(training.labels) else "A teacher and a student"
    numbers = [
        counted(len(training.labels), "example"),
        counted(len(training.mistakes), "correction"),
        f"the student now errs on {percent(training.error)} of all points",
    ]
    if (scale := _shrinkage(training)) < 0.995:
        numbers.append(f"arrows at {percent(scale)} of their size")
    if "student" in hidden_in("teacher", lab):
        title, numbers = "A perceptron and its labels", numbers[:1]
    return Plot(
        title,
        AROUND,
        AROUND,
        (*_background(training), *_arrows(training), *_examples(training)),
        caption=_caption(training),
        square=True,
        bare=True,
        hint="Click in a wedge to teach it, or drag an arrow.",
        readout=tuple(numbers),
    )


def _within(x: float, y: float, longest: float, shortest: float = SHORTEST) -> Floats:
    return direction(angle_of(floats(x, y))) * np.clip(np.hypot(x, y), shortest, longest)


def click(lab: Lab, x: float, y: float) -> Changes:
    return CIRCLE.adding(lab, _within(x, y, 1, 0.02)) if np.hypot(x, y) < 1.05 else {}


def _distance_to_arrow(tip: Floats, place: Floats) -> float:
    along = np.clip(place @ tip / (tip @ tip + 1e-12), 0.3, 1)
    return float(np.hypot(*(place - along * tip)))


def grab(lab: Lab, x: float, y: float) -> Drag | None:
    training, place = CIRCLE.training(lab), floats(x, y)
    to_student = _distance_to_arrow(_shrinkage(training) * training.path[-1], place)
    to_teacher = _distance_to_arrow(_teacher_tip(training), place)
    if min(to_student, to_teacher) > GRIP:
        return None
    moving = CIRCLE.moving_student if to_student <= to_teacher else CIRCLE.moving_teacher
    return lambda x, y: moving(lab, _within(x, y, LONGEST))


VIEW = View("teacher", draw, touch=Touch(click, grab))
TIMELINE = CIRCLE.timeline()
SCENE = Scene(
    "teacher",
    "Teacher and student",
    TAB,
    question="How does a perceptron learn?",
    group="first steps",
    layout=alone(VIEW),
    controls=Controls(
        (CIRCLE.seen, Shared.noise),
        more=(Shared.seed,),
        by_hand=CIRCLE.by_hand,
        resets=CIRCLE.resets,
    ),
    leads_to=("students", "globe"),
    summary=lambda _: "two weights",
    timeline=TIMELINE,
)
TOPIC = Topic(scenes=(SCENE,))
