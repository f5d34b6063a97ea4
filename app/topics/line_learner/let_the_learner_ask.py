"""The scene Let the learner ask: the learner chooses the points whose labels it is told."""

import numpy as np

from app.limits import MAX_QUERIES
from app.model.lab import Lab
from app.model.streams import stream
from app.running.experiment import Experiment, Stream
from app.scenes.scene import Controls, Layout, Run, Scene, Timeline, Topic
from app.topics.line_learner.holdout_run import (
    LINE_ASKING,
    Holdout,
    most_queries,
    pool_size,
)
from app.topics.line_learner.one_split import (
    MORE_SPLIT_CONTROLS,
    SPLIT_CONTROLS,
    SPLIT_READS,
    Split,
    split_view,
    train_and_test,
)
from app.topics.line_learner.prior import prior_of
from app.topics.line_learner.settings import TAB, LineLearner
from app.topics.line_learner.training_and_test_error import ASKING_CURVES
from numerics.line.holdout import among, queries


def compute(lab: Lab) -> Stream[Split]:
    pool, aside = np.split(lab.points.feeding_order(lab.seed), [pool_size(lab)])
    count = min(lab[Holdout.seen], MAX_QUERIES)
    points = among(lab.points.labelled(lab.noise), pool)
    rng = stream(lab.seed, "queries")
    # One more question is asked, to show which point comes next.
    chosen = yield from queries(points, count + 1, prior_of(lab), lab[LineLearner.beta], rng)
    asked = pool[chosen]
    split = yield from train_and_test(lab, train=asked[:count], test=aside, coming=asked[count:])
    yield split


def _is_slow_step(shown: Lab, wanted: Lab) -> bool:
    """The questions have no draft, as a rough vote would choose other points."""
    return abs(len(wanted.points) - len(shown.points)) > 1


VIEW = split_view(
    Experiment("line-questions", SPLIT_READS, compute, is_slow_step=_is_slow_step),
    title="The learner's questions",
    caption="The learner asks about the boxed point, where its vote is nearest to a tie.",
    hint="Press Play, and watch its border move.",
)
SCENE = Scene(
    "line-asking",
    "Let the learner ask",
    TAB,
    question="Is it better to choose your own examples?",
    layout=Layout(((VIEW, ASKING_CURVES),), captions=(VIEW,)),
    controls=Controls(SPLIT_CONTROLS, more=MORE_SPLIT_CONTROLS),
    run=Run(LINE_ASKING, starts_itself=True),
    timeline=Timeline(Holdout.seen, most_queries, noun="question", slowest_ms=900),
)
TOPIC = Topic(scenes=(SCENE,))
