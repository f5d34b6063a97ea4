"""Assuming the wrong noise: the errors against the noise μ that the students assume."""

from dataclasses import dataclass, replace

import numpy as np

from app.model.lab import Lab, Shared, Weights
from app.model.settings import Changes
from app.plotting.marks import Curve, Dots, Mark, floats
from app.plotting.plot import Axis, Offer, Plot, Value
from app.running.experiment import Experiment, Request, Result, Stream
from app.scenes.learners import BAYES, GIBBS, Learner
from app.scenes.needs import Needs, required
from app.scenes.scene import Action, Command, Controls, Layout, Scene, Topic
from app.scenes.standard_tools import MoveCursor
from app.scenes.view import View
from app.topics.noise_and_priors.tab import EXAMPLE_NOISE, TAB
from app.topics.perceptron import (
    NO_SIGNAL,
    NONE_ON_THE_CUBE,
    UNSTABLE,
    Curves,
    LearningCurves,
    Simulation,
    assumed_noise,
    at_alpha,
    beyond_capacity,
    dashed_where_unstable,
    error_value,
)
from app.words import rounded
from numerics.perceptron import wrong_noise

# The ends are left out. At 0 there may be no student, and at ½ the vote's error jumps to ½.
_ASSUMED_NOISES = np.concatenate([[1e-4, 2e-4, 5e-4, 1e-3, 2e-3], np.arange(1, 100) / 200, [0.499]])
_X_AXIS = Axis("Assumed noise μ", 0, 0.5)
_LEAST_VARIATION = 1e-9  # in a curve that varies less, rounding would choose the lowest point
_SPHERE: Weights = "sphere"


@dataclass(frozen=True, eq=False)
class ErrorsByAssumedNoise(Result):
    @property
    def notices(self) -> list[str]:
        return [UNSTABLE] if (self["stability"] > 1).any() else []

    def best_row(self, learner: Learner) -> int | None:
        """Where the learner's error is lowest, unless it is the same everywhere."""
        error = self[f"delta_{learner.key}"]
        return int(error.argmin()) if np.ptp(error) > _LEAST_VARIATION else None


def _compute(lab: Lab) -> Stream[ErrorsByAssumedNoise]:
    grid = _ASSUMED_NOISES
    if lab.draft:  # above the true noise the curves are smooth, and have no lowest point
        grid = np.append(grid[grid < lab.noise], grid[::-6])
    assumed = np.union1d(grid, [lab.noise])
    solution = wrong_noise.solve(lab.alpha, lab.noise, assumed)
    bayes = solution.bayes_error()
    columns = {
        "assumed_noise": assumed,
        "q": solution.q,
        "r": solution.r,
        "delta_gibbs": solution.gibbs_error(),
        "delta_bayes": bayes,
        "extra_bayes_percent": 100 * (bayes / bayes[assumed == lab.noise] - 1),
        "stability": solution.stability,
    }
    yield ErrorsByAssumedNoise(lab, columns)


WRONG_NOISE = Experiment("wrong-noise", (Shared.alpha, Shared.noise, Shared.draft), _compute)


def _as_drawn(lab: Lab) -> Lab:
    """On the sphere, and with an example of noise while the Lab has none."""
    return lab.put(Shared.noise.to(lab.noise or EXAMPLE_NOISE), Shared.weights.to(_SPHERE))


def _at_cursor(lab: Lab) -> Request[LearningCurves]:
    return at_alpha(_as_drawn(lab).put(Curves.committee.to(())), lab.alpha)


class WrongNoiseNeeds(Needs):
    curves = required(lambda lab: WRONG_NOISE.of(_as_drawn(lab)))
    point = required(_at_cursor)


def _marks(curves: ErrorsByAssumedNoise, columns: dict[Learner, str]) -> tuple[Mark, ...]:
    """A line at the true noise, and each learner's column with a dot at its lowest point."""
    x = curves["assumed_noise"]
    noise = curves.lab.noise
    lines = []
    dots = []
    for learner, column in columns.items():
        name = learner.key
        y = curves[column]
        lines.append(Curve(name, learner.colour, x, y, dash=learner.dash, label=learner.label))
        if (row := curves.best_row(learner)) is not None:
            place = x[[row]], y[[row]]
            dots.append(
                Dots(name, learner.colour, *place, shape=learner.shape, size=1.5, guide=True)
            )
    upright = floats(noise, noise), floats(0, np.inf)
    label = f"True λ = {rounded(noise)}"
    truth = Curve("truth", "amber", *upright, dash="dash-dot", weight=0.8, label=label, guide=True)
    return (truth, *dashed_where_unstable(lines, curves["stability"]), *dots)


