"""The scene Training against test: one random split, beside the curves over many splits."""

import numpy as np

from app.model.lab import Lab
from app.running.experiment import Experiment, Stream
from app.scenes.scene import Command, Controls, Layout, Run, Scene, Timeline, Topic
from app.topics.line_learner.fewest_errors import PRIOR_ADVICE
from app.topics.line_learner.holdout import (
    HOLDOUT_CURVES,
    LINE_HOLDOUT,
    Holdout,
)
from app.topics.line_learner.one_split import (
    MORE_SPLIT_CONTROLS,
    SPLIT_CONTROLS,
    SPLIT_READS,
    Split,
    split_view,
    train_and_test,
)
from app.topics.line_learner.settings import TAB


def compute(lab: Lab) -> Stream[Split]:
    train = lab.points.feeding_order(lab.seed)[: lab[Holdout.seen]]
    test = np.delete(np.arange(len(lab.points)), train)
    split = yield from train_and_test(lab, train=train, test=test, coming=train[:0])
    yield split


VIEW = split_view(
    Experiment("line-split", SPLIT_READS, compute),
    title="One split",
    caption="The learner has seen the labels of the filled points alone.",
)
SCENE = Scene(
    "line-holdout",
    "Training against test",
    TAB,
    question="Does a perfect fit mean perfect predictions?",
    group="first steps",
    layout=Layout(((VIEW, HOLDOUT_CURVES),)),
    controls=Controls(SPLIT_CONTROLS, more=(Holdout.order, *MORE_SPLIT_CONTROLS)),
    run=Run(LINE_HOLDOUT, starts_itself=True),
    leads_to=("line-asking",),
    timeline=Timeline(Holdout.seen, lambda lab: len(lab.points)),
)
TOPIC = Topic(
    commands=(
        Command(LINE_HOLDOUT, "training and test error against m", HOLDOUT_CURVES, PRIOR_ADVICE),
    ),
    scenes=(SCENE,),
)
