"""The run that really trains learners on m draws from the points, to test p(m)."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from app.data.point_limit import check_point_count
from app.limits import MAX_CURVED_POINTS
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
from app.topics.line_learner.sampled_curves import (
    DISAGREEMENT,
    is_curved,
    sampled_prediction,
    unused_if_curved,
)
from app.topics.line_learner.settings import (
    DRAWS,
    LineLearner,
)
from numerics.arrays import Floats, Integers
from numerics.curved.family import Family
from numerics.line.prediction import prediction_probability
from numerics.line.trained import TrainedScores, trained_trial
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
    if not is_curved(lab):
        return
    check_point_count(lab)
    if max(lab[Trained.m]) > MAX_CURVED_POINTS:
        allowed = tuple(m for m in lab[Trained.m] if m <= MAX_CURVED_POINTS)
        raise Refusal(
            f"Above degree 1, a student trains on at most {MAX_CURVED_POINTS:,} examples.",
            "Leave out the larger m",
            Trained.m.to(allowed or Trained.m.default),
        )


def _fresh(lab: Lab, rng: np.random.Generator) -> tuple[Floats, Floats, Integers]:
    """New points from the same layout, with the same noise."""
    x, y, labels = draw_layout(lab[Data.layout], FRESH_POINTS, lab[Data.true_line], rng)
    return x, y, np.where(rng.random(len(x)) < lab.noise, -labels, labels)


def _train(lab: Lab, m: int, rng: np.random.Generator) -> Steps[TrainedScores]:
    labelled = lab.points.labelled(lab.noise)
    beta = lab[LineLearner.beta]
    fresh = _fresh(lab, rng.spawn(1)[0]) if lab.points.generated else None
    if not is_curved(lab):
        return trained_trial(*labelled, prior_of(lab), beta, m, rng, fresh)
    from numerics.curved.trained import trained_family_trial  # Numba loads slowly

    family = Family(lab[LineLearner.degree])
    fresh_examples = family.examples(*fresh) if fresh else None
    return trained_family_trial(family.examples(*labelled), beta, m, rng, fresh_examples)


@dataclass(frozen=True, eq=False)
class Training(TrialResult):
    trusted: bool  # whether the predicted p is

    @property
    def notices(self) -> list[str]:
        return [] if self.trusted else [DISAGREEMENT]


def compute(lab: Lab) -> Stream[Training]:
    check(lab)
    m = np.array(lab[Trained.m])
    beta = lab[LineLearner.beta]
    if is_curved(lab):
        p, error, trusted = yield from sampled_prediction(lab, beta, m)
        predicted = {"p": p, "p_se": error}
    else:
        log_mass = yield from log_masses(lab, lab.noise)
        predicted = {"p": prediction_probability(log_mass, beta, m)}
        trusted = True
    names = ON_THE_POOL + ON_FRESH_POINTS if lab.points.generated else ON_THE_POOL

    def trial(count: int, rng: np.random.Generator) -> Steps[Floats]:
        scores = yield from _train(lab, count, rng)
        return np.array([getattr(scores, name) for name in names])

    def report(tally: Tally) -> Training:
        scores = mean_columns(names, tally.means.T, tally.standard_errors.T)
        columns = {"m": m, **predicted, **scores, **provenance(lab, tally.counts)}
        return Training(lab, columns, tally.sweeps, trusted)

    plan = Plan(lab[Trained.m], len(names), trial, parallel=is_curved(lab))
    yield from repeat(LINE_TRAINED, lab, plan, report)


def _unused(lab: Lab) -> dict[Field[Any], str]:
    unused = unused_if_curved(lab)
    return unused if lab.points.generated else {**unused, Data.layout: "", Data.true_line: ""}


LINE_TRAINED: TrialExperiment[Training] = TrialExperiment(
    "line-trained",
    (
        LineLearner.beta,
        LineLearner.degree,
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
