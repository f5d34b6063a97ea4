"""A committee drawn as a network: each student is a hidden unit, and the output counts votes."""

import numpy as np

from app.model.lab import Lab, Shared
from app.plotting.marks import Curve, Dots, Note, floats, segments
from app.plotting.plot import Axis, Plot
from app.scenes.needs import Needs, required
from app.scenes.scene import Controls, Scene, Topic, alone
from app.scenes.view import View
from app.topics.perceptron.settings import TAB, Curves
from app.topics.perceptron.theory import at_alpha, read_off
from app.words import counted

INPUTS = 6
MOST_DRAWN = 11  # hidden units


class NetworkNeeds(Needs):
    point = required(lambda lab: at_alpha(lab, lab.alpha))


def draw(lab: Lab, given: NetworkNeeds) -> Plot:
    point = given.point
    size = (point.lab[Curves.committee] or (1,))[-1]
    drawn = min(size, MOST_DRAWN)
    inputs = np.linspace(0.2, 0.95, INPUTS)
    units = 0.575 + (np.arange(drawn) - (drawn - 1) / 2) * min(0.16, 0.8 / drawn)
    starts, ends = (grid.ravel() for grid in np.meshgrid(inputs, units))
    words = {0.15: "N inputs", 0.5: counted(size, "student"), 0.85: "Majority"}
    marks = (
        Curve("weights", "grey", *segments(0.15, starts, 0.5, ends), weight=0.4, guide=True),
        Curve("votes", "bayes", *segments(0.5, units, 0.85, 0.575), weight=0.8, guide=True),
        Dots("inputs", "ink", np.full(INPUTS, 0.15), inputs, shape="square", size=2, guide=True),
        Dots("students", "gibbs", np.full(drawn, 0.5), units, size=2.8, guide=True),
        Dots("output", "bayes", floats(0.85), floats(0.575), size=3.6, guide=True),
        *(Note("words", "ink", floats(x), floats(0.07), text) for x, text in words.items()),
    )
    shown = [f"{drawn} of the {size:,} students are shown"] if drawn < size else []
    return Plot(
        f"A committee of {size} is a network with {counted(size, 'hidden unit')}",
        Axis("", 0, 1),
        Axis("", 0, 1),
        marks,
        caption="Each hidden unit has the weights of one student, drawn from the posterior. "
        "The output follows their majority.",
        columns=point.columns,
        bare=True,
        readout=(*shown, *read_off(point)),
    )


VIEW = View("network", draw, NetworkNeeds)
SCENE = Scene(
    "network",
    "Committee as a network",
    TAB,
    question="How is a committee a neural network?",
    group="perceptron paper",
    layout=alone(VIEW),
    controls=Controls((Curves.committee, Shared.alpha, Shared.noise, Shared.weights)),
)
TOPIC = Topic(scenes=(SCENE,))
