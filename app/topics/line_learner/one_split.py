"""The data square with its points split into training and test. Two scenes show one."""

from dataclasses import dataclass

import numpy as np

from app.model.lab import Lab, Shared
from app.model.settings import Fields, Settings
from app.plotting.marks import Mark
from app.plotting.plot import Plot, Value
from app.plotting.points import (
    boxed,
    crossed,
    named_point_columns,
    point_columns,
    point_marks,
    square_axes,
)
from app.running.experiment import Experiment, Request, Result
from app.scenes.learners import BAYES
from app.scenes.needs import Needs, optional, required
from app.scenes.view import View
from app.topics.line_learner.fewest_errors import FEWEST_ERRORS, FewestErrors
from app.topics.line_learner.holdout_run import (
    Holdout,
)
from app.topics.line_learner.masses import POINTS_AND_PRIOR
from app.topics.line_learner.posterior import boundary_of, lines_after
from app.topics.line_learner.prior import allows_any_line
from app.topics.line_learner.settings import DATA_CONTROLS, LineLearner, Square
from app.topics.line_learner.the_data import bayes_curve, vote_shade, with_prior_advice
from app.topics.line_learner.tools import LinePointEditor
from numerics.arrays import Floats, Integers
from numerics.line.vote import vote_for_labels, vote_map
from numerics.steps import Steps

SPLIT_READS: Fields = (Holdout.seen, LineLearner.beta, *POINTS_AND_PRIOR, Shared.noise, Shared.seed)
SPLIT_CONTROLS: Settings = Holdout.seen, LineLearner.beta, Shared.noise, Square.hide_unseen
MORE_SPLIT_CONTROLS: Settings = (Holdout.m, Holdout.trials, *DATA_CONTROLS)


@dataclass(frozen=True, eq=False)
class Split(Result):
    train: Integers
    test: Integers
    coming: Integers  # the point that the learner asks for next, if it asks
    wrong: Integers  # the points that Bayes gets wrong
    positive: Floats  # the vote, over the square
    boundary: tuple[Floats, Floats]

    def mistakes_among(self, part: Integers) -> str:
        return f"{np.isin(part, self.wrong).sum():,} of {len(part):,}"


def train_and_test(lab: Lab, *, train: Integers, test: Integers, coming: Integers) -> Steps[Split]:
    lines = yield from lines_after(lab, np.sort(train))
    wrong = np.flatnonzero(vote_for_labels(lines, *lab.points.labelled(lab.noise)) < 0.5)
    positive = vote_map(lines, 32 if lab.draft else 64)
    boundary = boundary_of(lab, lines, len(train))
    return Split(lab, {}, train, test, coming, wrong, positive, boundary)


def _ask_for_advice(lab: Lab) -> Request[FewestErrors] | None:
    return None if allows_any_line(lab) else FEWEST_ERRORS.of(lab)


def _points(lab: Lab, split: Split, *, hidden: bool) -> list[Mark]:
    """The points with Bayes's mistakes. Nothing gives away a hidden label."""
    spare = np.delete(np.arange(len(lab.points)), np.append(split.train, split.test))
    marks = point_marks(lab, split.train, hide_unseen=hidden, spare=spare)
    labelled = split.train if hidden else np.append(split.train, split.test)
    wrong = np.intersect1d(split.wrong, labelled)
    if len(wrong):
        marks.append(crossed(lab, wrong))
    if len(split.coming):
        marks.append(boxed(lab, split.coming, "next", label="Next"))
    return marks


def split_view(experiment: Experiment[Split], *, title: str, caption: str, hint: str) -> View:
    """The word "border", in the caption or the hint, gets the colour of Bayes."""

    class SplitNeeds(Needs):
        split = required(experiment.of)
        best = optional(_ask_for_advice)

    def draw(lab: Lab, given: SplitNeeds) -> Plot:
        split = given.split
        hidden = lab[Square.hide_unseen]
        if experiment.is_slow_step(split.lab, lab):  # the points follow, and the learner waits
            now = lab
            marks = point_marks(lab, np.arange(0), hide_unseen=hidden)
            training = test = "…"
        else:
            # During a drag the result lags. The latest points are drawn, if its indices fit them.
            now = lab if len(lab.points) == len(split.lab.points) else split.lab
            marks = [
                vote_shade(split.positive),
                bayes_curve(*split.boundary),
                *_points(now, split, hidden=hidden),
            ]
            training = split.mistakes_among(split.train)
            test = split.mistakes_among(split.test)
        plot = Plot(
            title,
            *square_axes(now),
            tuple(marks),
            caption=caption,
            columns=point_columns(now),
            named_columns=named_point_columns(now),
            square=True,
            hint=hint,
            coloured_words={"border": BAYES.colour},
            values=(
                Value("Training mistakes", training),
                Value("Test mistakes", "hidden" if hidden else test),
            ),
        )
        return with_prior_advice(plot, given.best)

    return View(experiment.name, draw, SplitNeeds, tool=LinePointEditor())