def _caption(curves: ErrorsByAssumedNoise) -> str:
    if curves.lab.noise == 0.5:
        return NO_SIGNAL
    best = curves.best_row(GIBBS)
    if best is None:
        return "With so little to learn from, it makes no difference what the students assume."
    caption = "The vote, Bayes, errs least when it assumes the true noise."
    if curves["assumed_noise"][best] < curves.lab.noise:
        caption += " One student, Gibbs, does best with less."
    return caption


def _stand_in(lab: Lab) -> str:
    if lab.noise:
        return ""
    return f"The slider is at λ = 0, so the plots show λ = {EXAMPLE_NOISE} as an example. "


def _best_value(curves: ErrorsByAssumedNoise, learner: Learner) -> list[Value]:
    row = curves.best_row(learner)
    if row is None:
        return []
    text = f"μ = {rounded(curves['assumed_noise'][row])}"
    if row == 0 and learner is GIBBS:
        text += " or less"
    if curves["stability"][row] > 1:
        text += ", unstable"
    return [Value(f"{learner} is best at", text)]


def _notice(lab: Lab, point: LearningCurves) -> str:
    if lab.weights == "cube":
        return f"{NONE_ON_THE_CUBE} These curves are for the sphere."
    return beyond_capacity(point.lab.noise) if np.isnan(point["q"][0]) else ""


def _subtitle(lab: Lab, curves: ErrorsByAssumedNoise) -> str:
    example = f"; λ = {EXAMPLE_NOISE} is an example" if lab.noise == 0 else ""
    return f"Theory for N → ∞; α = {curves.lab.alpha:.4g}{example}"


def draw_errors(lab: Lab, given: WrongNoiseNeeds) -> Plot:
    curves = given.curves
    plot = Plot(
        "Error against the assumed noise",
        _X_AXIS,
        Axis("Error against the teacher δ", 0, 0.52),
        _marks(curves, {GIBBS: "delta_gibbs", BAYES: "delta_bayes"}),
        caption=_stand_in(lab) + _caption(curves),
        hint="Drag the handle to change what they assume.",
        coloured_words={"Bayes": BAYES.colour, "Gibbs": GIBBS.colour, "true noise": "amber"},
        columns=curves.columns,
        notice=_notice(lab, given.point),
        cursor=assumed_noise(_as_drawn(lab)),
        subtitle=_subtitle(lab, curves),
        values=(
            error_value(given.point, GIBBS),
            error_value(given.point, BAYES),
            *_best_value(curves, GIBBS),
            *_best_value(curves, BAYES),
        ),
    )
    if lab.weights == "cube":
        return replace(plot, offer=Offer("Use the sphere", Shared.weights.to(_SPHERE)))
    return plot


def draw_cost(lab: Lab, given: WrongNoiseNeeds) -> Plot:
    curves = given.curves
    return Plot(
        "What it costs the vote",
        _X_AXIS,
        Axis("Extra error of Bayes, %", 0, 10, grows=True),
        _marks(curves, {BAYES: "extra_bayes_percent"}),
        caption="Near the true noise, a wrong guess costs the vote very little.",
        columns=curves.columns,
        cursor=assumed_noise(_as_drawn(lab)),
        subtitle="Compared with its error when it assumes the true noise",
    )


_EXAMPLE = Shared.noise.to(0.2) | Shared.alpha.to(20.0) | Simulation.assumed_noise.to(0.4)


def _example(lab: Lab) -> Changes | None:
    return None if lab.put(_EXAMPLE) == lab else _EXAMPLE


SHOW_EXAMPLE = Action(
    lambda _: "Show an example",
    _example,
    "Give the students many noisy labels, and let them trust those far too little.",
)
_CURSOR = MoveCursor(Simulation.assumed_noise)
_HELD_BY = Shared.alpha, Shared.noise
ERRORS = View("wrong-noise", draw_errors, WrongNoiseNeeds, tool=_CURSOR, held_by=_HELD_BY)
COST = View("wrong-noise-cost", draw_cost, WrongNoiseNeeds, tool=_CURSOR, held_by=_HELD_BY)
SCENE = Scene(
    "wrong-noise",
    "Assuming the wrong noise",
    TAB,
    question="What if the students misjudge the noise?",
    layout=Layout(((ERRORS, COST),), captions=(ERRORS,)),
    controls=Controls(
        (Simulation.assumed_noise, Shared.noise, Shared.alpha), actions=(SHOW_EXAMPLE,)
    ),
)
COMMAND = Command(WRONG_NOISE, "Gibbs and Bayes errors against the assumed noise", ERRORS)
TOPIC = Topic(commands=(COMMAND,), scenes=(SCENE,))
