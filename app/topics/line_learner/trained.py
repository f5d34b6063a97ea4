"""Test p(m) against learners that are really trained on m draws from the points."""

from dataclasses import replace
from typing import Any

import numpy as np

from app.model.kinds import Numbers
from app.model.lab import Lab, Shared
from app.model.layouts import Data, draw_layout
from app.model.refusal import Refusal
from app.model.settings import Field, Section, Setting
from app.plotting.marks import Curve, Dots, Mark
from app.plotting.plot import Axis, Plot
from app.running.experiment import Request, Result, Stream
from app.running.trials import (
    Plan,
    TrialExperiment,
    TrialResult,
    provenance,
    repeat,
    stop_at_setting,
    trials_setting,
)
from app.scenes.learners import BAYES, GIBBS
from app.scenes.needs import Needs, optional, required
from app.scenes.run_columns import mean_columns
from app.scenes.scene import Command, Controls, Layout, Run, Scene, Topic
from app.scenes.view import View, with_refusal
from app.topics.line_learner.curves import P_AXIS, ceiling_line, m_axis, one_curve, own_curve
from app.topics.line_learner.fewest_errors import PRIOR_ADVICE
from app.topics.line_learner.masses import POINTS_AND_PRIOR, log_masses
from app.topics.line_learner.prior import allows_any_line, prior_of
from app.topics.line_learner.settings import (
    DATA_CONTROLS,
    DRAWS,
    HELD_BY,
    TAB,
    LineAxes,
    LineLearner,
)
from app.words import counted, percent, with_minus
from numerics.arrays import Floats, Integers
from numerics.line.prediction import prediction_probability
from numerics.line.trained import trained_trial
from numerics.steps import Steps
from numerics.tally import Tally


# fmt: off
class Trained(Section, prefix="trained"):
    m = Setting[tuple[int, ...]](
        (0, 2, 5, 10, 15, 20, 30, 40), Numbers(DRAWS, most=200),
        "Train at m", "How many examples the trained learners get.", flag="--m")
    trials = trials_setting(400)
    stop_at = stop_at_setting()
# fmt: on


FRESH_POINTS = 100
ON_THE_POOL = ("p_trained", "accuracy_gibbs", "accuracy_bayes")
ON_FRESH_POINTS = ("fresh_gibbs", "fresh_bayes")


def check(lab: Lab) -> None:
    if not lab.points:
        raise Refusal("Training needs at least one point.")


def _fresh(lab: Lab, rng: np.random.Generator) -> tuple[Floats, Floats, Integers]:
    """New points from the same layout, with the same noise."""
    x, y, labels = draw_layout(lab[Data.layout], FRESH_POINTS, lab[Data.true_line], rng)
    return x, y, np.where(rng.random(len(x)) < lab.noise, -labels, labels)


def compute(lab: Lab) -> Stream[TrialResult]:
    check(lab)
    m = np.array(lab[Trained.m])
    beta = lab[LineLearner.beta]
    predicted = prediction_probability((yield from log_masses(lab, lab.noise)), beta, m)
    labelled = lab.points.labelled(lab.noise)
    prior = prior_of(lab)
    names = ON_THE_POOL + ON_FRESH_POINTS if lab.points.generated else ON_THE_POOL

    def trial(count: int, rng: np.random.Generator) -> Steps[Floats]:
        fresh = _fresh(lab, rng.spawn(1)[0]) if lab.points.generated else None
        scores = yield from trained_trial(*labelled, prior, beta, count, rng, fresh)
        return np.array([getattr(scores, name) for name in names])

    def report(tally: Tally) -> TrialResult:
        scores = mean_columns(names, tally.means.T, tally.standard_errors.T)
        columns = {"m": m, "p": predicted, **scores, **provenance(lab, tally.counts)}
        return TrialResult(lab, columns, tally.sweeps)

    plan = Plan(lab[Trained.m], len(names), trial, parallel=False)
    yield from repeat(LINE_TRAINED, lab, plan, report)


def _unused(lab: Lab) -> dict[Field[Any], str]:
    return {} if lab.points.generated else {Data.layout: "", Data.true_line: ""}


LINE_TRAINED: TrialExperiment[TrialResult] = TrialExperiment(
    "line-trained",
    (
        LineLearner.beta,
        Trained.m,
        *POINTS_AND_PRIOR,
        Data.layout,
        Data.true_line,
        Shared.noise,
        Shared.seed,
    ),
    compute,
    _unused,
    trials=Trained.trials,
    stop_at=Trained.stop_at,
    check=check,
)


