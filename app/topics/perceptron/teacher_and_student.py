"""Two weights: the teacher's arrow, the student's, and the wedges in which they disagree."""

import math
from typing import Literal

import numpy as np

from app.model.lab import Lab
from app.model.settings import NO_CHANGES, Changes
from app.plotting.marks import Curve, Dots, Mark, floats, segments
from app.plotting.plot import Axis, Plot
from app.plotting.points import CLASSES
from app.plotting.shapes import ORIGIN, angle_of, arc, arrow, beside, sector
from app.scenes.scene import Scene, Topic, alone
from app.scenes.tool import Hover, Pointer, Tool
from app.scenes.view import View, hidden_in
from app.topics.perceptron.settings import TAB
from app.topics.perceptron.small_perceptron import CIRCLE, Training
from app.words import counted, percent, stated
from numerics.arrays import Floats
from numerics.perceptron.small import direction

AXIS = Axis("", -1.17, 1.17)  # for both x and y
RIGHT_ANGLE = np.pi / 2
LONGEST_ARROW = 1.05
SHORTEST_ARROW = 0.15
GRAB_DISTANCE = 0.07  # how near an arrow the pointer must be to drag it


def _turn_between(start: float, end: float) -> float:
    """The angle from one direction to another, the shorter way round: from −π to π."""
    return (end - start + np.pi) % (2 * np.pi) - np.pi


def boundaries(normals: Floats, radius: float = 1) -> tuple[Floats, Floats]:
    """The lines through the centre that are at right angles to these vectors."""
    normals = np.reshape(normals, (-1, 2))
    x, y = radius * direction(np.arctan2(normals[:, 1], normals[:, 0]) + RIGHT_ANGLE).T
    return segments(-x, -y, x, y)


def _student_scale(training: Training) -> float:
    """Only its direction matters, so a student that outgrows the picture is drawn smaller."""
    shown = training.path[-2:] if training.just_corrected else training.path[-1:]
    longest = float(np.linalg.norm(shown, axis=1).max())
    return LONGEST_ARROW / max(longest, LONGEST_ARROW)


def _student_tip(training: Training) -> Floats:
    return _student_scale(training) * training.path[-1]


def _teacher_tip(training: Training) -> Floats:
    length = float(np.hypot(*training.teacher))
    return training.teacher * LONGEST_ARROW / max(length, LONGEST_ARROW)


def _background(training: Training) -> list[Mark]:
    """The two classes, the wedges, and the angle θ, which the wedges share with the arrows."""
    teacher = angle_of(training.teacher)
    turn = _turn_between(teacher, angle_of(training.path[-1]))
    right, left = teacher - RIGHT_ANGLE, teacher + RIGHT_ANGLE  # the ends of its boundary
    upper_wedge = max(right + turn / 2, left + turn / 2, key=math.sin)
    words = "they disagree:\n" + stated("θ/π", percent(training.error))
    return [
        sector("ground", "positive", right, left, opacity=0.1),
        sector("ground", "negative", left, left + np.pi, opacity=0.1),
        sector("wedge", "orange", right, right + turn, opacity=0.42),
        sector("wedge", "orange", left, left + turn, opacity=0.42),
        Curve("teacher", "teacher", *boundaries(training.teacher), weight=0.7, guide=True),
        Curve("student", "rule", *boundaries(training.path[-1]), weight=0.7, guide=True),
        beside("wedge", "amber", direction(upper_wedge), upper_wedge, words),
        *_angle(teacher, turn),
    ]


def _angle(start: float, turn: float) -> list[Mark]:
    """The arc of θ and its name, if there is room between the arrows."""
    if abs(turn) <= 0.12:
        return []
    middle = start + turn / 2
    radius = 0.2 if abs(turn) > 0.35 else 0.4
    return [
        Curve("angle", "ink", *arc(start, start + turn, radius), weight=0.45),
        beside("angle", "ink", radius * direction(middle), middle, "θ", gap=0.02),
    ]


def _arrows(training: Training) -> list[Mark]:
    teacher = _teacher_tip(training)
    student = _student_tip(training)
    turn = _turn_between(angle_of(teacher), angle_of(student))
    # Where the arrows are close, their names are turned apart so that they do not overlap.
    apart = np.copysign(max(0, RIGHT_ANGLE - 1.5 * abs(turn)), turn)
    return [
        *arrow("teacher", "teacher", ORIGIN, teacher, weight=1.3),
        *arrow("student", "rule", ORIGIN, student, weight=1.3),
        beside("teacher", "teacher", teacher, angle_of(teacher) - apart, "teacher", gap=0.07),
        beside("student", "rule", student, angle_of(student) + apart, "student w", gap=0.07),
    ]


