"""The scene Too simple, too flexible: one fitted border, beside its errors at every degree."""

from app.model.lab import Shared
from app.model.layouts import Data
from app.model.settings import Settings, defaults_of
from app.scenes.example import example_changes, show_an_example
from app.scenes.scene import Command, Controls, Layout, Mode, Run, Scene, Topic
from app.topics.beyond_a_line.errors_by_degree import LOGISTIC_ERRORS, VOTE_ERRORS
from app.topics.beyond_a_line.family_holdout_run import FAMILY_HOLDOUT, LOGISTIC_HOLDOUT, Fitting
from app.topics.beyond_a_line.one_fit import FIT_VIEW, LOGISTIC_FIT, VOTE_VIEW
from app.topics.beyond_a_line.settings import MORE_DATA_CONTROLS, TAB, Curved

EXAMPLE = show_an_example(
    example_changes("xor", count=200, noise=0.2),
    Fitting.m.to(60)
    | Curved.degree.to(8)
    | defaults_of(Fitting.penalty, Curved.degrees, Curved.beta),
    tip="Replace the points with a noisy XOR, on which the test error makes a U.",
)
_MAIN: Settings = (Data.layout, Curved.degree, Fitting.penalty, Fitting.m, Shared.noise)
_MORE: Settings = (Curved.degrees, Fitting.trials, *MORE_DATA_CONTROLS)

SCENE = Scene(
    "too-simple-too-flexible",
    "Too simple, too flexible",
    TAB,
    question="Does a more flexible border predict better?",
    modes=(
        Mode(
            "one-fit",
            "One fit",
            Layout(((FIT_VIEW, LOGISTIC_ERRORS),), captions=(LOGISTIC_ERRORS,)),
            Controls(_MAIN, more=_MORE, actions=(EXAMPLE,)),
            Run(LOGISTIC_HOLDOUT, starts_itself=True),
        ),
        Mode(
            "with-the-vote",
            "With the vote",
            Layout(((VOTE_VIEW, VOTE_ERRORS),), captions=(VOTE_ERRORS,)),
            Controls(_MAIN, more=(Curved.beta, *_MORE), actions=(EXAMPLE,)),
            Run(FAMILY_HOLDOUT, starts_itself=True),
        ),
    ),
)
TOPIC = Topic(
    commands=(
        Command(LOGISTIC_FIT, "the mistakes of one border on one split", FIT_VIEW),
        Command(FAMILY_HOLDOUT, "training and test error against the degree", VOTE_ERRORS),
    ),
    scenes=(SCENE,),
)
