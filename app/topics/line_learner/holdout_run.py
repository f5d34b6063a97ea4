"""The runs that measure training and test error against m, over many splits of the points."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from app.limits import MAX_POINTS, MAX_QUERIES
from app.model.kinds import Choice, Grid, WholeNumber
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
from app.scenes.run_columns import rows_from_one_case
from app.topics.line_learner.prior import LinePrior, prior_of
from app.topics.line_learner.settings import LineLearner
from numerics.arrays import Floats
from numerics.line.holdout import among, error_rates, queries
from numerics.steps import Steps
from numerics.tally import Tally

_COUNT = WholeNumber(0, MAX_POINTS)

Order = Literal["random", "query"]


# fmt: off
class Holdout(Section, prefix="holdout"):
    seen = Setting(8, _COUNT, "Training points", "The learner sees the labels of these alone.")
    m = Setting[tuple[int, ...]](
        (), Grid(_COUNT, most=200, empty="auto"),
        "Train at m", "The numbers of training points to try.", flag="--m")
    order = Setting[Order](
        "random", Choice({"random": "At random", "query": "The learner asks"}),
        "Order", "How the training points are chosen.", flag="--order")
    trials = splits_setting(100)
    stop_at = stop_at_setting()
    stop_asking_at = stop_at_setting()
# fmt: on


RATES = "train_gibbs", "test_gibbs", "train_bayes", "test_bayes"
_USUAL_M = 0, 1, 2, 3, 5, 8, 12, 16, 20, 30, 50, 100


def pool_size(lab: Lab) -> int:
    """A learner that asks takes the hard points first, so half are set aside to test it on."""
    return len(lab.points) - len(lab.points) // 2


def most_queries(lab: Lab) -> int:
    return min(pool_size(lab), MAX_QUERIES)


def values_of_m(lab: Lab, *, asking: bool) -> tuple[int, ...]:
    most = min(pool_size(lab), 30) if asking else max(len(lab.points) - 1, 0)
    return lab[Holdout.m] or tuple(m for m in _USUAL_M if m <= most)


def _check(lab: Lab, *, asking: bool) -> None:
    if len(lab.points) < 2:
        raise Refusal("Training and testing need at least two points.")
    most = most_queries(lab) if asking else len(lab.points)
    if (m := max(values_of_m(lab, asking=asking))) > most:
        reason = f"there are only {most} points"
        if asking:
            reason = f"a learner may ask for half of the points, and for {MAX_QUERIES} at most"
        raise Refusal(f"m = {m} is too large: {reason}.", "Fit m to the points", Holdout.m.to(()))


@dataclass(frozen=True, eq=False)
class Splits(TrialResult):
    asking: bool

    def scatter(self, name: str) -> Floats:
        """The splits are the same on every computer, and the lines come from no Markov chain.

        Only a learner that asks may take another path, where rounding decides between two points.
        """
        if self.asking and not name.startswith("random_"):
            return super().scatter(name)
        return np.zeros(len(self[name]))


def _trials(
    lab: Lab, experiment: TrialExperiment[TrialResult], *, asking: bool
) -> Stream[TrialResult]:
    _check(lab, asking=asking)
    points = lab.points.labelled(lab.noise)
    sizes = values_of_m(lab, asking=asking)
    prior = prior_of(lab)
    beta = lab[LineLearner.beta]
    names = [*RATES, *(f"random_{name}" for name in RATES)] if asking else RATES

    def trial(_: int, rng: np.random.Generator) -> Steps[Floats]:
        shuffled = rng.permutation(len(lab.points))
        if asking:  # the learner's own order, and then a random one, both tested on the same points
            pool, aside = np.split(shuffled, [pool_size(lab)])
            asked = pool[(yield from queries(among(points, pool), max(sizes), prior, beta, rng))]
            splits = [(order[:m], aside) for m in sizes for order in (asked, pool)]
        else:
            splits = [(shuffled[:m], shuffled[m:]) for m in sizes]
        rates = []
        for train, test in splits:
            parts = among(points, train), among(points, test)
            rates.append((yield from error_rates(*parts, prior, beta, rng)))
        return np.concatenate(rates)

    def report(tally: Tally) -> TrialResult:
        rows = rows_from_one_case(lab, "m", sizes, names, tally)
        return Splits(lab, rows.columns, rows.done, asking)

    plan = Plan([0], len(sizes) * len(names), trial, parallel=False)
    return repeat(experiment, lab, plan, report)


def asks(lab: Lab) -> bool:
    return lab[Holdout.order] == "query"


_READS: Fields = (
    Holdout.m,
    LineLearner.beta,
    Shared.points,
    LinePrior.prior,
    Shared.noise,
    Shared.seed,
)


def _holdout(lab: Lab) -> Stream[TrialResult]:
    yield from _trials(lab, LINE_HOLDOUT, asking=asks(lab))


def _asking(lab: Lab) -> Stream[TrialResult]:
    yield from _trials(lab, LINE_ASKING, asking=True)


LINE_HOLDOUT: TrialExperiment[TrialResult] = TrialExperiment(
    "line-holdout",
    (*_READS, Holdout.order),
    _holdout,
    trials=Holdout.trials,
    stop_at=Holdout.stop_at,
    check=lambda lab: _check(lab, asking=asks(lab)),
)
LINE_ASKING: TrialExperiment[TrialResult] = TrialExperiment(
    "line-asking",
    _READS,
    _asking,
    trials=Holdout.trials,
    stop_at=Holdout.stop_asking_at,
    check=lambda lab: _check(lab, asking=True),
)
