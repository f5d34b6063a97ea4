"""The marks of the disc of inputs: two arrows, the wedges between their borders, and examples."""

import math
from typing import NamedTuple

import numpy as np

from app.plotting.marks import Colour, Curve, Dots, Mark, Note, floats, segments
from app.plotting.plot import Axis
from app.plotting.points import CLASSES
from app.plotting.shapes import ORIGIN, angle_of, arc, arrow, beside, handle, sector
from app.topics.perceptron.small_perceptron import Training
from app.words import percent, stated
from numerics.arrays import Floats
from numerics.perceptron.small import direction

AXIS = Axis("", -1.17, 1.17)  # for both x and y
RIGHT_ANGLE = np.pi / 2
LONGEST_ARROW = 1.05
HANDLE_GAP = 0.035  # an arrow stops this far short of its handle, which would hide its head
_NAME_SIZE = floats(0.42, 0.12)  # about the width and height of an arrow's name
_WIDEST_NAME = 0.75  # with the largest text
_NAME_TURNS = floats(0, 0.7, -0.7, 1.4, -1.4, 1.8, -1.8)  # to try, in this order
_NAME_GAP = 0.1  # from an arrow's tip
_DOT_RADIUS = 0.03


class Tips(NamedTuple):
    """Where the two arrows end in the picture."""

    teacher: Floats
    student: Floats

    @property
    def turn(self) -> float:
        """The angle from the teacher to the student."""
        return _turn_between(angle_of(self.teacher), angle_of(self.student))


def _turn_between(start: float, end: float) -> float:
    """The angle from one direction to another, the shorter way round: from −π to π."""
    return (end - start + np.pi) % (2 * np.pi) - np.pi


def boundaries(normals: Floats, radius: float = 1) -> tuple[Floats, Floats]:
    """The lines through the centre that are at right angles to these vectors."""
    normals = np.reshape(normals, (-1, 2))
    x, y = radius * direction(np.arctan2(normals[:, 1], normals[:, 0]) + RIGHT_ANGLE).T
    return segments(-x, -y, x, y)


def student_scale(training: Training) -> float:
    """Only its direction matters, so a student that outgrows the picture is drawn smaller."""
    shown = training.path[-2:] if training.just_corrected else training.path[-1:]
    longest = float(np.linalg.norm(shown, axis=1).max())
    return LONGEST_ARROW / max(longest, LONGEST_ARROW)


def tips_of(training: Training) -> Tips:
    teacher_scale = LONGEST_ARROW / max(float(np.hypot(*training.teacher)), LONGEST_ARROW)
    return Tips(teacher_scale * training.teacher, student_scale(training) * training.path[-1])


def wedge_middles(tips: Tips) -> tuple[float, float]:
    """The angles of the middles of the two wedges."""
    between_arrows = angle_of(tips.teacher) + tips.turn / 2
    return between_arrows - RIGHT_ANGLE, between_arrows + RIGHT_ANGLE


