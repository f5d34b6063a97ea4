"""The prior mass of lines with each error count: the costly step that the line's topics share."""

from app.model.lab import Lab, Shared
from app.model.points import Points
from app.model.settings import Fields
from app.running.cache import cached_steps
from app.topics.line_learner.prior import LinePrior, prior_of
from numerics.arrays import Floats
from numerics.line.cut import Cut, draft_cut
from numerics.line.histogram import exact_log_masses
from numerics.line.prior import SomePrior
from numerics.steps import Steps

# What the masses depend on, besides the noise.
POINTS_AND_PRIOR: Fields = (Shared.points, LinePrior.prior, Shared.draft)


@cached_steps(8)
def _cut(points: Points, flips: int, prior: SomePrior) -> Steps[Cut]:
    yield
    return draft_cut(*points.with_flips(flips), prior)


def cached_draft_cut(lab: Lab, noise: float) -> Steps[Cut]:
    """The plane of lines, cut by all of the points. The drafts of one frame share it."""
    return _cut(lab.points, lab.points.flip_count(noise), prior_of(lab))


@cached_steps(32)
def _log_masses(points: Points, flips: int, prior: SomePrior) -> Steps[Floats]:
    return exact_log_masses(*points.with_flips(flips), prior)


def log_masses(lab: Lab, noise: float) -> Steps[Floats]:
    if lab.draft:
        return (yield from cached_draft_cut(lab, noise)).log_masses()
    return (yield from _log_masses(lab.points, lab.points.flip_count(noise), prior_of(lab)))
