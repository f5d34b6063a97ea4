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
    Curves,
    ceiling_line,
    family_curve,
    m_axis,
    one_curve,
    own_curve,
    with_sampling,
)
from app.topics.line_learner.sampled_curves import is_curved
from app.topics.line_learner.settings import (
    HELD_BY_FAMILY,
    LineAxes,
    LineLearner,
)
from app.topics.line_learner.training_run import LINE_TRAINED, Trained
from app.topics.line_learner.wanted_level import (
    LEVEL_COLOUR,
    MoveLevel,
    ask_for_whole_curve,
    level_marks,
    needed_value,
)
from app.words import probability, with_minus
from numerics.arrays import Floats
from numerics.line.prediction import ceiling

FEWEST_TRIALS_TO_JUDGE = 10


def _along_the_run(lab: Lab) -> Lab:
    largest_m = max(2, round(1.04 * max(lab[Trained.m])))
    return lab.put(LineAxes.m_max.to(largest_m))


def _ask_for_lines(lab: Lab) -> Request[Curves] | None:
    return one_curve(_along_the_run(lab)) if is_curved(lab) else None


class TrainedNeeds(Needs):
    theory = required(lambda lab: family_curve(_along_the_run(lab)))
    run = optional(LINE_TRAINED.if_started)


class PredictionNeeds(TrainedNeeds):
    whole_curve = optional(ask_for_whole_curve)
    lines = optional(_ask_for_lines)


def prediction_curve(theory: Result) -> Curve:
    return Curve("theory", "chosen", theory["m"], own_curve(theory), label="Predicted p(m)")


def _gaps(run: TrialResult) -> tuple[Floats, Floats]:
    """How far the trained students lie above the prediction, and the standard error of that."""
    error = np.hypot(run["p_trained_se"], run.columns.get("p_se", 0))
    return run["p_trained"] - run["p"], error


def _widest_gap(run: TrialResult) -> Value:
    gaps, errors = _gaps(run)
    row = np.nanargmax(np.abs(gaps))
    spread = f" ± {errors[row]:.3f}" if run.done > 1 else ""
    return Value(
        f"Widest gap, at m = {run['m'][row]:.0f}", with_minus(f"{gaps[row]:+z.3f}{spread}")
    )


def _how_near(run: TrialResult) -> str:
    """A gap counts if it is over three standard errors, and shows in three decimals."""
    if run.done < FEWEST_TRIALS_TO_JUDGE:
        return "The dots are trained students, too few yet to compare with it."
    gaps, errors = _gaps(run)
    clear = gaps[np.abs(gaps) > np.maximum(3 * errors, 0.0005)]
    sides = []
    if np.any(clear > 0):
        sides.append(f"up to {gaps.max():.3f} above it")
    if np.any(clear < 0):
        sides.append(f"up to {-gaps.min():.3f} below it")
    if sides:
        return f"Trained students, the dots, land {' and '.join(sides)}."
    widest = max(np.abs(gaps).max(), 0.001)
    return f"Trained students, the dots, land within {widest:.3f} of it, which may be chance."


def _lines_curve(lines: Curves) -> Curve:
    p = own_curve(lines)
    return Curve("lines", "grey", lines["m"], p, dash="long", weight=0.8, label="Degree 1")


def draw(lab: Lab, given: PredictionNeeds) -> Plot:
    run = given.run
    beta = given.theory.lab[LineLearner.beta]
    level = lab[LineLearner.wanted]
    curve = prediction_curve(given.theory)
    axis = m_axis(curve.x)
    marks: list[Mark] = [curve, ceiling_line("theory", "chosen", beta, curve.x)]
    if given.lines and given.theory.runs:
        marks.append(_lines_curve(given.lines))
    values = [needed_value(given.whole_curve, level)]
    caption = "The blue curve predicts the probability given to a new label."
    hint = "Drag the wanted level, and press Run to train real students."
    if run:
        m = run["m"].astype(float)
        error = run["p_trained_se"]
        marks.append(Dots("trained", "chosen", m, run["p_trained"], error=error, label="Trained"))
        values.append(_widest_gap(run))
        caption += f" {_how_near(run)}"
        hint = "Drag the wanted level."
    plot = Plot(
        "Theory against training",
        axis,
        P_AXIS,
        (*marks, *level_marks(given.whole_curve, level, axis)),
        caption=caption,
        hint=hint,
        coloured_words={"blue curve": "chosen", "wanted level": LEVEL_COLOUR},
        columns=run.columns if run else None,
        subtitle=f"the dotted ceiling is {probability(ceiling(beta))}",
        values=tuple(values),
    )
    return with_sampling(with_refusal(plot, LINE_TRAINED, lab), given.theory, lab)


PREDICTION_VIEW = View(
    "line-trained",
    draw,
    PredictionNeeds,
    label="Theory against training",
    tool=MoveLevel(),
    held_by=HELD_BY_FAMILY,
)
TRAINED_COMMAND = Command(
    LINE_TRAINED, "learners trained on m of the points, beside p(m)", PREDICTION_VIEW, PRIOR_ADVICE
)
