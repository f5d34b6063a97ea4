"""Three weights: the students form a globe, and each example is a great circle on it."""

import math
from dataclasses import dataclass, replace

import numpy as np

from app.model.kinds import Vector
from app.model.lab import Lab, Shared
from app.model.settings import Changes, Part, Section, Setting, Settings
from app.plotting.globe import ball, frame_at, great_circles, pixels, projected, surface
from app.plotting.marks import Curve, Dots, Mark, Note, Shade, floats
from app.plotting.plot import Axis, Plot
from app.plotting.points import CLASSES
from app.running.experiment import Experiment, Result, Stream
from app.scenes.needs import Needs
from app.scenes.scene import Controls, Drag, Layout, Scene, Topic, Touch
from app.scenes.view import View
from app.topics.perceptron.settings import TAB
from app.topics.perceptron.small_perceptron import GLOBE, Training
from app.topics.perceptron.small_posterior import GLOBE_ERRORS, GLOBE_RUN, SmallPosterior
from app.topics.y_density import density
from app.words import percent, stated
from numerics.arrays import Floats
from numerics.line.best import fewest_errors
from numerics.line.lines import points_of
from numerics.perceptron.gaussian import error_factor
from numerics.perceptron.small import Cloud, count_errors, label

AROUND = Axis("", -1.12, 1.12)
GRIP = 0.06


# fmt: off
class Turning(Section, prefix="globe"):
    facing = Setting[tuple[float, ...]](
        (0.0, 0.25), Vector(2), "Facing", "The longitude and latitude in the middle, in radians.",
        part=Part.NAVIGATION)
# fmt: on


@dataclass(frozen=True, eq=False)
class GlobeMap(Result):
    # ½ ± half of each student's relative probability before the last example. The sign is + where
    # the student gets that example right.
    values: Floats


def _map(lab: Lab) -> Stream[GlobeMap]:
    inputs, labels = GLOBE.examples(lab)
    inside, students = pixels(frame_at(*lab[Turning.facing]), 96 if lab.draft else 440)
    errors = yield from count_errors(students, inputs[:-1], labels[:-1])
    fewest = 0  # the best students may lie on the far side
    if lab.noise:
        fewest = yield from fewest_errors(*points_of(inputs[:-1], labels[:-1]))
    probability = error_factor(lab.noise) ** np.arange(len(labels) + 1.0)
    signs = label(inputs[-1], students) * labels[-1] if len(labels) else 1
    values = np.full(inside.shape, 0.5)
    values[inside] += signs * probability[np.maximum(errors - fewest, 0)] / 2
    yield GlobeMap(lab, {}, values)


GLOBE_MAP = Experiment("globe-map", (*GLOBE.example_reads, Turning.facing, Shared.draft), _map)


def _cuts(training: Training, frame: Floats) -> list[Mark]:
    marks: list[Mark] = []
    for sign, (colour, _) in CLASSES.items():
        circles = great_circles(frame, training.inputs[training.labels == sign])
        marks.append(Curve("cuts", colour, *circles, weight=0.35, label="Examples", guide=True))
    if len(training.labels):
        last = great_circles(frame, training.inputs[-1])
        marks.append(Curve("cuts", CLASSES[training.labels[-1]][0], *last, weight=1.2, guide=True))
    return marks


def needs(lab: Lab) -> Needs:
    return {"run": GLOBE_RUN.of(lab), "shading": GLOBE_MAP.of(lab)}


def draw(lab: Lab, run: SmallPosterior, shading: GlobeMap) -> Plot:
    assert isinstance(run.posterior, Cloud)
    training, frame, edges = GLOBE.training(lab), frame_at(*lab[Turning.facing]), floats(-1, 1)
    marks = [
        Shade("shading", "gibbs", edges, edges, shading.values, opacity=0.7, colour_map="cut"),
        *ball(),
        *_cuts(training, frame),
        Dots("gibbs", "ink", *projected(frame, run.students), hollow=True, size=0.6, label="Gibbs"),
    ]
    if np.linalg.norm(mean := run.posterior.mean()) > 0.1:
        marks.append(Dots("mean", "bayes", *projected(frame, mean), size=1.6, label="Their mean"))
    student, teacher = projected(frame, training.path[-1]), projected(frame, training.teacher)
    marks.append(Dots("student", "rule", *student, shape="diamond", size=1.5, label="Student"))
    marks.append(Dots("teacher", "teacher", *teacher, shape="star", size=2, label="Teacher"))
    caption = "Each place on the globe is a student, and each example will cut it along a circle."
    if len(training.labels):
        words = f"the last example left {stated('Y', percent(run.posterior.kept), verb='')}"
        marks.append(Note("kept", "amber", floats(0), floats(-1.01), words, towards=(0, -1)))
        fate = "made less probable" if lab.noise else "cut off"
        caption = (
            "Each place is a student, and each example a circle. The last one "
            f"{fate} the amber part, and Y is the share of the probability that it left."
        )
        if lab.noise == 0.5:
            caption = "At λ = ½ the labels say nothing, so every student stays equally probable."
    hidden = {
        "the teacher is": np.isnan(teacher[0][0]),
        "the probable students are": np.abs(shading.values - 0.5).max() < 0.1,
    }
    return Plot(
        "With three weights, a globe",
        AROUND,
        AROUND,
        tuple(marks),
        caption=caption,
        square=True,
        bare=True,
        hint="Drag to turn it, or click to add an example.",
        readout=tuple(f"{name} on the far side" for name, far in hidden.items() if far),
        globe=frame,
    )


