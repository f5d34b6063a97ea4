"""The scene How many examples?: p(m) for a family of borders, and a test by training."""

from app.data.seen_points import SeenPoints
from app.model.lab import Shared
from app.model.settings import defaults_of
from app.scenes.example import example_changes, show_an_example
from app.scenes.navigation import Navigation, while_showing
from app.scenes.scene import Controls, Layout, Run, Scene, Topic
from app.topics.line_learner.ability_of_lines import HISTOGRAM_COMMAND, HISTOGRAM_VIEW
from app.topics.line_learner.accuracy_after_training import ACCURACY_VIEW
from app.topics.line_learner.examples_for_each_degree import NEEDED_COMMAND, NEEDED_VIEW
from app.topics.line_learner.learning_with_flipped_labels import (
    NOISE_COMMAND,
    NOISE_VIEW,
    NoiseLevels,
)
from app.topics.line_learner.predicted_learning import (
    CURVES_COMMAND,
    CURVES_CONTROLS,
    CURVES_VIEW,
    M_CONTROLS,
    curves_conditions,
)
from app.topics.line_learner.prior import LinePrior
from app.topics.line_learner.settings import DATA_CONTROLS, TAB, LineLearner, Square
from app.topics.line_learner.the_data import (
    SQUARE_CONDITIONS,
    SQUARE_EXTRAS,
    SQUARE_VIEW,
)
from app.topics.line_learner.theory_against_training import PREDICTION_VIEW, TRAINED_COMMAND
from app.topics.line_learner.training_run import LINE_TRAINED, Trained

_shows_training = while_showing(PREDICTION_VIEW, ACCURACY_VIEW)
_EXAMPLE = show_an_example(
    example_changes("ring", count=200),
    defaults_of(LineLearner.beta, LineLearner.wanted, LinePrior.prior)
    | LineLearner.degree.to(2)
    | Trained.m.to((0, 5, 10, 20, 30, 40, 60, 80))
    | Navigation.plots.to((PREDICTION_VIEW.name, NEEDED_VIEW.name)),
    tip="Replace the points with a ring, which no line can learn, and compare the degrees.",
)

SCENE = Scene(
    "how-many-examples",
    "How many examples?",
    TAB,
    question="How many examples does learning take?",
    layout=Layout(
        ((PREDICTION_VIEW, HISTOGRAM_VIEW),),
        captions=(PREDICTION_VIEW,),
        more=(NEEDED_VIEW, CURVES_VIEW, NOISE_VIEW, ACCURACY_VIEW, SQUARE_VIEW),
    ),
    controls=Controls(
        (
            LineLearner.degree,
            LineLearner.wanted,
            LineLearner.beta,
            Shared.noise,
            *CURVES_CONTROLS,
            NoiseLevels.noises,
        ),
        more=(
            Trained.m,
            Trained.trials,
            *M_CONTROLS,
            *DATA_CONTROLS,
            SeenPoints.seen,
            Square.overlays,
            *SQUARE_EXTRAS,
        ),
        actions=(_EXAMPLE,),
        only_with={
            **SQUARE_CONDITIONS,
            **curves_conditions(NOISE_VIEW),
            Shared.noise: while_showing(
                PREDICTION_VIEW,
                HISTOGRAM_VIEW,
                NEEDED_VIEW,
                CURVES_VIEW,
                ACCURACY_VIEW,
                SQUARE_VIEW,
            ),
            LineLearner.degree: while_showing(
                PREDICTION_VIEW, NEEDED_VIEW, CURVES_VIEW, ACCURACY_VIEW
            ),
            LineLearner.wanted: while_showing(PREDICTION_VIEW, NEEDED_VIEW),
            NoiseLevels.noises: while_showing(NOISE_VIEW),
            Trained.m: _shows_training,
            Trained.trials: _shows_training,
            SeenPoints.seen: while_showing(HISTOGRAM_VIEW, SQUARE_VIEW),
        },
    ),
    run=Run(LINE_TRAINED),
)
TOPIC = Topic(
    commands=(CURVES_COMMAND, HISTOGRAM_COMMAND, TRAINED_COMMAND, NEEDED_COMMAND, NOISE_COMMAND),
    scenes=(SCENE,),
)
