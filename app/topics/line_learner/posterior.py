"""Lines drawn from the posterior, after the points seen so far."""

from dataclasses import dataclass

import numpy as np

from app.data.seen_points import SeenPoints
from app.model.lab import Lab, Shared
from app.model.settings import Fields
from app.model.streams import stream
from app.running.cache import cached_steps
from app.running.experiment import Columns, Experiment, Result, Stream
from app.topics.line_learner.masses import POINTS_AND_PRIOR, cached_draft_cut
from app.topics.line_learner.prior import allows_any_line, prior_of
from app.topics.line_learner.settings import LineLearner
from app.topics.line_learner.units import line_columns
from numerics.arrays import Floats, Integers
from numerics.line.cut import draft_cut
from numerics.line.lines import Lines
from numerics.line.posterior import draft_posterior, draw_posterior
from numerics.line.vote import bayes_boundary, tied_contour
from numerics.steps import Steps

LINES_DRAWN = 4096  # a vote of this many has a standard error of at most 0.008
LINES_IN_DRAFT = 384
GIBBS_LINES = 10

POSTERIOR_READS: Fields = (
    LineLearner.beta,
    SeenPoints.seen,
    *POINTS_AND_PRIOR,
    Shared.noise,
    Shared.seed,
)


@dataclass(frozen=True, eq=False)
class Posterior(Result):
    lines: Lines

    @property
    def gibbs_lines(self) -> Lines:
        return self.lines.take(slice(GIBBS_LINES))


def seen_and_unseen(lab: Lab) -> tuple[Integers, Integers]:
    """The indices of the points seen so far, and of those to come, in order."""
    count = lab[SeenPoints.seen]
    if count is None:
        return np.arange(len(lab.points)), np.arange(0)
    order = lab.points.feeding_order(lab.seed)
    return np.sort(order[:count]), order[count:]


@cached_steps(4)
def _draw(lab: Lab) -> Steps[Lines]:
    return lines_after(lab, seen_and_unseen(lab)[0])


def lines_after(lab: Lab, seen: Integers) -> Steps[Lines]:
    """Lines drawn from the posterior of a learner that has seen these points."""
    beta = lab[LineLearner.beta]
    rng = stream(lab.seed, "posterior")
    given = *lab.points.labelled(lab.noise, seen), prior_of(lab)
    if lab.draft:
        all_seen = len(seen) == len(lab.points)
        cut = (yield from cached_draft_cut(lab, lab.noise)) if all_seen else draft_cut(*given)
        return draft_posterior(cut, beta, LINES_IN_DRAFT, rng)
    return (yield from draw_posterior(*given, beta, LINES_DRAWN, rng))


def posterior_lines(lab: Lab) -> Steps[Lines]:
    """The same lines for every view that asks."""
    return _draw(lab.only(POSTERIOR_READS))


def posterior_columns(lab: Lab, lines: Lines) -> Columns:
    in_units = {} if lab.draft else line_columns(lab.points, lines.weights)
    return {"slope": lines.slope, "intercept": lines.intercept, **in_units}


def boundary_of(lab: Lab, lines: Lines, seen_count: int) -> tuple[Floats, Floats]:
    """Where the vote is tied. Under `any`, with no points or β = 0, it is tied everywhere."""
    if not allows_any_line(lab):
        x = np.linspace(0, 1, 17 if lab.draft else 33)
        return x, bayes_boundary(lines, x)
    if not (seen_count and lab[LineLearner.beta]):
        return np.empty(0), np.empty(0)
    if lab.draft:
        return tied_contour(lines.take(slice(0, None, 3)), size=9)
    return tied_contour(lines, size=29)


def compute(lab: Lab) -> Stream[Posterior]:
    lines = yield from posterior_lines(lab)
    yield Posterior(lab, posterior_columns(lab, lines), lines)


LINE_POSTERIOR = Experiment("line-posterior", POSTERIOR_READS, compute)
