"""One split of the points into training and test, beside the curves over many splits."""

from dataclasses import dataclass

import numpy as np

from app.limits import MAX_QUERIES
from app.model.lab import Lab, Shared
from app.model.settings import Fields, Settings
from app.model.streams import stream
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
from app.running.experiment import Experiment, Result, Stream
from app.scenes.needs import Needs
from app.scenes.scene import Command, Controls, Layout, Run, Scene, Timeline, Topic
from app.scenes.view import View
from app.topics.line_learner.data_square import bayes_curve, vote_shade, with_advice
from app.topics.line_learner.fewest_errors import FEWEST, PRIOR_ADVICE, Fewest
from app.topics.line_learner.holdout import (
    ASKING_CURVES,
    HOLDOUT_CURVES,
    LINE_ASKING,
    LINE_HOLDOUT,
    TRAINING,
    Holdout,
    pool_size,
)
from app.topics.line_learner.masses import POINTS_AND_PRIOR
from app.topics.line_learner.posterior import boundary_of, lines_after
from app.topics.line_learner.prior import (
    allows_any_line,
    prior_of,
)
from app.topics.line_learner.settings import DATA_CONTROLS, TAB, LineLearner, Square
from numerics.arrays import Floats, Integers
from numerics.line.holdout import among, queries
from numerics.line.vote import vote_for_labels, vote_map
from numerics.steps import Steps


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


def _split(lab: Lab, train: Integers, test: Integers, coming: Integers) -> Steps[Split]:
    lines = yield from lines_after(lab, np.sort(train))
    wrong = np.flatnonzero(vote_for_labels(lines, *lab.points.labelled(lab.noise)) < 0.5)
    pictures = vote_map(lines, 32 if lab.draft else 64), boundary_of(lab, lines, len(train))
    return Split(lab, {}, train, test, coming, wrong, *pictures)


def _at_random(lab: Lab) -> Stream[Split]:
    train = lab.points.feeding_order(lab.seed)[: lab[Holdout.seen]]
    test = np.delete(np.arange(len(lab.points)), train)
    yield (yield from _split(lab, train, test, coming=train[:0]))


def _most_queries(lab: Lab) -> int:
    return min(pool_size(lab), MAX_QUERIES)


def _by_asking(lab: Lab) -> Stream[Split]:
    pool, aside = np.split(lab.points.feeding_order(lab.seed), [pool_size(lab)])
    count, points = min(lab[Holdout.seen], MAX_QUERIES), among(lab.points.labelled(lab.noise), pool)
    learner = prior_of(lab), lab[LineLearner.beta], stream(lab.seed, "queries")
    asked = pool[(yield from queries(points, count + 1, *learner))]
    yield (yield from _split(lab, asked[:count], aside, asked[count:]))


_READS: Fields = (Holdout.seen, LineLearner.beta, *POINTS_AND_PRIOR, Shared.noise, Shared.seed)


def _square_view(experiment: Experiment[Split], title: str, caption: str) -> View:
    def needs(lab: Lab) -> Needs:
        advice = None if allows_any_line(lab) else FEWEST.of(lab, optional=True)
        return {"split": experiment.of(lab), "best": advice}

    def draw(lab: Lab, split: Split, best: Fewest | None) -> Plot:
        # The points follow the pointer at once, if the result still speaks of the same ones.
        now = lab if len(lab.points) == len(split.lab.points) else split.lab
        hidden = lab[Square.hide_unseen]
        marked = split.train if hidden else np.append(split.train, split.test)
        marks: list[Mark] = [
            vote_shade(split.positive),
            bayes_curve(*split.boundary),
            *point_marks(now, split.train, hidden),
            crossed(now, np.intersect1d(split.wrong, marked)),
        ]
        if len(split.train) + len(split.test) < len(now.points):
            x, y = now.points.x[split.test], now.points.y[split.test]
            marks.append(Dots("aside", "grey", x, y, size=0.35, label="Test"))
            marks.append(boxed(now, split.coming, "next", "Next"))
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
        return with_advice(plot, best)

    return View(experiment.name, draw, needs, pointer="points")


AT_RANDOM = _square_view(
    Experiment("line-split", _READS, _at_random),
    "One split",
    "The learner has seen the labels of the filled points alone.",
)
BY_ASKING = _square_view(
    Experiment("line-questions", _READS, _by_asking),
    "The learner's questions",
    "The learner asks for the label of the point on which its vote is nearest to a tie.",
)
_CONTROLS: Settings = Holdout.seen, LineLearner.beta, Shared.noise, Square.hide_unseen
_MORE: Settings = (Holdout.m, Holdout.trials, *DATA_CONTROLS)
TOPIC = Topic(
    commands=(
        Command(LINE_HOLDOUT, "training and test error against m", HOLDOUT_CURVES, PRIOR_ADVICE),
    ),
    scenes=(
        Scene(
            "line-holdout",
            "Training against test",
            TAB,
            question="Does a perfect fit mean perfect predictions?",
            group="first steps",
            layout=Layout(((AT_RANDOM, HOLDOUT_CURVES),)),
            controls=Controls(_CONTROLS, more=(Holdout.order, *_MORE)),
            run=Run(LINE_HOLDOUT, starts_itself=True),
            leads_to=("line-asking",),
            timeline=TRAINING,
        ),
        Scene(
            "line-asking",
            "Let the learner ask",
            TAB,
            question="Is it better to choose your own examples?",
            group="first steps",
            layout=Layout(((BY_ASKING, ASKING_CURVES),)),
            controls=Controls(_CONTROLS, more=_MORE),
            run=Run(LINE_ASKING, starts_itself=True),
            timeline=Timeline(Holdout.seen, _most_queries, noun="question", slowest_ms=900),
        ),
    ),
)