def background(tips: Tips, *, symbols: bool = True) -> list[Mark]:
    """The two classes, the wedges, and the angle θ, which the wedges share with the arrows."""
    teacher = angle_of(tips.teacher)
    turn = tips.turn
    right, left = teacher - RIGHT_ANGLE, teacher + RIGHT_ANGLE  # the ends of its boundary
    upper_wedge = max(wedge_middles(tips), key=math.sin)
    share = percent(abs(turn) / np.pi)
    words = "they disagree:\n" + (stated("θ/π", share) if symbols else share)
    return [
        sector("ground", "positive", right, left, opacity=0.1),
        sector("ground", "negative", left, left + np.pi, opacity=0.1),
        sector("wedge", "orange", right, right + turn, opacity=0.42),
        sector("wedge", "orange", left, left + turn, opacity=0.42),
        Curve("teacher", "teacher", *boundaries(tips.teacher), weight=0.7, guide=True),
        Curve("student", "rule", *boundaries(tips.student), weight=0.7, guide=True),
        beside("wedge", "amber", direction(upper_wedge), upper_wedge, words),
        *(_angle(teacher, turn) if symbols else ()),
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


def _short_of_handle(tail: Floats, tip: Floats) -> Floats:
    length = max(float(np.hypot(*(tip - tail))), 2 * HANDLE_GAP)
    return tip + (tail - tip) * HANDLE_GAP / length


def _name_beside(
    name: str, colour: Colour, tip: Floats, angle: float, text: str, *, inputs: Floats
) -> Note:
    """An arrow's name, in the direction of the angle, or turned from it to where there is room."""
    angles = angle + _NAME_TURNS
    towards = direction(angles)
    places = tip + _NAME_GAP * towards
    # From each place to the middle of the words, as a share of their size.
    offsets = 0.5 * towards / np.abs(towards).max(axis=1, keepdims=True)
    gaps = np.abs(inputs[:, None] - (places + offsets * _NAME_SIZE))
    examples_under = np.all(gaps < _NAME_SIZE / 2 + _DOT_RADIUS, axis=2).sum(axis=0)
    # Large text could reach past the picture's side, and be pushed onto the handle.
    widest_middles = places[:, 0] + offsets[:, 0] * _WIDEST_NAME
    may_overhang = np.abs(widest_middles) + _WIDEST_NAME / 2 > AXIS.high
    best = np.lexsort((may_overhang, examples_under))[0]
    return beside(name, colour, tip, angles[best], text, gap=_NAME_GAP)


def arrows(tips: Tips, inputs: Floats, *, symbols: bool = True) -> list[Mark]:
    teacher, student = tips
    # Where the arrows are close, their names are turned apart so that they do not overlap.
    apart = np.copysign(max(0, RIGHT_ANGLE - 1.5 * abs(tips.turn)), tips.turn)
    teacher_side = angle_of(teacher) - apart
    student_side = angle_of(student) + apart
    student_name = "student w" if symbols else "student"
    return [
        *arrow("teacher", "teacher", ORIGIN, _short_of_handle(ORIGIN, teacher), weight=1.3),
        *arrow("student", "rule", ORIGIN, _short_of_handle(ORIGIN, student), weight=1.3),
        *handle("teacher", "teacher", *teacher),
        *handle("student", "rule", *student),
        _name_beside("teacher", "teacher", teacher, teacher_side, "teacher", inputs=inputs),
        _name_beside("student", "rule", student, student_side, student_name, inputs=inputs),
    ]


def old_student(tip: Floats) -> list[Mark]:
    return arrow("step", "rule", ORIGIN, tip, weight=0.6, dash="dashed")


def step_arrow(tail: Floats, tip: Floats, label: int, name: str) -> list[Mark]:
    """An example as an arrow, in the colour of its label. Its name is on the side of the rim."""
    colour, _ = CLASSES[label]
    name_place = (2 * tail + tip) / 3
    outwards = np.copysign(RIGHT_ANGLE, _turn_between(angle_of(tip), angle_of(tail)))
    marks = arrow("step", colour, tail, _short_of_handle(tail, tip))
    if name:
        marks.append(beside("step", colour, name_place, angle_of(tip - tail) + outwards, name))
    return marks


def step_name(label: int) -> str:
    return "+ x" if label > 0 else "− x"


def correction(training: Training) -> list[Mark]:
    """After a mistake: the student's old arrow, and the step from there to the new one."""
    if not training.just_corrected:
        return []
    before, after = student_scale(training) * training.path[-2:]
    label = training.labels[-1]
    return [*old_student(before), *step_arrow(before, after, label, step_name(label))]


def labelled_inputs(training: Training) -> list[Mark]:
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
    return marks


def framed_input(place: Floats) -> list[Mark]:
    """A frame and the name x, for the example that the student has just learnt from."""
    return [
        Dots("last", "ink", place[:1], place[1:], shape="square", hollow=True, size=2.5),
        beside("last", "ink", place, RIGHT_ANGLE, "x", gap=0.1),
    ]


def examples(training: Training) -> list[Mark]:
    last = framed_input(training.inputs[-1]) if len(training.labels) else []
    return [*labelled_inputs(training), *last]
