"""The plot Accuracy after training: the share of points that trained learners get right."""

from dataclasses import replace

import numpy as np

from app.model.lab import Lab
from app.plotting.marks import Dots, Mark
from app.plotting.plot import Plot, Value
from app.running.trials import (
    TrialResult,
)
from app.scenes.learners import BAYES, GIBBS, Learner
from app.scenes.view import View
from app.topics.line_learner.predicted_learning import (
    P_AXIS,
    m_axis,
    with_sampling,
)
from app.topics.line_learner.prior import allows_any_line
from app.topics.line_learner.sampled_curves import is_curved
from app.topics.line_learner.settings import (
    HELD_BY_FAMILY,
)
from app.topics.line_learner.theory_against_training import TrainedNeeds, prediction_curve
from app.words import percent


def _dots(run: TrialResult, learner: Learner, *, fresh: bool) -> Dots:
    """The score on the points that the examples were drawn from, or on fresh ones."""
    name = f"fresh_{learner.key}" if fresh else f"accuracy_{learner.key}"
    return Dots(
        name,
        learner.colour,
        run["m"].astype(float),
        run[name],
        error=run[f"{name}_se"],
        shape=learner.shape,
        hollow=fresh,
        label=f"{learner.label}, fresh points" if fresh else learner.label,
    )


def draw(lab: Lab, given: TrainedNeeds) -> Plot:
    run = given.run
    curve = prediction_curve(given.theory)
    marks: list[Mark] = [replace(curve, weight=0.6, label="p(m)")]
    caption = "Accuracy, the share of points that a learner gets right, is not p."
    values = []
    if run:
        m = run["m"]
        last = int(np.argmax(m * (run["trials"] > 0)))
        marks += [_dots(run, each, fresh=False) for each in (GIBBS, BAYES)]
        values.append(Value(f"Bayes at m = {m[last]:.0f}", percent(run["accuracy_bayes"][last], 1)))
        if "fresh_bayes" in run.columns:
            marks += [_dots(run, each, fresh=True) for each in (GIBBS, BAYES)]
            values.append(Value("On fresh points", percent(run["fresh_bayes"][last], 1)))
        has_paper_prior = not (is_curved(run.lab) or allows_any_line(run.lab))
        if has_paper_prior and np.any(run["accuracy_bayes"][m == 0] > 0.9):
            caption += " At m = 0 Bayes follows the prior's median line, which happens to fit."
    plot = Plot(
        "Accuracy after training",
        m_axis(curve.x),
        replace(P_AXIS, label="Accuracy"),
        tuple(marks),
        caption=caption,
        columns=run.columns if run else None,
        values=tuple(values),
    )
    return with_sampling(plot, given.theory, lab)


ACCURACY_VIEW = View(
    "line-accuracy", draw, TrainedNeeds, label="Accuracy after training", held_by=HELD_BY_FAMILY
)
