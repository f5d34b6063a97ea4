"""The scene Training against test: one random split, beside the curves over many splits."""

import numpy as np

from app.model.lab import Lab
from app.running.experiment import Experiment, Stream
from app.scenes.scene import Command, Controls, Layout, Run, Scene, Timeline, Topic
from app.topics.line_learner.fewest_errors import PRIOR_ADVICE
from app.topics.line_learner.holdout_run import (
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
from app.topics.line_learner.training_and_test_error import HOLDOUT_CURVES


def compute(lab: Lab) -> Stream[Split]:
    train = lab.points.feeding_order(lab.seed)[: lab[Holdout.seen]]
    test = np.delete(np.arange(len(lab.points)), train)
    split = yield from train_and_test(lab, train=train, test=test, coming=train[:0])
    yield split


VIEW = split_view(
    Experiment("line-split", SPLIT_READS, compute),
    title="One split",
    caption="The border is learnt from the filled points, and tested on the hollow ones.",
    hint="Press Play to train on more.",
)
SCENE = Scene(
    "line-holdout",
    "Training against test",
    TAB,
    question="Does a perfect fit mean perfect predictions?",
    layout=Layout(((VIEW, HOLDOUT_CURVES),), captions=(VIEW,)),
    controls=Controls(SPLIT_CONTROLS, more=(Holdout.order, *MORE_SPLIT_CONTROLS)),
    run=Run(LINE_HOLDOUT, starts_itself=True),
    timeline=Timeline(Holdout.seen, lambda lab: len(lab.points)),
)
TOPIC = Topic(
    commands=(
        Command(LINE_HOLDOUT, "training and test error against m", HOLDOUT_CURVES, PRIOR_ADVICE),
    ),
    scenes=(SCENE,),
)
