"""Three weights: the students form a globe, and each example is a great circle on it."""

import math
from dataclasses import dataclass
from typing import Literal

import numpy as np

from app.model.kinds import Vector
from app.model.lab import Lab, Shared
from app.model.settings import NO_CHANGES, Changes, Part, Section, Setting
from app.plotting.globe import ball, frame_at, great_circles, pixels, projected, surface
from app.plotting.marks import Curve, Dots, Mark, Note, Shade, floats
from app.plotting.plot import Axis, Plot
from app.plotting.points import CLASSES
from app.running.experiment import Experiment, Result, Stream
from app.scenes.needs import Needs, required
from app.scenes.scene import Layout, Scene, Topic
from app.scenes.tool import Hover, Pointer, Tool
from app.scenes.view import View
from app.topics.perceptron.settings import TAB
from app.topics.perceptron.small_perceptron import GLOBE, Training
from app.topics.perceptron.small_posterior import GLOBE_ERRORS, GLOBE_RUN, SmallPosterior
from app.words import percent, stated
from numerics.arrays import Floats
from numerics.line.best import fewest_errors
from numerics.line.lines import points_of
from numerics.perceptron.gaussian import error_factor
from numerics.perceptron.small import Cloud, count_errors, is_mistake

AXIS = Axis("", -1.12, 1.12)  # for both x and y
GRAB_DISTANCE = 0.06  # how near the teacher or the student the pointer must be to drag it
TURN_PER_RADIUS = 1.3  # the angle by which a drag as long as its radius turns the globe


# fmt: off
class Viewpoint(Section, prefix="globe"):
    facing = Setting[tuple[float, ...]](
        (0.0, 0.25), Vector(2), "Facing", "The longitude and latitude in the middle, in radians.",
        part=Part.NAVIGATION)
# fmt: on


def _frame(lab: Lab) -> Floats:
    return frame_at(*lab[Viewpoint.facing])


@dataclass(frozen=True, eq=False)
class GlobeMap(Result):
    # ½ ± half of each student's relative probability before the last example. The sign is + where
    # the student gets that example right.
    values: Floats


def _map(lab: Lab) -> Stream[GlobeMap]:
    inputs, labels = GLOBE.examples(lab)
    inside, students = pixels(_frame(lab), 96 if lab.draft else 440)
    errors = yield from count_errors(students, inputs[:-1], labels[:-1])
    fewest = 0
    if lab.noise:  # the best students may lie on the far side, and so not be among the pixels
        fewest = yield from fewest_errors(*points_of(inputs[:-1], labels[:-1]))
    probability_by_errors = error_factor(lab.noise) ** np.arange(len(labels) + 1.0)
    probabilities = probability_by_errors[np.maximum(errors - fewest, 0)]
    if len(labels):
        probabilities[is_mistake(students, inputs[-1], labels[-1])] *= -1
    values = np.full(inside.shape, 0.5)
    values[inside] += probabilities / 2
    yield GlobeMap(lab, {}, values)


GLOBE_MAP = Experiment("globe-map", (*GLOBE.example_reads, Viewpoint.facing, Shared.draft), _map)


class ThreeWeightsNeeds(Needs):
    run = required(GLOBE_RUN.of)
    shading = required(GLOBE_MAP.of)


def _cuts(training: Training, frame: Floats) -> list[Mark]:
    """The great circle along which each example cuts the globe. The last one is bold."""
    marks: list[Mark] = []
    for sign, (colour, _) in CLASSES.items():
        circles = great_circles(frame, training.inputs[training.labels == sign])
        marks.append(Curve("cuts", colour, *circles, weight=0.35, label="Examples", guide=True))
    if len(training.labels):
        colour, _ = CLASSES[training.labels[-1]]
        last = great_circles(frame, training.inputs[-1])
        marks.append(Curve("cuts", colour, *last, weight=1.2, guide=True))
    return marks


def _students_and_teacher(
    training: Training, run: SmallPosterior[Cloud], frame: Floats
) -> list[Mark]:
    drawn = projected(frame, run.students)
    marks: list[Mark] = [Dots("gibbs", "ink", *drawn, hollow=True, size=0.6, label="Gibbs")]
    mean = run.posterior.mean()
    if np.linalg.norm(mean) > 0.1:
        marks.append(Dots("mean", "bayes", *projected(frame, mean), size=1.6, label="Their mean"))
    student = projected(frame, training.path[-1])
    teacher = projected(frame, training.teacher)
    marks.append(Dots("student", "rule", *student, shape="diamond", size=1.5, label="Student"))
    marks.append(Dots("teacher", "teacher", *teacher, shape="star", size=2, label="Teacher"))
    return marks


