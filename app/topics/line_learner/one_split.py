"""The data square with its points split into training and test. Two scenes show one."""

from dataclasses import dataclass

import numpy as np

from app.model.lab import Lab, Shared
from app.model.settings import Fields, Settings
from app.plotting.marks import Dots, Mark
from app.plotting.plot import Plot
from app.plotting.points import (
    boxed,
    crossed,
    named_point_columns,
    point_columns,
    point_marks,
    square_axes,
)
from app.running.experiment import Experiment, Request, Result
from app.scenes.needs import Needs, optional, required
from app.scenes.view import View
from app.topics.line_learner.data_square import bayes_curve, vote_shade, with_prior_advice
from app.topics.line_learner.fewest_errors import FEWEST_ERRORS, FewestErrors
from app.topics.line_learner.holdout import (
    Holdout,
)
from app.topics.line_learner.masses import POINTS_AND_PRIOR
from app.topics.line_learner.posterior import boundary_of, lines_after
from app.topics.line_learner.prior import allows_any_line
from app.topics.line_learner.settings import DATA_CONTROLS, LineLearner, Square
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

    @property
    def scores(self) -> str:
        return ", ".join(
            f"{name} {np.isin(part, self.wrong).sum()}/{len(part)}"
            for name, part in (("train", self.train), ("test", self.test))
        )


def train_and_test(lab: Lab, *, train: Integers, test: Integers, coming: Integers) -> Steps[Split]:
    lines = yield from lines_after(lab, np.sort(train))
    wrong = np.flatnonzero(vote_for_labels(lines, *lab.points.labelled(lab.noise)) < 0.5)
    positive = vote_map(lines, 32 if lab.draft else 64)
    boundary = boundary_of(lab, lines, len(train))
    return Split(lab, {}, train, test, coming, wrong, positive, boundary)


def _ask_for_advice(lab: Lab) -> Request[FewestErrors] | None:
    return None if allows_any_line(lab) else FEWEST_ERRORS.of(lab)


def split_view(experiment: Experiment[Split], *, title: str, caption: str) -> View:
    class SplitNeeds(Needs):
        split = required(experiment.of)
        best = optional(_ask_for_advice)

    def draw(lab: Lab, given: SplitNeeds) -> Plot:
        split = given.split
        # During a drag the result lags. The latest points are drawn, if its indices fit them.
        now = lab if len(lab.points) == len(split.lab.points) else split.lab
        hidden = lab[Square.hide_unseen]
        marked = split.train if hidden else np.append(split.train, split.test)
        marks: list[Mark] = [
            vote_shade(split.positive),
            bayes_curve(*split.boundary),
            *point_marks(now, split.train, hide_unseen=hidden),
            crossed(now, np.intersect1d(split.wrong, marked)),
        ]
        if len(split.train) + len(split.test) < len(now.points):
            x, y = now.points.x[split.test], now.points.y[split.test]
            marks.append(Dots("aside", "grey", x, y, size=0.35, label="Test"))
            marks.append(boxed(now, split.coming, "next", label="Next"))
        plot = Plot(
            title,
            *square_axes(now),
            tuple(marks),
            caption=caption,
            columns=point_columns(now),
            named_columns=named_point_columns(now),
            square=True,
            readout=(f"Bayes's mistakes: {split.scores}",),
        )
        return with_prior_advice(plot, given.best)

    return View(experiment.name, draw, SplitNeeds, tool=LinePointEditor())
