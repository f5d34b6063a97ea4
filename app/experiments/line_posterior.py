"""The posterior after the points seen so far: lines drawn from it, their vote, and its map."""

from dataclasses import dataclass

import numpy as np

from app.experiments.base import Experiment, Result, Stream
from app.experiments.line_masses import POINTS_AND_PRIOR
from app.lab import Lab
from app.streams import stream
from numerics.arrays import Floats, Integers
from numerics.line import landscape, vote
from numerics.line.posterior import draw_posterior
from numerics.line.prior import Lines, Prior
from numerics.steps import Steps

DRAWS = 4096  # a vote of this many has a standard error of at most 0.008
BOUNDARY_X = np.linspace(0, 1, 65)


@dataclass(frozen=True, eq=False)
class Posterior(Result):
    lines: Lines
    vote_map: Floats
    boundary: Floats
    weight: Floats  # over the (a, b) plane, or a density over b where the slope is fixed
    error_shares: Floats | None  # by errors on all the points, while some are still unseen


def split(lab: Lab) -> tuple[Integers, Integers]:
    """The indices of the points seen so far, and of those to come, in order."""
    order = lab.points.feeding_order(lab.seed)
    count = len(order) if lab.line.seen is None else lab.line.seen
    return np.sort(order[:count]), order[count:]


def intercept_edges(prior: Prior) -> Floats:
    low, high = prior.intercept_range()
    return np.linspace(min(low, 0), max(high, 1), 401)


def _error_shares(lines: Lines, x: Floats, y: Floats, labels: Integers) -> Steps[Floats]:
    counts = np.zeros(len(x) + 1)
    for start in range(0, DRAWS, 512):
        slope, intercept = (values[start : start + 512, None] for values in lines)
        wrong = (y > slope * x + intercept) != (labels > 0)
        counts += np.bincount(wrong.sum(axis=1), minlength=len(counts))
        yield
    return counts / DRAWS


def compute(lab: Lab) -> Stream[Posterior]:
    everything, (seen, unseen) = lab.points.labelled(lab.noise), split(lab)
    x, y, labels = (values[seen] for values in everything)
    prior, beta = lab.prior.distribution, lab.line.beta
    rng = stream(lab.seed, "posterior")
    lines = yield from draw_posterior(x, y, labels, prior, beta, DRAWS, rng)
    if prior.fixed_slope:
        weight = landscape.intercept_posterior(x, y, labels, prior, beta, intercept_edges(prior))
    else:
        window = prior.slope, prior.intercept_range()
        weight = landscape.posterior_map(x, y, labels, prior, beta, *window, 192)
    shares = (yield from _error_shares(lines, *everything)) if len(unseen) else None
    columns = {"slope": lines.slope, "intercept": lines.intercept}
    overlays = vote.vote_map(lines, 96), vote.bayes_boundary(lines, BOUNDARY_X)
    yield Posterior(lab, columns, lines, *overlays, weight, shares)


LINE_POSTERIOR = Experiment(
    "line-posterior",
    "lines drawn from the posterior",
    ("line.beta", "line.seen", *POINTS_AND_PRIOR, "noise", "seed"),
    compute,
)