def density_needs(lab: Lab) -> Needs:
    return {**density.VIEW.needs(lab), "run": GLOBE_RUN.of(lab)}


def draw_density(lab: Lab, theory: density.Densities, run: SmallPosterior) -> Plot:
    assert isinstance(run.posterior, Cloud)
    plot, kept = density.draw(lab, theory), run.posterior.kept if run.lab[GLOBE.seen] else np.nan
    line = floats(kept, kept), floats(0, np.inf)
    mark = Curve("kept", "orange", *line, label="Y on the globe", guide=True)
    caption = "The curve tells how often each Y occurs when there are very many weights."
    return replace(plot, marks=(*plot.marks, mark), caption=caption)


def click(lab: Lab, x: float, y: float) -> Changes:
    """The example's circle passes through the click, at right angles to the way to the middle."""
    frame = frame_at(*lab[Turning.facing])
    place = surface(frame, x, y)
    normal = np.cross(place, np.cross(frame[2] + 1e-3 * frame[0], place))
    return GLOBE.adding(lab, 0.7 * normal / np.linalg.norm(normal)) if np.hypot(x, y) < 1 else {}


def grab(lab: Lab, x: float, y: float) -> Drag:
    training, (longitude, latitude) = GLOBE.training(lab), lab[Turning.facing]
    frame = frame_at(longitude, latitude)
    across, up = projected(frame, np.array([training.teacher, training.path[-1]]))
    distances = np.nan_to_num(np.hypot(across - x, up - y), nan=1)
    if distances.min() < GRIP:
        moving = (GLOBE.moving_teacher, GLOBE.moving_student)[distances.argmin()]
        return lambda x, y: moving(lab, 0.9 * surface(frame, x, y))

    def turn(to_x: float, to_y: float) -> Changes:
        around = math.remainder(longitude - 1.3 * (to_x - x), 2 * np.pi)
        tilt = min(max(latitude - 1.3 * (to_y - y), -np.pi / 2), np.pi / 2)
        return Turning.facing.to((round(around, 3), round(tilt, 3)))

    return turn


VIEW = View("globe", draw, needs, touch=Touch(click, grab))
DENSITY_VIEW = replace(density.VIEW, name="y-marked", draw=draw_density, needs=density_needs)
TIMELINE = GLOBE.timeline()
SCENE = Scene(
    "globe",
    "Three weights",
    TAB,
    question="What does one more example rule out?",
    group="first steps",
    layout=Layout(((VIEW, GLOBE_ERRORS),), widths=(5, 3), captions=(VIEW,)),
    controls=Controls(
        (GLOBE.seen, Shared.noise),
        more=(Shared.seed,),
        by_hand=(*GLOBE.by_hand, Turning.facing),
        resets=GLOBE.resets,
    ),
    leads_to=("planes", "learning-curves"),
    summary=lambda _: "three weights",
    timeline=TIMELINE,
)
_Y_CONTROLS: Settings = GLOBE.seen, density.Density.q, Shared.noise
BESIDE_THE_DENSITY = Scene(
    "y-globe",
    "What Y is",
    density.TAB,
    question="What is the share that an example leaves?",
    group="perceptron paper",
    layout=Layout(((VIEW, DENSITY_VIEW),)),
    controls=Controls(
        _Y_CONTROLS,
        more=(*(each for each in density.SCENE.settings if each not in _Y_CONTROLS), Shared.seed),
        implies=density.SCENE.implies,
        by_hand=SCENE.by_hand,
        resets=GLOBE.resets,
    ),
    timeline=TIMELINE,
)
TOPIC = Topic(scenes=(SCENE,))
DENSITY_TOPIC = Topic(scenes=(BESIDE_THE_DENSITY,))
