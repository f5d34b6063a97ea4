"""The settings of Rolling downhill, and its experiment: the path that gradient descent takes."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from app.model.kinds import Choice, Number, Vector, WholeNumber
from app.model.lab import Lab
from app.model.settings import Field, Section, Setting
from app.running.experiment import Experiment, Result, Stream
from app.scenes.needs import Needs, required
from app.topics.perceptron.small_perceptron import CIRCLE, Row
from app.words import counted
from numerics.perceptron.descent import Descent, descend
from numerics.perceptron.losses import Loss, LossName
from numerics.perceptron.small import disagreement

MOST_STEPS = 2_000
LARGEST_REACH = 100

Batch = Literal["all", "one"]

LOSS_NAMES: dict[LossName, str] = {
    "mistakes": "Count of mistakes",
    "logistic": "Logistic loss",
    "perceptron": "Perceptron loss",
}


# fmt: off
class Downhill(Section, prefix="downhill"):
    loss = Setting[LossName](
        "logistic", Choice(LOSS_NAMES),
        "Loss", "How the student's faults on the examples are scored.", flag="--loss")
    rate = Setting(
        5.0, Number(0.001, 1000, slider=(0.3, 100), log=True),
        "Learning rate", "Each step is this many times the slope.", flag="--rate", symbol="η")
    penalty = Setting(
        0.1, Number(0, 100, slider=(0, 1)),
        "Penalty", "The price that the logistic loss puts on long weights.",
        flag="--penalty", symbol="r")
    batch = Setting[Batch](
        "all", Choice({"all": "All examples", "one": "One example"}),
        "Each step uses", "The slope of the whole loss, or of each example's part in turn.",
        flag="--batch")
    start = Setting[Row](
        (5.0, -5.0), Vector(2), "Start", "The two weights before the first step.", flag="--start")
    steps = Setting(
        60, WholeNumber(10, MOST_STEPS, slider=(10, 300), log=True),
        "Steps in all", "How many steps the path has.", flag="--steps")
    step = Setting[int | None](
        None, WholeNumber(0, MOST_STEPS).or_blank("all"), "Steps", "The steps taken so far.")
    reach = Setting(
        8.0, Number(1, LARGEST_REACH, log=True),
        "Largest weight", "Where the map of the loss ends.")
# fmt: on


@dataclass(frozen=True, eq=False)
class DownhillPath(Result):
    loss: Loss
    descent: Descent

    def step_shown(self, lab: Lab) -> int:
        """The place in the path that Play has reached."""
        last = len(self.descent.path) - 1
        step = lab[Downhill.step]
        return last if step is None else min(step, last)

    @property
    def notices(self) -> list[str]:
        if self.descent.outcome != "diverged":
            return []
        steps = counted(len(self.descent.path) - 1, "step")
        return [f"The weights passed a million after {steps}, so the path ends. Lower the rate."]


def is_logistic(lab: Lab) -> bool:
    return lab[Downhill.loss] == "logistic"


def has_slope(lab: Lab) -> bool:
    return lab[Downhill.loss] != "mistakes"


def is_one_at_a_time(lab: Lab) -> bool:
    return has_slope(lab) and lab[Downhill.batch] == "one"


def loss_of(lab: Lab) -> Loss:
    penalty = lab[Downhill.penalty] if is_logistic(lab) else 0
    return Loss.of(lab[Downhill.loss], *CIRCLE.examples(lab), penalty=penalty)


def _compute(lab: Lab) -> Stream[DownhillPath]:
    loss = loss_of(lab)
    descent = descend(
        loss,
        np.array(lab[Downhill.start]),
        rate=lab[Downhill.rate],
        steps=lab[Downhill.steps],
        one_at_a_time=is_one_at_a_time(lab),
    )
    path = descent.path
    bottom = descent.bottom
    rows = len(path)
    slopes = loss.gradient(path)
    critical_rate = np.full(rows, bottom.critical_rate if bottom else np.nan)
    columns = {
        "step": np.arange(rows),
        "w1": path[:, 0],
        "w2": path[:, 1],
        "loss": loss.height(path),
        "slope": np.linalg.norm(slopes, axis=1),
        "slope_w1": slopes[:, 0],
        "slope_w2": slopes[:, 1],
        "mistakes": loss.mistakes(path),
        "delta": disagreement(path, np.array(lab[CIRCLE.teacher])),
        "overshoots": np.cumsum(descent.overshot),
        "settled": descent.settled.astype(int),
        "outcome": np.full(rows, descent.outcome),
        "bottom_w1": np.full(rows, bottom.weights[0] if bottom else np.nan),
        "bottom_w2": np.full(rows, bottom.weights[1] if bottom else np.nan),
        "critical_rate": critical_rate,
        "relative_rate": lab[Downhill.rate] / critical_rate,
    }
    yield DownhillPath(lab, columns, loss, descent)


def _unused(lab: Lab) -> dict[Field[float], str]:
    return {} if is_logistic(lab) else {Downhill.penalty: "--loss logistic"}


LOSS_READS = (*CIRCLE.example_reads, Downhill.loss, Downhill.penalty)
_PATH_READS = (*LOSS_READS, Downhill.rate, Downhill.batch, Downhill.start, Downhill.steps)
DOWNHILL = Experiment("downhill", _PATH_READS, _compute, _unused)


class PathNeeds(Needs):
    run = required(DOWNHILL.of)
