"""The settings of the network, and the experiment that trains it on the points."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from app.data.point_limit import check_point_count, has_too_many_points
from app.limits import MAX_POINTS, MAX_TRAINING_STEPS
from app.model.kinds import Number, WholeNumber
from app.model.lab import Lab, Shared
from app.model.settings import Section, Setting
from app.model.streams import stream
from app.plotting.marks import Colour
from app.plotting.plot import Offer, Plot
from app.running.experiment import Experiment, Request, Result, Stream
from app.scenes.learners import Learner
from app.scenes.needs import Needs, if_asked
from app.words import counted
from numerics.arrays import Floats, Integers
from numerics.network.network import Network, random_start
from numerics.network.training import Scores, example_rows, jumps_about, score, train
from numerics.steps import Steps

NETWORK = Learner("network", "Network", "indigo")
UNIT_COLOUR: Colour = "green"
LAST_START = 9_999
_MOST_DRAWN = 400  # steps
_STEPS = WholeNumber(0, MAX_TRAINING_STEPS)


# fmt: off
class HiddenLayer(Section, prefix="network"):
    units = Setting(
        3, WholeNumber(1, 16), "Hidden units", "Each hidden unit is one line in the square.",
        flag="--hidden")
    step = Setting[int | None](
        None, _STEPS.or_blank("last"), "Step", "The network is shown after so many steps.")
    steps = Setting(
        2000, replace(_STEPS, low=1, slider=(10, MAX_TRAINING_STEPS), log=True),
        "Steps to train", "Each step of gradient descent uses every training point.",
        flag="--steps")
    rate = Setting(
        0.3, Number(1e-4, 1000, slider=(0.01, 30), log=True), "Learning rate",
        "The size of a step, for a given slope of the loss.", flag="--rate", symbol="η")
    penalty = Setting(
        0.0, Number(0, 1000, slider=(0, 1)), "Penalty",
        "A cost on large weights, which keeps the border smooth.", flag="--penalty", symbol="r")
    m = Setting[int | None](
        None, WholeNumber(1, MAX_POINTS, slider=(1, 200)).or_blank("all"), "Training points",
        "The network learns from so many points, and is tested on the others.",
        flag="--m", reset_by=("points",))
    start = Setting(
        1, WholeNumber(1, LAST_START), "Start",
        "Each number gives other random weights to start from, and leaves the points alone.",
        flag="--start", editor="box")
# fmt: on


class Trouble(NamedTuple):
    words: str
    offer: Offer | None = None


@dataclass(frozen=True, eq=False)
class Training(Result):
    """Its columns have a row for the start, and one for each step."""

    history: Floats  # the weights, in the same rows
    train: Integers
    test: Integers

    @property
    def last_step(self) -> int:
        return len(self.history) - 1

    def step_on_show(self, lab: Lab) -> int:
        step = lab[HiddenLayer.step]
        return self.last_step if step is None else min(step, self.last_step)

    def network_on_show(self, lab: Lab) -> Network:
        return Network(self.history[self.step_on_show(lab)])

    def points_on_show(self, lab: Lab) -> Lab:
        """During a drag this result lags. The latest points are drawn, if its indices fit them."""
        return lab if len(lab.points) == len(self.lab.points) else self.lab

    @property
    def trouble(self) -> Trouble | None:
        if not len(self.train):
            return Trouble("There are no points to train on, so the network stays at its start.")
        rate = self.lab[HiddenLayer.rate]
        lower = max(min(float(f"{rate / 10:.1g}"), HiddenLayer.rate.default), 1e-4)
        cure = Offer(f"Lower the rate to {lower:g}", HiddenLayer.rate.to(lower))
        too_high = f"The learning rate {rate:g} is too high"
        if self.last_step < self.lab[HiddenLayer.steps]:
            steps = counted(self.last_step, "step")
            return Trouble(
                f"{too_high}: the weights diverged, so training ended after {steps}.", cure
            )
        if jumps_about(self["loss"]):
            return Trouble(f"{too_high}: the steps overshoot, and the loss jumps about.", cure)
        return None

    @property
    def notices(self) -> list[str]:
        return [self.trouble.words] if self.trouble else []


def _split(lab: Lab) -> tuple[Integers, Integers]:
    """The training points and the test points. Those placed by hand are the first to train on."""
    m = lab[HiddenLayer.m] or len(lab.points)  # more than there are means all of them
    order = lab.points.feeding_order(lab.seed)
    return np.sort(order[:m]), np.sort(order[m:])


@lru_cache(maxsize=4)
def steps_to_draw(last_step: int) -> Integers:
    """Evenly spread along a logarithmic axis, which has ten steps at least."""
    return np.unique(np.geomspace(1, max(last_step, 10), _MOST_DRAWN).round().astype(int))


def _scores(lab: Lab, history: Floats, examples: Floats) -> Steps[Scores]:
    """A draft scores only the steps that are drawn, and joins their scores by straight lines."""
    penalty = lab[HiddenLayer.penalty]
    if not lab.draft:
        return (yield from score(history, examples, penalty=penalty))
    last_step = len(history) - 1
    scored = np.append(0, steps_to_draw(last_step))
    scored = scored[scored <= last_step]
    some = yield from score(history[scored], examples, penalty=penalty)
    return Scores._make(np.interp(np.arange(len(history)), scored, each) for each in some)


def compute(lab: Lab) -> Stream[Training]:
    check_point_count(lab)
    for_training, for_testing = _split(lab)
    examples = example_rows(*lab.points.labelled(lab.noise, for_training))
    unseen = example_rows(*lab.points.labelled(lab.noise, for_testing))
    rng = stream(lab.seed, "network", lab[HiddenLayer.start])
    history = yield from train(
        random_start(lab[HiddenLayer.units], rng),
        examples,
        steps=lab[HiddenLayer.steps],
        rate=lab[HiddenLayer.rate],
        penalty=lab[HiddenLayer.penalty],
    )
    on_training = yield from _scores(lab, history, examples)
    on_test = yield from _scores(lab, history, unseen)
    columns = {
        "step": np.arange(len(history)),
        "loss": on_training.loss,
        "train": on_training.error,
        "test": on_test.error,
        "units": np.full(len(history), lab[HiddenLayer.units]),
        "weights": np.full(len(history), history.shape[1]),
        "units_if_fits": np.where(on_training.error == 0, lab[HiddenLayer.units], np.nan),
    }
    yield Training(lab, columns, history, for_training, for_testing)


HIDDEN_LAYER = Experiment(
    "hidden-layer",
    (
        HiddenLayer.units,
        HiddenLayer.rate,
        HiddenLayer.steps,
        HiddenLayer.penalty,
        HiddenLayer.m,
        HiddenLayer.start,
        Shared.points,
        Shared.noise,
        Shared.seed,
        Shared.draft,
    ),
    compute,
)

AskForTraining = Callable[[Lab], Request[Training] | None]


def ask_for_training(lab: Lab) -> Request[Training] | None:
    if lab[HiddenLayer.step] is not None:  # a draft may not have scored that step
        lab = lab.put(Shared.draft.to(False))
    return None if has_too_many_points(lab) else HIDDEN_LAYER.of(lab)


def ask_for_two_units(lab: Lab) -> Request[Training] | None:
    return ask_for_training(lab.put(HiddenLayer.units.to(2)))


class NetworkNeeds(Needs):
    training = if_asked(ask_for_training)


class TwoUnitsNeeds(NetworkNeeds):
    training = if_asked(ask_for_two_units)


def with_trouble(plot: Plot, training: Training) -> Plot:
    """Say what went wrong in training, and offer the cure."""
    trouble = training.trouble
    return replace(plot, notice=trouble.words, offer=trouble.offer) if trouble else plot
