"""The runs that measure training and test error against the degree, over many splits."""

import numpy as np

from app.data.point_limit import check_point_count
from app.limits import MAX_CURVED_POINTS
from app.model.kinds import Number, WholeNumber
from app.model.lab import Lab, Shared
from app.model.refusal import Refusal
from app.model.settings import Fields, Section, Setting
from app.running.experiment import Stream
from app.running.trials import (
    Plan,
    TrialExperiment,
    TrialResult,
    repeat,
    splits_setting,
    stop_at_setting,
)
from app.scenes.learners import BAYES, GIBBS, LOGISTIC
from app.scenes.run_columns import rows_from_one_case
from app.topics.beyond_a_line.settings import Curved, beta_of
from numerics.arrays import Floats, Integers
from numerics.curved.family import Family
from numerics.learners.examples import Examples
from numerics.steps import Steps
from numerics.tally import Tally


# fmt: off
class Fitting(Section, prefix="fitting"):
    m = Setting(
        20, WholeNumber(1, MAX_CURVED_POINTS - 1, slider=(2, 180)), "Training points",
        "The students learn from so many of the points, and are tested on the others.",
        flag="--m", symbol="m")
    penalty = Setting(
        1e-4, Number(1e-6, 1e3, slider=(1e-6, 10), log=True), "Penalty",
        "What large weights cost logistic regression. A larger penalty gives a smoother border.",
        flag="--penalty", symbol="r")
    trials = splits_setting(100)
    stop_at = stop_at_setting()
    stop_voting_at = stop_at_setting()
# fmt: on


def check(lab: Lab) -> None:
    check_point_count(lab)
    count = len(lab.points)
    if count < 2:
        raise Refusal("Training and testing need at least two points.")
    if lab[Fitting.m] >= count:
        raise Refusal(
            f"m = {lab[Fitting.m]:,} leaves none of the {count:,} points for the test.",
            "Train on half of them",
            Fitting.m.to(count // 2),
            automatic="which is half of the points",
        )


def examples_among(lab: Lab, family: Family, which: Integers) -> Examples:
    return family.examples(*lab.points.labelled(lab.noise, which))


def _trials(
    lab: Lab, experiment: TrialExperiment[TrialResult], *, voting: bool
) -> Stream[TrialResult]:
    from numerics.curved.holdout import logistic_errors, posterior_errors  # Numba loads slowly

    check(lab)
    degrees = lab[Curved.degrees]
    learners = (LOGISTIC, GIBBS, BAYES) if voting else (LOGISTIC,)
    names = [f"{part}_{learner.key}" for learner in learners for part in ("train", "test")]

    def trial(_: int, rng: np.random.Generator) -> Steps[Floats]:
        """Every degree gets the same split."""
        parts = np.split(rng.permutation(len(lab.points)), [lab[Fitting.m]])
        errors = []
        for degree in degrees:
            train, test = (examples_among(lab, Family(degree), part) for part in parts)
            errors.append((yield from logistic_errors(train, test, lab[Fitting.penalty])))
            if voting:
                errors.append((yield from posterior_errors(train, test, beta_of(lab), rng)))
        return np.concatenate(errors)

    def report(tally: Tally) -> TrialResult:
        return rows_from_one_case(lab, "degree", degrees, names, tally)

    # Both runs draw the same splits, so logistic regression has the same errors in each.
    width = len(degrees) * len(names)
    plan = Plan([0], width, trial, parallel=voting, streams_of=FAMILY_HOLDOUT.name)
    return repeat(experiment, lab, plan, report)


def _without_the_vote(lab: Lab) -> Stream[TrialResult]:
    yield from _trials(lab, LOGISTIC_HOLDOUT, voting=False)


def _with_the_vote(lab: Lab) -> Stream[TrialResult]:
    yield from _trials(lab, FAMILY_HOLDOUT, voting=True)


SPLIT_READS: Fields = (Fitting.m, Fitting.penalty, Shared.points, Shared.noise, Shared.seed)

LOGISTIC_HOLDOUT: TrialExperiment[TrialResult] = TrialExperiment(
    "logistic-holdout",
    (Curved.degrees, *SPLIT_READS),
    _without_the_vote,
    trials=Fitting.trials,
    stop_at=Fitting.stop_at,
    check=check,
)
FAMILY_HOLDOUT: TrialExperiment[TrialResult] = TrialExperiment(
    "family-holdout",
    (Curved.degrees, Curved.beta, *SPLIT_READS),
    _with_the_vote,
    trials=Fitting.trials,
    stop_at=Fitting.stop_voting_at,
    check=check,
)
