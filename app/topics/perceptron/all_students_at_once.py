"""All students at once: with two weights they form a circle, which each example cuts."""

from dataclasses import replace

import numpy as np

from app.model.lab import Lab
from app.plotting.marks import Colour, Curve, Mark, Region
from app.plotting.plot import Plot
from app.plotting.points import CLASSES
from app.plotting.shapes import ORIGIN, arc, arrow, beside
from app.scenes.scene import Command, Layout, Scene, Topic
from app.scenes.view import View
from app.topics.perceptron import teacher_and_student
from app.topics.perceptron.settings import TAB
from app.topics.perceptron.small_perceptron import CIRCLE
from app.topics.perceptron.small_posterior import (
    CIRCLE_ERRORS,
    TWO_WEIGHTS,
    CircleNeeds,
    SmallPosterior,
)
from app.topics.perceptron.teacher_and_student import AXIS, boundaries
from numerics.arrays import Floats, Integers
from numerics.line.lines import unit
from numerics.perceptron.small import Arcs, direction

RING_INNER_RADIUS = 0.9
ARROW_LENGTH = 0.88


def _ring_part(colour: Colour, start: float, end: float, *, opacity: float) -> Region:
    outer = arc(start, end)
    inner = arc(end, start, RING_INNER_RADIUS)
    x, y = np.hstack([outer, inner])
    return Region("ring", colour, x, y, opacity=opacity, guide=True)


def _densities(arcs: Arcs) -> Floats:
    """The last posterior's probability per unit of angle, on each arc."""
    return arcs.probabilities[-1] / np.diff(arcs.edges)


def _ring(arcs: Arcs) -> list[Mark]:
    """The more probable a student, the deeper its green. Neighbours of one shade are joined."""
    densities = _densities(arcs)
    shades = (densities / densities.max()).round(2)
    starts = np.flatnonzero(np.diff(shades, prepend=-1))
    ends = arcs.edges[np.append(starts[1:], len(shades))]
    return [
        _ring_part("grey", 0, 2 * np.pi, opacity=0.22),
        *(
            _ring_part("gibbs", start, end, opacity=shade)
            for start, end, shade in zip(arcs.edges[starts], ends, shades[starts], strict=True)
            if shade
        ),
    ]


def _ring_name(arcs: Arcs, name: str) -> Mark:
    """Words beside the most probable arc."""
    likeliest = np.argmax(_densities(arcs))
    angle = float(arcs.edges[likeliest : likeliest + 2].mean())
    return beside("ring", "gibbs", direction(angle), angle, name, gap=0.07)


def _cuts(inputs: Floats, labels: Integers) -> list[Mark]:
    """The line along which each example cuts the ring. The last one is bold."""
    marks: list[Mark] = []
    for sign, (colour, _) in CLASSES.items():
        cuts = boundaries(inputs[labels == sign], radius=1.05)
        marks.append(
            Curve("cuts", colour, *cuts, weight=0.3, opacity=0.6, label="Examples", guide=True)
        )
    if len(labels):
        colour, _ = CLASSES[labels[-1]]
        last = boundaries(inputs[-1], radius=1.1)
        marks.append(Curve("cuts", colour, *last, weight=0.8, guide=True))
    return marks


def _arrow(
    name: str, colour: Colour, vector: Floats, *, label: str, weight: float = 1
) -> list[Mark]:
    marks = arrow(name, colour, ORIGIN, ARROW_LENGTH * unit(vector), weight=weight)
    return [replace(mark, label=label) for mark in marks]


def _arrows(run: SmallPosterior[Arcs]) -> list[Mark]:
    marks: list[Mark] = []
    for student in run.students:
        marks += _arrow("gibbs", "gibbs", student, label="Gibbs", weight=0.5)
    mean = run.posterior.mean()
    if np.hypot(*mean) > 1e-6:
        marks += _arrow("mean", "bayes", mean, label="Their mean")
    teacher = np.array(run.lab[CIRCLE.teacher])
    return marks + _arrow("teacher", "teacher", teacher, label="Teacher")


def _caption(noise: float) -> str:
    if noise == 0:
        return "Each example rules out half of the ring of students, and leaves the green arc."
    if noise == 0.5:
        return "At λ = ½ the labels say nothing, so every student stays equally probable."
    return "With noise, each example only makes half of the ring of students less probable."


def draw(lab: Lab, given: CircleNeeds) -> Plot:
    run = given.run
    noise = run.lab.noise
    inputs, labels = CIRCLE.examples(run.lab)
    marks = [*_ring(run.posterior), *_cuts(inputs, labels), *_arrows(run)]
    if noise == 0:
        marks.append(_ring_name(run.posterior, "version space"))
    elif noise < 0.5 and len(labels):
        marks.append(_ring_name(run.posterior, "most probable"))
    title = "How probable each student is" if noise else "Every student that still fits"
    return Plot(title, AXIS, AXIS, tuple(marks), caption=_caption(noise), square=True, bare=True)


VIEW = View("students", draw, CircleNeeds)
SCENE = Scene(
    "students",
    "All students at once",
    TAB,
    question="Which students still fit the examples?",
    group="first steps",
    layout=Layout(
        ((teacher_and_student.VIEW, VIEW), (teacher_and_student.VIEW, CIRCLE_ERRORS)),
        heights=(5, 3),
        captions=(VIEW, CIRCLE_ERRORS),
    ),
    controls=CIRCLE.controls(),
    leads_to=("globe", "learning-curves"),
    summary=teacher_and_student.SCENE.summary,
    timeline=teacher_and_student.SCENE.timeline,
)
TOPIC = Topic(
    commands=(Command(TWO_WEIGHTS, "the errors of one run with two weights", CIRCLE_ERRORS),),
    scenes=(SCENE,),
)
