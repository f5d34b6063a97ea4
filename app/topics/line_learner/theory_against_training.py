"""The plot Theory against training: p(m), beside learners that were really trained."""

import numpy as np

from app.model.lab import Lab
from app.plotting.marks import Curve, Dots, Mark
from app.plotting.plot import Plot, Value
from app.running.experiment import Request, Result
from app.running.trials import (
    TrialResult,
)
from app.scenes.needs import Needs, optional, required
from app.scenes.scene import Command
from app.scenes.view import View, with_refusal
from app.topics.line_learner.fewest_errors import PRIOR_ADVICE
from app.topics.line_learner.predicted_learning import (
    P_AXIS,
    ceiling_line,
    examples_needed,
    m_axis,
    one_curve,
    own_curve,
)
from app.topics.line_learner.settings import (
    HELD_BY,
    LineAxes,
    LineLearner,
)
from app.topics.line_learner.training_run import LINE_TRAINED, Trained
from app.words import counted, probability, with_minus
from numerics.line.prediction import ceiling


def _ask_for_theory(lab: Lab) -> Request[Result]:
    largest_m = max(2, round(1.04 * max(lab[Trained.m])))
    return one_curve(lab.put(LineAxes.m_max.to(largest_m)))


class TrainedNeeds(Needs):
    theory = required(_ask_for_theory)
    run = optional(LINE_TRAINED.if_started)


def prediction_curve(theory: Result) -> Curve:
    return Curve("theory", "chosen", theory["m"], own_curve(theory), label="Predicted p(m)")


def _widest_gap(run: TrialResult) -> Value:
    gaps = run["p_trained"] - run["p"]
    row = np.nanargmax(np.abs(gaps))
    spread = f" ± {run['p_trained_se'][row]:.3f}" if run.done > 1 else ""
    return Value(
        f"Widest gap, at m = {run['m'][row]:.0f}", with_minus(f"{gaps[row]:+z.3f}{spread}")
    )


def draw(lab: Lab, given: TrainedNeeds) -> Plot:
    run = given.run
    beta = given.theory.lab[LineLearner.beta]
    curve = prediction_curve(given.theory)
    marks: list[Mark] = [curve, ceiling_line("theory", "chosen", beta, curve.x)]
    values = [examples_needed(curve.x, curve.y, beta)]
    caption = "The blue curve predicts the probability given to a new label after m examples."
    if run:
        m = run["m"].astype(float)
        error = run["p_trained_se"]
        marks.append(Dots("trained", "chosen", m, run["p_trained"], error=error, label="Trained"))
        values.append(_widest_gap(run))
        caption += f" The points are real learners, over {counted(max(run.done, 1), 'trial')}."
    plot = Plot(
        "Theory against training",
        m_axis(curve.x),
        P_AXIS,
        tuple(marks),
        caption=caption,
        hint="" if run else "Press Run to test it on real learners.",
        coloured_words={"blue curve": "chosen"},
        columns=run.columns if run else None,
        subtitle=f"the dotted ceiling is {probability(ceiling(beta))}",
        values=tuple(values),
    )
    return with_refusal(plot, LINE_TRAINED, lab)


PREDICTION_VIEW = View(
    "line-trained", draw, TrainedNeeds, label="Theory against training", held_by=HELD_BY
)
TRAINED_COMMAND = Command(
    LINE_TRAINED, "learners trained on m of the points, beside p(m)", PREDICTION_VIEW, PRIOR_ADVICE
)
