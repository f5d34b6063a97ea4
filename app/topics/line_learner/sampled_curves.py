"""p(m) above degree 1, where it has no exact form and is sampled in independent runs."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np

from app.data.point_limit import check_point_count, has_too_many_points, too_many_points
from app.model.lab import Lab, Shared
from app.model.points import Points
from app.model.settings import Field
from app.model.streams import stream
from app.plotting.plot import Offer, Plot
from app.running.cache import cached_steps
from app.topics.line_learner.prior import LinePrior
from app.topics.line_learner.settings import LineLearner
from numerics.arrays import Floats, Integers
from numerics.curved.family import Family
from numerics.steps import Steps

if TYPE_CHECKING:
    from numerics.curved.estimates import Prediction

RUNS = 8
DISAGREEMENT = "The sampler's runs disagree about p(m), so it cannot be trusted."


def is_curved(lab: Lab) -> bool:
    return lab[LineLearner.degree] > 1


def straight(lab: Lab) -> Lab:
    return lab.put(LineLearner.degree.to(1))


def unused_if_curved(lab: Lab) -> dict[Field[Any], str]:
    """A curved family has a prior of its own, and its sampler has no draft."""
    return {LinePrior.prior: "--degree 1", Shared.draft: ""} if is_curved(lab) else {}


def within_point_limit(lab: Lab) -> Lab:
    """With too many points for a curved family, a plot shows straight lines."""
    return straight(lab) if is_curved(lab) and has_too_many_points(lab) else lab


def with_sample_offer(plot: Plot, lab: Lab, *, consequence: str) -> Plot:
    """If there are too many points for curved families, say so and offer a sample."""
    if refusal := too_many_points(lab):
        notice = f"{consequence} {refusal}"
        return replace(plot, notice=notice, offer=Offer(refusal.offer, refusal.changes))
    return plot


@cached_steps(256)
def _one_run(
    points: Points,
    flips: int,
    beta: float,
    m: tuple[float, ...],
    *,
    degree: int,
    seed: int,
    run: int,
) -> Steps[Floats]:
    from numerics.curved.sampler import QUICK, sample_prediction  # Numba loads slowly

    examples = Family(degree).examples(*points.with_flips(flips))
    rng = stream(seed, "predicted-learning", degree, run)
    return sample_prediction(examples, beta, np.array(m), rng, effort=QUICK)


def sampled_prediction(
    lab: Lab, beta: float, m: Floats | Integers, *, runs: int = RUNS
) -> Steps["Prediction"]:
    """p(m) at the Lab's degree. Runs are remembered, so to ask for one more costs only that one."""
    from numerics.curved.estimates import combine_predictions  # Numba loads slowly

    check_point_count(lab)
    flips = lab.points.flip_count(lab.noise)
    counts = tuple(map(float, m))
    degree = lab[LineLearner.degree]
    curves = []
    for run in range(runs):
        steps = _one_run(lab.points, flips, beta, counts, degree=degree, seed=lab.seed, run=run)
        curves.append((yield from steps))
    return combine_predictions(curves)