def _ask_for_theory(lab: Lab) -> Request[Result]:
    largest_m = max(2, round(1.04 * max(lab[Trained.m])))
    return one_curve(lab.put(LineAxes.m_max.to(largest_m)))


class TrainedNeeds(Needs):
    theory = required(_ask_for_theory)
    run = optional(LINE_TRAINED.if_started)


def _prediction(theory: Result) -> tuple[Curve, Axis]:
    p = own_curve(theory)
    return Curve("theory", "chosen", theory["m"], p, label="Predicted p(m)"), m_axis(theory["m"])


def draw_prediction(lab: Lab, given: TrainedNeeds) -> Plot:
    run = given.run
    curve, axis = _prediction(given.theory)
    marks: list[Mark] = [curve, ceiling_line("theory", "chosen", lab[LineLearner.beta], curve.x)]
    caption = "p(m) needs no training. Press Run to train on m drawn points, many times."
    readout: tuple[str, ...] = ()
    if run:
        m = run["m"].astype(float)
        trained = run["p_trained"]
        error = run["p_trained_se"]
        marks.append(Dots("trained", "chosen", m, trained, error=error, label="Trained"))
        gaps = trained - run["p"]
        widest = np.nanargmax(np.abs(gaps))
        spread = f" ± {error[widest]:.3f}" if run.done > 1 else ""
        caption = "The points are learners that were really trained on m draws."
        readout = (
            counted(max(run.done, 1), "trial"),
            with_minus(f"widest gap to p(m) {gaps[widest]:+z.3f}{spread}, at m = {m[widest]:.0f}"),
        )
    columns = run.columns if run else None
    plot = Plot(
        "Theory against training",
        axis,
        P_AXIS,
        tuple(marks),
        caption=caption,
        columns=columns,
        readout=readout,
    )
    return with_refusal(plot, LINE_TRAINED, lab)


def draw_accuracy(lab: Lab, given: TrainedNeeds) -> Plot:
    run = given.run
    curve, axis = _prediction(given.theory)
    marks: list[Mark] = [replace(curve, weight=0.6, label="p(m)")]
    caption = "Accuracy, the share of points that a learner gets right, is not p."
    readout: tuple[str, ...] = ()
    if run:
        m = run["m"].astype(float)
        last = int(np.argmax(run["m"] * (run["trials"] > 0)))
        for pool, suffix in (("accuracy", ""), ("fresh", ", fresh points")):
            for learner in (GIBBS, BAYES):
                if (name := f"{pool}_{learner.key}") in run.columns:
                    dots = Dots(
                        name,
                        learner.colour,
                        m,
                        run[name],
                        error=run[f"{name}_se"],
                        hollow=pool == "fresh",
                        label=learner.label + suffix,
                    )
                    marks.append(dots)
        readout = (f"at m = {m[last]:.0f} Bayes scores {percent(run['accuracy_bayes'][last], 1)}",)
        if "fresh_bayes" in run.columns:
            readout += (f"{percent(run['fresh_bayes'][last], 1)} on fresh points",)
        if np.any(run["accuracy_bayes"][m == 0] > 0.9) and not allows_any_line(run.lab):
            caption += " At m = 0 it follows the prior's median line, which happens to fit."
    y = replace(P_AXIS, label="Accuracy")
    columns = run.columns if run else None
    return Plot(
        "Accuracy after training",
        axis,
        y,
        tuple(marks),
        caption=caption,
        columns=columns,
        readout=readout,
    )


PREDICTION_VIEW = View("line-trained", draw_prediction, TrainedNeeds, held_by=HELD_BY)
ACCURACY_VIEW = View("line-accuracy", draw_accuracy, TrainedNeeds, held_by=HELD_BY)
SCENE = Scene(
    "line-trained",
    "Real training",
    TAB,
    question="Do trained learners follow the prediction?",
    group="line paper",
    layout=Layout(((PREDICTION_VIEW, ACCURACY_VIEW),)),
    controls=Controls(
        (LineLearner.beta, Shared.noise, Trained.m, Trained.trials), more=DATA_CONTROLS
    ),
    run=Run(LINE_TRAINED, is_main=True),
)
TOPIC = Topic(
    commands=(
        Command(
            LINE_TRAINED,
            "learners trained on m of the points, beside p(m)",
            PREDICTION_VIEW,
            PRIOR_ADVICE,
        ),
    ),
    scenes=(SCENE,),
)
