"""A whole topic in one file: a setting, an experiment, a view, a tool, a scene and a learner."""

import numpy as np

from app.model.kinds import Number
from app.model.lab import Lab, Shared
from app.model.settings import Changes, Section, Setting
from app.plotting.marks import Curve
from app.plotting.plot import Axis, Plot, Value
from app.plotting.shapes import handle
from app.running.experiment import Experiment, Result, Stream
from app.scenes.learners import Rule
from app.scenes.needs import Needs, required
from app.scenes.scene import Command, Controls, Scene, Topic, alone
from app.scenes.standard_tools import ReadValues
from app.scenes.tool import Hover, Pointer
from app.scenes.view import View
from app.topics.perceptron.settings import TAB
from numerics.arrays import Floats
from numerics.learners.examples import Examples, Plane
from numerics.learners.hebb import hebb
from numerics.perceptron.asymptotes import hebb_error
from numerics.steps import Steps

HANDLE_ALPHA = 5.0  # where the curve has a handle


class Forgetting(Section, prefix="forgetting"):
    kept = Setting(0.5, Number(0, 1), "Share kept", "The examples remembered.", flag="--kept")


def compute(lab: Lab) -> Stream[Result]:
    alpha = np.linspace(0, 10, 101)
    delta = hebb_error(lab[Forgetting.kept] * alpha, lab.noise)
    yield Result(lab, {"alpha": alpha, "delta": delta})


READS = (Forgetting.kept, Shared.noise)
FORGETTING = Experiment("forgetting", READS, compute)


class ForgettingNeeds(Needs):
    theory = required(FORGETTING.of)


def draw(lab: Lab, given: ForgettingNeeds) -> Plot:
    alpha = given.theory["alpha"]
    delta = given.theory["delta"]
    curve = Curve("curve", "chosen", alpha, delta, label="Hebb rule")
    error = float(np.interp(HANDLE_ALPHA, alpha, delta))
    return Plot(
        "The cost of forgetting",
        Axis("α", 0, 10),
        Axis("Error δ", 0, 0.5),
        (curve, *handle("handle", "chosen", HANDLE_ALPHA, error)),
        caption="The curve is the error of a student that keeps only some of its examples.",
        hint="Drag the ring up or down.",
        coloured_words={"curve": "chosen"},
        values=(Value(f"Error at α = {HANDLE_ALPHA:g}", f"{error:.3f}"),),
    )


def handle_of(plot: Plot) -> tuple[Floats, Floats]:
    ring = next(mark for mark in plot.marks if mark.name == "handle")
    return ring.x, ring.y


def is_on_handle(pointer: Pointer) -> bool:
    return pointer.nearest(*handle_of(pointer.plot)) is not None


class DragTheError(ReadValues):
    """Moving the handle to an error sets the share of the examples that gives that error."""

    def hover(self, pointer: Pointer) -> Hover:
        if is_on_handle(pointer):
            return Hover(f"It keeps {pointer.lab[Forgetting.kept]:.0%}.", cursor="grab")
        return super().hover(pointer)

    def drag(self, start: Pointer, now: Pointer) -> Changes | None:
        if not is_on_handle(start):
            return None
        shares = np.arange(101) / 100
        errors = hebb_error(shares * HANDLE_ALPHA, now.lab.noise)
        nearest = np.argmin(np.abs(errors - now.y))
        return Forgetting.kept.to(float(shares[nearest]))

    def stops(self, pointer: Pointer) -> list[tuple[float, float]]:
        """The keys find the handle here, and then drag it as the mouse does."""
        x, y = handle_of(pointer.plot)
        return [(float(x[0]), float(y[0]))]


def fit_half(examples: Examples) -> Steps[Plane]:
    return hebb(examples._replace(inputs=examples.inputs[::2], labels=examples.labels[::2]))


VIEW = View("forgetting", draw, ForgettingNeeds, tool=DragTheError(), held_by=READS)
SCENE = Scene(
    "forgetting",
    "Forgetting",
    TAB,
    question="What if it forgets?",
    layout=alone(VIEW),
    controls=Controls(READS),
)
TOPIC = Topic(
    commands=(Command(FORGETTING, "the error of a Hebb student who forgets", VIEW),),
    scenes=(SCENE,),
    rules=(Rule("nap", "Hebb, half asleep", "olive", fit=lambda _: fit_half),),
)
