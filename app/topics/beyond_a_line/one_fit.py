"""The plot One split: the border that is learnt from the training points, and its mistakes."""

from dataclasses import dataclass, replace

import numpy as np
import scipy

from app.data.point_limit import check_point_count, has_too_many_points
from app.model.lab import Lab, Shared
from app.model.settings import Fields
from app.model.streams import stream
from app.plotting.marks import Mark
from app.plotting.plot import Plot, Value
from app.plotting.points import crossed, point_marks
from app.running.experiment import Columns, Experiment, Request, Result, Stream
from app.scenes.learners import BAYES, LOGISTIC
from app.scenes.needs import Needs, if_asked, optional
from app.scenes.point_editor import PointEditor
from app.scenes.view import View
from app.topics.beyond_a_line.family_holdout_run import Fitting, examples_among
from app.topics.beyond_a_line.settings import Curved, beta_of
from app.topics.beyond_a_line.square import answer_shade, border_curve, grid_size, square_plot
from numerics.arrays import Floats, Integers
from numerics.curved.family import Family
from numerics.curved.logistic import fit_logistic
from numerics.curved.vote import errors_by_point
from numerics.curved.vote_map import field_maps, is_tied_everywhere, vote_map


@dataclass(frozen=True, eq=False)
class Fit(Result):
    positive: Floats  # over the square, how sure the learner is of the positive class
    field: Floats  # over the square too; the border is where it is 0
    errors: Floats  # for each point: 1 if the answer is wrong, and ½ for a tie


def training_points(lab: Lab) -> Integers:
    return lab.points.feeding_order(lab.seed)[: lab[Fitting.m]]


def _training_and_test(lab: Lab, errors: Floats) -> tuple[Floats, Floats]:
    train = training_points(lab)
    return errors[train], np.delete(errors, train)


def _mistake_columns(lab: Lab, errors: Floats) -> Columns:
    train, test = _training_and_test(lab, errors)
    return {"train_mistakes": train.sum(keepdims=True), "test_mistakes": test.sum(keepdims=True)}


def _logistic(lab: Lab) -> Stream[Fit]:
    check_point_count(lab)
    family = Family(lab[Curved.degree])
    train = examples_among(lab, family, training_points(lab))
    weights = yield from fit_logistic(train, lab[Fitting.penalty])
    (field,) = field_maps(weights[None], family, grid_size(lab))
    errors = errors_by_point(weights[None], family.examples(*lab.points.labelled(lab.noise)))
    yield Fit(lab, _mistake_columns(lab, errors), scipy.special.expit(field), field, errors)


def _vote(lab: Lab) -> Stream[Fit]:
    from numerics.curved.sampler import DRAFT, FULL, sample_posterior  # Numba loads slowly

    family = Family(lab[Curved.degree])
    train = examples_among(lab, family, training_points(lab))
    rng = stream(lab.seed, "family-vote")
    effort = DRAFT if lab.draft else FULL
    posterior = yield from sample_posterior(train, beta_of(lab), rng, effort=effort)
    students = posterior.students
    votes = yield from vote_map(students, family, grid_size(lab))
    is_tied = is_tied_everywhere(votes, len(students))
    field = np.ones_like(votes.median) if is_tied else votes.median  # a tie has no border
    errors = errors_by_point(students, family.examples(*lab.points.labelled(lab.noise)))
    yield Fit(lab, {}, votes.positive, field, errors)


_READS: Fields = (Curved.degree, Fitting.m, Shared.points, Shared.noise, Shared.seed, Shared.draft)
LOGISTIC_FIT = Experiment("logistic-fit", (*_READS, Fitting.penalty), _logistic)
VOTE_FIT = Experiment(
    "vote-fit",
    (*_READS, Curved.beta),
    _vote,
    is_slow_step=lambda shown, wanted: shown[Curved.degree] != wanted[Curved.degree],
)


def _can_fit(lab: Lab) -> bool:
    return len(lab.points) > 0 and not has_too_many_points(lab)


def _ask_for_logistic(lab: Lab) -> Request[Fit] | None:
    return LOGISTIC_FIT.of(lab) if _can_fit(lab) else None


def _ask_for_vote(lab: Lab) -> Request[Fit] | None:
    return VOTE_FIT.of(lab) if _can_fit(lab) else None


class FitNeeds(Needs):
    logistic = if_asked(_ask_for_logistic)


class VoteNeeds(FitNeeds):
    vote = optional(_ask_for_vote)


def _mistakes(fit: Fit) -> tuple[str, str]:
    """Among the training points, and among the test points."""
    parts = _training_and_test(fit.lab, fit.errors)
    training, test = (f"{errors.sum():,g} of {len(errors):,} wrong" for errors in parts)
    return training, test


def _points(lab: Lab) -> list[Mark]:
    """Only training points get the ring of a flipped label, as only they can bend the border."""
    train = training_points(lab)
    marks = point_marks(lab, train)
    ringed = np.intersect1d(lab.points.flipped(lab.noise), train)
    x, y = lab.points.x[ringed], lab.points.y[ringed]
    return [replace(mark, x=x, y=y) if mark.name == "flipped" else mark for mark in marks]


def _crosses(lab: Lab, fit: Fit) -> list[Mark]:
    """On the training points that are wrong. A fit to earlier points says nothing about these."""
    if len(fit.lab.points) != len(lab.points):
        return []
    train = training_points(fit.lab)
    crosses = crossed(lab, train[fit.errors[train] > 0], label="Training mistake")
    return [replace(crosses, size=2 * crosses.size)]  # its arms show round the point


def _square(lab: Lab, marks: list[Mark]) -> Plot:
    plot = square_plot(lab, [*marks, *_points(lab)], title="One split")
    return replace(plot, subtitle="filled points train, and hollow ones test")


def draw_fit(lab: Lab, given: FitNeeds) -> Plot:
    fit = given.logistic
    if fit is None:
        return _square(lab, [])
    shade = answer_shade(fit.positive)
    training, test = _mistakes(fit)
    return replace(
        _square(lab, [shade, border_curve(LOGISTIC, fit.field), *_crosses(lab, fit)]),
        caption="The border is fitted to the filled points, and tested on the hollow ones.",
        coloured_words={"border": LOGISTIC.colour},
        values=(Value("This split, training", training), Value("This split, test", test)),
    )


def draw_vote(lab: Lab, given: VoteNeeds) -> Plot:
    fit = given.logistic
    if fit is None:
        return _square(lab, [])
    marks: list[Mark] = [border_curve(LOGISTIC, fit.field)]
    values = [Value("This split, fit", _mistakes(fit)[1])]
    if majority := given.vote:
        marks = [answer_shade(majority.positive), *marks, border_curve(BAYES, majority.field)]
        values.append(Value("This split, vote", _mistakes(majority)[1]))
    return replace(
        _square(lab, marks),
        caption="One fit and the vote both learn from the filled points.",
        coloured_words={"One fit": LOGISTIC.colour, "the vote": BAYES.colour},
        values=tuple(values),
    )


FIT_VIEW = View("family-fit", draw_fit, FitNeeds, tool=PointEditor())
VOTE_VIEW = View("family-vote", draw_vote, VoteNeeds, tool=PointEditor())
