"""A whole topic in one file: a setting, an experiment, a view, a scene, a command and a learner."""

import numpy as np

from app.model.kinds import Number
from app.model.lab import Lab, Shared
from app.model.settings import Section, Setting
from app.plotting.plot import Axis, Curve, Plot
from app.running.experiment import Experiment, Result, Stream
from app.scenes.learners import Rule
from app.topics.perceptron.settings import TAB
from app.scenes.scene import Command, Scene, Topic, View, alone
from numerics.learners.examples import Examples, Plane
from numerics.learners.hebb import hebb
from numerics.perceptron.asymptotes import hebb_error
from numerics.steps import Steps


class Forgetting(Section, prefix="forgetting"):
    kept = Setting(0.5, Number(0, 1), "Share kept", "The examples remembered.", flag="--kept")


def compute(lab: Lab) -> Stream[Result]:
    alpha = np.linspace(0, 10, 101)
    delta = hebb_error(lab[Forgetting.kept] * alpha, lab.noise)
    yield Result(lab, {"alpha": alpha, "delta": delta})


def draw(lab: Lab, result: Result) -> Plot:
    curve = Curve("curve", "chosen", result["alpha"], result["delta"], label="Hebb rule")
    return Plot("The cost of forgetting", Axis("α", 0, 10), Axis("Error δ", 0, 0.5), (curve,))


def fit_half(examples: Examples) -> Steps[Plane]:
    return hebb(examples._replace(inputs=examples.inputs[::2], labels=examples.labels[::2]))


READS = Forgetting.kept, Shared.noise
FORGETTING = Experiment("forgetting", READS, compute)
VIEW = View("forgetting", draw, lambda lab: {"result": FORGETTING.of(lab)}, held_by=READS)
TOPIC = Topic(
    commands=(Command(FORGETTING, "the error of a Hebb student who forgets", VIEW),),
    scenes=(
        Scene("forgetting", "Forgetting", TAB, question="What if it forgets?", layout=alone(VIEW), controls=Controls(READS)),
    ),
    rules=(Rule("nap", "Hebb, half asleep", "olive", fit=lambda _: fit_half),),
)