def _correction(training: Training) -> list[Mark]:
    """After a mistake: the student's old arrow, and the step from there to the new one."""
    if not training.just_corrected:
        return []
    before = _student_scale(training) * training.path[-2]
    after = _student_tip(training)
    sign = training.labels[-1]
    colour, _ = CLASSES[sign]
    name = "+ x" if sign > 0 else "− x"
    name_place = (2 * before + after) / 3
    outwards = np.copysign(RIGHT_ANGLE, _turn_between(angle_of(after), angle_of(before)))
    return [
        *arrow("step", "rule", ORIGIN, before, weight=0.6, dash="dashed"),
        *arrow("step", colour, before, after),
        beside("step", colour, name_place, angle_of(after - before) + outwards, name),
    ]


def _examples(training: Training) -> list[Mark]:
    x, y = training.inputs.T
    size = 1.4 if len(training.labels) <= 30 else 1.0
    marks: list[Mark] = []
    for sign, (colour, shape) in CLASSES.items():
        chosen = training.labels == sign
        name = "Label +1" if sign > 0 else "Label −1"
        marks.append(Dots(colour, colour, x[chosen], y[chosen], shape=shape, size=size, label=name))
    if len(training.flipped):
        where = x[training.flipped], y[training.flipped]
        marks.append(Dots("flipped", "ink", *where, hollow=True, size=1.7 * size, label="Flipped"))
    if len(x):
        marks.append(Dots("last", "ink", x[-1:], y[-1:], shape="square", hollow=True, size=2.5))
        marks.append(beside("last", "ink", training.inputs[-1], RIGHT_ANGLE, "x", gap=0.07))
    return marks


def _caption(training: Training) -> str:
    if training.just_corrected:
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
    if (scale := _student_scale(training)) < 0.995:
        numbers.append(f"arrows at {percent(scale)} of their size")
    if "student" in hidden_in("teacher", lab):
        title = "A perceptron and its labels"
        numbers = numbers[:1]
    return Plot(
        title,
        AXIS,
        AXIS,
        (*_background(training), *_arrows(training), *_correction(training), *_examples(training)),
        caption=_caption(training),
        square=True,
        bare=True,
        hint="Click in a wedge to teach it, or drag an arrow.",
        readout=tuple(numbers),
    )


def _vector_to(pointer: Pointer, *, shortest: float, longest: float) -> Floats:
    """The vector from the centre to the pointer, with its length kept within these limits."""
    place = floats(pointer.x, pointer.y)
    return direction(angle_of(place)) * np.clip(np.hypot(*place), shortest, longest)


def _distance_to_arrow(tip: Floats, pointer: Pointer) -> float:
    """The part next to the centre does not count, since both arrows pass through it."""
    place = floats(pointer.x, pointer.y)
    along = np.clip(place @ tip / (tip @ tip + 1e-12), 0.3, 1)
    return float(np.hypot(*(place - along * tip)))


def _arrow_under(pointer: Pointer) -> Literal["student", "teacher"] | None:
    training = CIRCLE.training(pointer.lab)
    to_student = _distance_to_arrow(_student_tip(training), pointer)
    to_teacher = _distance_to_arrow(_teacher_tip(training), pointer)
    if min(to_student, to_teacher) <= GRAB_DISTANCE:
        return "student" if to_student <= to_teacher else "teacher"
    return None


class EditCircle(Tool):
    """A click adds an example, and a drag moves the student's arrow or the teacher's."""

    def hover(self, pointer: Pointer) -> Hover:
        return Hover(cursor="grab" if _arrow_under(pointer) else "cross")

    def click(self, pointer: Pointer) -> Changes:
        if np.hypot(pointer.x, pointer.y) < 1.05:
            return CIRCLE.add_example(pointer.lab, _vector_to(pointer, shortest=0.02, longest=1))
        return NO_CHANGES

    def drag(self, start: Pointer, now: Pointer) -> Changes | None:
        weights = _vector_to(now, shortest=SHORTEST_ARROW, longest=LONGEST_ARROW)
        match _arrow_under(start):
            case "student":
                return CIRCLE.move_student(start.lab, weights)
            case "teacher":
                return CIRCLE.move_teacher(weights)
            case None:
                return None


VIEW = View("teacher", draw, tool=EditCircle())
SCENE = Scene(
    "teacher",
    "Teacher and student",
    TAB,
    question="How does a perceptron learn?",
    group="first steps",
    layout=alone(VIEW),
    controls=CIRCLE.controls(),
    leads_to=("students", "globe"),
    summary=lambda _: "two weights",
    timeline=CIRCLE.timeline(),
)
TOPIC = Topic(scenes=(SCENE,))
