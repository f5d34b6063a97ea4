"""Version space with three weights: the students form a globe, which each example cuts."""

import math
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from app.model.kinds import Vector
from app.model.lab import Lab, Shared
from app.model.settings import NO_CHANGES, Changes, Part, Section, Setting
from app.plotting.globe import ball, frame_at, great_circles, pixels, projected, surface
from app.plotting.marks import Colour, Curve, Dots, Mark, Note, Shade, floats
from app.plotting.plot import Axis, Plot, Value
from app.plotting.shapes import beside, handle
from app.running.experiment import Experiment, Result, Stream
from app.scenes.learners import BAYES, GIBBS, PERCEPTRON
from app.scenes.motion import Frames, Shown, partly_drawn, progress
from app.scenes.needs import Needs, required
from app.scenes.tool import Hover, Pointer, Tool
from app.scenes.view import View, hidden_in
from app.topics.perceptron.small_perceptron import GLOBE, Training
from app.topics.perceptron.small_posterior import GLOBE_RUN, SmallPosterior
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


class ShadedGlobeNeeds(Needs):
    run = required(GLOBE_RUN.of)
    shading = required(GLOBE_MAP.of)


def _cuts(inputs: Floats, frame: Floats) -> list[Curve]:
    """The circles along which the earlier examples cut the globe, and a bold one for the last."""
    earlier = great_circles(frame, inputs[:-1])
    last = great_circles(frame, inputs[-1:])
    return [
        Curve("cuts", "grey", *earlier, weight=0.35, label="Examples", guide=True),
        Curve("cuts", "grey", *last, weight=1.2, label="Examples", guide=True),
    ]


def _students(run: SmallPosterior[Cloud], frame: Floats) -> list[Mark]:
    drawn = projected(frame, run.students)
    marks: list[Mark] = [
        Dots("gibbs", GIBBS.colour, *drawn, shape=GIBBS.shape, size=0.9, label="Gibbs")
    ]
    mean = run.posterior.mean()
    if np.linalg.norm(mean) > 0.1:
        place = projected(frame, mean)
        marks.append(
            Dots("mean", BAYES.colour, *place, shape=BAYES.shape, size=1.2, label="Their mean")
        )
    return marks


def _named_handle(name: str, colour: Colour, x: Floats, y: Floats, *, side: float) -> list[Mark]:
    """A handle, with its name in the direction of the angle `side`. The far side is not drawn."""
    if np.isnan(x).any():
        return []
    words = beside(name, colour, np.append(x, y), side, name, gap=0.11)
    return [*handle(name, colour, x, y), words]


def _handles(training: Training, frame: Floats) -> list[Mark]:
    student = projected(frame, training.path[-1])
    teacher = projected(frame, training.teacher)
    return [
        *_named_handle("student", PERCEPTRON.colour, *student, side=np.pi),
        *_named_handle("teacher", "teacher", *teacher, side=0),
    ]


def _caption(training: Training, noise: float) -> str:
    if not len(training.labels):
        return "Each place on the globe is a student, and each example will cut it along a circle."
    if noise == 0.5:
        return "At λ = ½ the labels say nothing, so every student stays equally probable."
    if noise:
        return (
            "Each place is a student, and the last example made the amber part less probable: "
            "Y is the share of the probability that it left."
        )
    return (
        "Each place is a student: the last example cut off the amber part, and left the "
        "green version space, a share Y of what there was."
    )


def _on_the_far_side(training: Training, shading: GlobeMap, frame: Floats) -> str:
    teacher = np.isnan(projected(frame, training.teacher)).any()
    students = np.abs(shading.values - 0.5).max() < 0.1
    if teacher and students:
        return "The teacher and the probable students are on the far side"
    if students:
        return "The probable students are on the far side"
    return "The teacher is on the far side" if teacher else ""


def draw(lab: Lab, given: ShadedGlobeNeeds) -> Plot:
    training = GLOBE.training(lab)
    frame = _frame(lab)
    edges = floats(-1, 1)
    marks = [
        Shade(
            "shading", "gibbs", edges, edges, given.shading.values, opacity=0.45, colour_map="cut"
        ),
        *ball(),
        *_cuts(training.inputs, frame),
        *_handles(training, frame),
        *_students(given.run, frame),
    ]
    values = [Value("Examples", str(len(training.labels)))]
    if len(training.labels):
        kept = percent(given.run.posterior.kept)
        words = f"the last example left {stated('Y', kept, verb='')}"
        marks.append(Note("kept", "amber", floats(0), floats(-1.01), words, towards=(0, -1)))
        if "kept" not in hidden_in("globe", lab):
            values.insert(0, Value("Share left, Y", kept))
    return Plot(
        "With three weights, a globe",
        AXIS,
        AXIS,
        tuple(marks),
        caption=_caption(training, lab.noise),
        square=True,
        bare=True,
        subtitle=_on_the_far_side(training, given.shading, frame),
        hint="Click to add an example, or drag to turn the globe.",
        coloured_words={"amber part": "amber", "green version space": "gibbs"},
        values=tuple(values),
        globe=frame,
    )


def cutting(before: Shown, after: Shown) -> Frames | None:
    """A new example's circle is drawn across the globe, and what it cuts off turns amber."""
    if not GLOBE.gains_one_example(before.lab, after.lab):
        return None
    shade = next(mark for mark in after.plot.marks if isinstance(mark, Shade))
    uncut = 0.5 + np.abs(shade.values - 0.5)  # the amber was as deep a green before
    earlier_cuts, last_cut = _cuts(GLOBE.examples(after.lab)[0], _frame(after.lab))
    turned = before.lab[Viewpoint.facing] != after.lab[Viewpoint.facing]

    def marks_at(time: float) -> list[Mark]:
        values = uncut + progress(time, 0.45, 0.9) * (shade.values - uncut)
        plot = before.plot if time < 0.7 and not turned else after.plot
        return [
            replace(shade, values=values),
            earlier_cuts,
            partly_drawn(last_cut, progress(time, 0, 0.45)),
            *(mark for mark in plot.marks if mark.name not in ("shading", "cuts")),
        ]

    return marks_at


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
        owner = _marker_under(pointer)
        return Hover(f"The {owner}" if owner else "", cursor="grab")

    def stops(self, pointer: Pointer) -> list[tuple[float, float]]:
        """The handles on the near side, and a free place from which to turn or cut the globe."""
        training = GLOBE.training(pointer.lab)
        x, y = projected(_frame(pointer.lab), np.array([training.path[-1], training.teacher]))
        near = np.isfinite(x)
        return [*zip(x[near], y[near], strict=True), (0.0, -0.3)]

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


VIEW = View("globe", draw, ShadedGlobeNeeds, tool=EditGlobe(), motion=cutting)
