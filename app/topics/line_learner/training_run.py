"""The run that really trains learners on m draws from the points, to test p(m)."""

from typing import Any

import numpy as np

from app.model.kinds import Numbers
from app.model.lab import Lab, Shared
from app.model.layouts import Data, draw_layout
from app.model.refusal import Refusal
from app.model.settings import Field, Section, Setting
from app.running.experiment import Stream
from app.running.trials import (
    Plan,
    TrialExperiment,
    TrialResult,
    provenance,
    repeat,
    stop_at_setting,
    trials_setting,
)
from app.scenes.run_columns import mean_columns
from app.topics.line_learner.masses import POINTS_AND_PRIOR, log_masses
from app.topics.line_learner.prior import prior_of
from app.topics.line_learner.settings import (
    DRAWS,
    LineLearner,
)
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