def _caption(training: Training, noise: float) -> str:
    if not len(training.labels):
        return "Each place on the globe is a student, and each example will cut it along a circle."
    if noise == 0.5:
        return "At λ = ½ the labels say nothing, so every student stays equally probable."
    effect = "made less probable" if noise else "cut off"
    return (
        "Each place is a student, and each example a circle. The last one "
        f"{effect} the amber part, and Y is the share of the probability that it left."
    )


def _on_the_far_side(training: Training, shading: GlobeMap, frame: Floats) -> tuple[str, ...]:
    phrases = []
    if np.isnan(projected(frame, training.teacher)).any():
        phrases.append("the teacher is on the far side")
    if np.abs(shading.values - 0.5).max() < 0.1:
        phrases.append("the probable students are on the far side")
    return tuple(phrases)


def draw(lab: Lab, given: ThreeWeightsNeeds) -> Plot:
    training = GLOBE.training(lab)
    frame = _frame(lab)
    edges = floats(-1, 1)
    marks = [
        Shade(
            "shading", "gibbs", edges, edges, given.shading.values, opacity=0.7, colour_map="cut"
        ),
        *ball(),
        *_cuts(training, frame),
        *_students_and_teacher(training, given.run, frame),
    ]
    if len(training.labels):
        words = f"the last example left {stated('Y', percent(given.run.posterior.kept), verb='')}"
        marks.append(Note("kept", "amber", floats(0), floats(-1.01), words, towards=(0, -1)))
    return Plot(
        "With three weights, a globe",
        AXIS,
        AXIS,
        tuple(marks),
        caption=_caption(training, lab.noise),
        square=True,
        bare=True,
        hint="Drag to turn it, or click to add an example.",
        readout=_on_the_far_side(training, given.shading, frame),
        globe=frame,
    )


def _marker_under(pointer: Pointer) -> Literal["student", "teacher"] | None:
    training = GLOBE.training(pointer.lab)
    x, y = projected(_frame(pointer.lab), np.array([training.teacher, training.path[-1]]))
    to_teacher, to_student = np.nan_to_num(np.hypot(x - pointer.x, y - pointer.y), nan=np.inf)
    if min(to_teacher, to_student) < GRAB_DISTANCE:
        return "teacher" if to_teacher <= to_student else "student"
    return None


def _turn_globe(start: Pointer, now: Pointer) -> Changes:
    longitude, latitude = start.lab[Viewpoint.facing]
    longitude = math.remainder(longitude - TURN_PER_RADIUS * (now.x - start.x), 2 * np.pi)
    latitude = min(max(latitude - TURN_PER_RADIUS * (now.y - start.y), -np.pi / 2), np.pi / 2)
    return Viewpoint.facing.to((round(longitude, 3), round(latitude, 3)))


class EditGlobe(Tool):
    """A click adds an example. A drag moves the teacher or the student, or else turns the globe."""

    def hover(self, pointer: Pointer) -> Hover:
        return Hover(cursor="grab")

    def click(self, pointer: Pointer) -> Changes:
        """The example's circle passes through the click, and comes nearest to the middle there."""
        if np.hypot(pointer.x, pointer.y) >= 1:
            return NO_CHANGES
        frame = _frame(pointer.lab)
        right, _, facing = frame
        middle = facing + 1e-3 * right  # a little off, so that a click right there works too
        place = surface(frame, pointer.x, pointer.y)
        normal = np.cross(place, np.cross(middle, place))
        return GLOBE.add_example(pointer.lab, 0.7 * normal / np.linalg.norm(normal))

    def drag(self, start: Pointer, now: Pointer) -> Changes:
        weights = 0.9 * surface(_frame(start.lab), now.x, now.y)
        match _marker_under(start):
            case "student":
                return GLOBE.move_student(start.lab, weights)
            case "teacher":
                return GLOBE.move_teacher(weights)
            case None:
                return _turn_globe(start, now)


VIEW = View("globe", draw, ThreeWeightsNeeds, tool=EditGlobe())
SCENE = Scene(
    "globe",
    "Three weights",
    TAB,
    question="What does one more example rule out?",
    group="first steps",
    layout=Layout(((VIEW, GLOBE_ERRORS),), widths=(5, 3), captions=(VIEW,)),
    controls=GLOBE.controls(Viewpoint.facing),
    leads_to=("planes", "learning-curves"),
    summary=lambda _: "three weights",
    timeline=GLOBE.timeline(),
)
TOPIC = Topic(scenes=(SCENE,))
