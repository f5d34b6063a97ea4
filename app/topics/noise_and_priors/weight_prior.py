"""Weight prior: weights on the sphere against weights on the cube, whose error jumps to 0."""

from dataclasses import replace
from itertools import product

import numpy as np

from app.model.kinds import Numbers
from app.model.lab import NOISE, Lab, Shared, Weights
from app.model.settings import Section, Setting
from app.model.streams import stream
from app.plotting.marks import Curve, Dots, Mark, segments
from app.plotting.plot import Axis, Plot, Value
from app.running.experiment import Experiment, Request, Result, Stream
from app.scenes.learners import BAYES
from app.scenes.navigation import while_showing
from app.scenes.needs import Need, Needs, if_asked, required
from app.scenes.scene import Command, Controls, Layout, Scene, Topic
from app.scenes.view import View
from app.topics.noise_and_priors.bayes_curves import bayes_beside, learning_curves
from app.topics.noise_and_priors.tab import TAB
from app.topics.perceptron import Axes, LearningCurves
from app.words import rounded
from numerics.arrays import Floats
from numerics.perceptron.cube import jump_and_end

_PICTURE_AXIS = Axis("", -1.9, 1.9)
_MOST_VALUES = 4


# fmt: off
class Transitions(Section, prefix="transition"):
    other_noises = Setting[tuple[float, ...]](
        (), Numbers(NOISE, most=1000, empty="none"),
        "Values of λ", "More noises, each with a row of cube-transition.",
        flag="--noise", ends_with=Shared.noise)
# fmt: on


def _cube_transition(lab: Lab) -> Stream[Result]:
    """Where the error of cube weights jumps to 0, and where their metastable branch ends."""
    rows = []
    for noise in (*lab[Transitions.other_noises], lab.noise):
        rows.append((noise, *jump_and_end(noise)))
        yield None
    yield Result(lab, dict(zip(("noise", "jump", "end"), np.array(rows).T, strict=True)))


CUBE_TRANSITION = Experiment(
    "cube-transition", (Transitions.other_noises, Shared.noise), _cube_transition
)


def _projected(points: Floats) -> tuple[Floats, Floats]:
    """Points in space, seen from a little above and to the side."""
    turn = 0.45
    tilt = 0.35
    x, y, z = np.asarray(points, dtype=float).T
    depth = x * np.sin(turn) + y * np.cos(turn)
    return x * np.cos(turn) - y * np.sin(turn), z * np.cos(tilt) + depth * np.sin(tilt)


def draw_picture(lab: Lab) -> Plot:
    radius = np.sqrt(3)
    angle = np.linspace(0, 2 * np.pi, 61)
    outline = radius * np.cos(angle), radius * np.sin(angle)
    marks: list[Mark] = [Curve("sphere", "grey", *outline, weight=0.5, guide=True)]
    if lab.weights == "cube":
        corners = np.array(list(product((-1.0, 1.0), repeat=3)))
        x, y = _projected(corners)
        one, other = np.nonzero(np.triu(corners @ corners.T == 1))
        edges = segments(x[one], y[one], x[other], y[other])
        marks.append(Curve("edges", "grey", *edges, weight=0.5, guide=True))
        marks.append(Dots("students", "gibbs", x, y, size=1.6, guide=True))
        subtitle = "Every weight is +1 or −1; here N = 3"
    else:
        draws = stream(0, "picture").normal(size=(400, 3))
        x, y = _projected(radius * draws / np.linalg.norm(draws, axis=1, keepdims=True))
        marks.append(Dots("students", "gibbs", x, y, size=0.5, guide=True))
        subtitle = "Any direction is as likely; here N = 3"
    title = f"Weights on the {lab.weights}"
    return Plot(
        title, _PICTURE_AXIS, _PICTURE_AXIS, tuple(marks), subtitle=subtitle, square=True, bare=True
    )


def _curves_on(weights: Weights) -> Need[LearningCurves]:
    return required(lambda lab: learning_curves(lab.put(Shared.weights.to(weights))))


def _transitions_if_listed(lab: Lab) -> Request[Result] | None:
    return CUBE_TRANSITION.of(lab) if lab[Transitions.other_noises] else None


class WeightsNeeds(Needs):
    sphere = _curves_on("sphere")
    cube = _curves_on("cube")
    transitions = if_asked(_transitions_if_listed)


def _listed_jumps(transitions: Result) -> list[Value]:
    rows = zip(transitions["noise"], transitions["jump"], transitions["end"], strict=True)
    values = [
        Value(f"Jump at λ = {rounded(noise)}", f"α = {jump:.4g}, poor branch ends at {end:.4g}")
        for noise, jump, end in rows
        if noise < 0.5
    ]
    return values[-_MOST_VALUES:]


def _jump(cube: LearningCurves) -> list[Value]:
    if not len(cube.metastable_alpha):
        return []
    return [
        Value("The cube's jump", f"α = {cube.metastable_alpha[0]:.4g}"),
        Value("Bayes's error just before it", rounded(cube.metastable[BAYES][0], 3)),
    ]


def draw_effect(lab: Lab, given: WeightsNeeds) -> Plot:
    caption = "On the sphere the error of Bayes falls smoothly, and on the cube it jumps to 0."
    if not len(given.cube.metastable_alpha):
        caption = "With random labels, neither the sphere nor the cube learns anything."
    values = _listed_jumps(given.transitions) if given.transitions else _jump(given.cube)
    title = "Effect of the weights"
    if given.transitions:
        title += f" at λ = {rounded(lab.noise)}"
    if lab.weights == "sphere":
        plot = bayes_beside(title, given.sphere, given.cube, label="Sphere", other_label="Cube")
    else:
        plot = bayes_beside(title, given.cube, given.sphere, label="Cube", other_label="Sphere")
    return replace(
        plot,
        caption=caption,
        hint="Switch the weights to see which students each allows.",
        coloured_words={"Bayes": "bayes", "students": "gibbs"},
        values=tuple(values),
    )


WEIGHTS_PICTURE = View("weights-picture", draw_picture, label="The weights")
WEIGHTS_EFFECT = View("weights-effect", draw_effect, WeightsNeeds, label="Effect of the weights")
SCENE = Scene(
    "weights",
    "Weight prior",
    TAB,
    question="What if every weight is plus or minus one?",
    layout=Layout(((WEIGHTS_PICTURE, WEIGHTS_EFFECT),), captions=(WEIGHTS_EFFECT,)),
    controls=Controls(
        (Shared.weights, Shared.noise),
        more=(Axes.alpha_max,),
        only_with=dict.fromkeys((Shared.noise, Axes.alpha_max), while_showing(WEIGHTS_EFFECT)),
    ),
)
COMMAND = Command(
    CUBE_TRANSITION, "the α of the cube's jump, and of its poor branch's end", WEIGHTS_EFFECT
)
TOPIC = Topic(commands=(COMMAND,), scenes=(SCENE,))
