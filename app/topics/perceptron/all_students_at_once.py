"""All students at once: with two weights they form a circle, which each example cuts."""

from dataclasses import replace

import numpy as np

from app.model.lab import Lab, Shared
from app.plotting.marks import Colour, Curve, Mark, Region
from app.plotting.plot import Plot
from app.plotting.points import CLASSES
from app.plotting.shapes import ORIGIN, arc, arrow, beside
from app.scenes.scene import Command, Controls, Layout, Scene, Topic
from app.scenes.view import View
from app.topics.perceptron import teacher_and_student
from app.topics.perceptron.settings import TAB
from app.topics.perceptron.small_perceptron import CIRCLE
from app.topics.perceptron.small_posterior import (
    CIRCLE_ERRORS,
    CIRCLE_RUN,
    TWO_WEIGHTS,
    SmallPosterior,
)
from app.topics.perceptron.teacher_and_student import AROUND, boundaries
from numerics.line.lines import unit
from numerics.perceptron.small import Arcs, direction

INNER = 0.9


def _band(name: str, colour: Colour, start: float, end: float, opacity: float) -> Region:
    (x, y), (inner_x, inner_y) = arc(start, end), arc(end, start, INNER)
    x, y = np.append(x, inner_x), np.append(y, inner_y)
    return Region(name, colour, x, y, opacity=opacity, guide=True)


def _ring(arcs: Arcs) -> list[Mark]:
    density = arcs.probabilities[-1] / np.diff(arcs.edges)
    shades = (density / density.max()).round(2)
    starts = np.flatnonzero(np.diff(shades, prepend=-1))
    ends = arcs.edges[np.append(starts[1:], len(shades))]
    return [
        _band("ring", "grey", 0, 2 * np.pi, 0.22),
        *(
            _band("ring", "gibbs", start, end, shade)
            for start, end, shade in zip(arcs.edges[starts], ends, shades[starts], strict=True)
            if shade
        ),
    ]


def _labelled(label: str, marks: list[Mark]) -> list[Mark]:
    return [replace(mark, label=label) for mark in marks]


def draw(lab: Lab, run: SmallPosterior) -> Plot:
    assert isinstance(run.posterior, Arcs)
    (inputs, labels), noisy = CIRCLE.examples(run.lab), run.lab.noise > 0
    teacher, mean = unit(np.array(run.lab[CIRCLE.teacher])), run.posterior.mean()
    marks = _ring(run.posterior)
    for sign, (colour, _) in CLASSES.items():
        cuts = boundaries(inputs[labels == sign], 1.05)
        marks.append(
            Curve("cuts", colour, *cuts, weight=0.3, opacity=0.6, label="Examples", guide=True)
        )
    if len(labels):
        last = boundaries(inputs[-1], 1.1)
        marks.append(Curve("cuts", CLASSES[labels[-1]][0], *last, weight=0.8, guide=True))
    for student in run.students:
        marks += _labelled("Gibbs", arrow("gibbs", "gibbs", ORIGIN, 0.88 * student, 0.5))
    if np.hypot(*mean) > 1e-6:
        marks += _labelled("Their mean", arrow("mean", "bayes", ORIGIN, 0.88 * unit(mean)))
    marks += _labelled("Teacher", arrow("teacher", "teacher", ORIGIN, 0.88 * teacher))
    name = "most probable" if noisy else "version space"
    likeliest = np.argmax(run.posterior.probabilities[-1] / np.diff(run.posterior.edges))
    where = float(run.posterior.edges[likeliest : likeliest + 2].mean())
    if run.lab.noise < 0.5 and (len(labels) or not noisy):
        marks.append(beside("ring", "gibbs", direction(where), where, name, 0.07))
    caption = (
        "With noise, each example only makes half of the ring of students less probable."
        if noisy
        else "Each example rules out half of the ring of students, and leaves the green arc."
    )
    if run.lab.noise == 0.5:
        caption = "At λ = ½ the labels say nothing, so every student stays equally probable."
    title = "How probable each student is" if noisy else "Every student that still fits"
    return Plot(title, AROUND, AROUND, tuple(marks), caption=caption, square=True, bare=True)


VIEW = View("students", draw, lambda lab: {"run": CIRCLE_RUN.of(lab)})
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
    controls=Controls(
        (CIRCLE.seen, Shared.noise),
        more=(Shared.seed,),
        by_hand=CIRCLE.by_hand,
        resets=CIRCLE.resets,
    ),
    leads_to=("globe", "learning-curves"),
    summary=teacher_and_student.SCENE.summary,
    timeline=teacher_and_student.TIMELINE,
)
TOPIC = Topic(
    commands=(Command(TWO_WEIGHTS, "the errors of one run with two weights", CIRCLE_ERRORS),),
    scenes=(SCENE,),
)
