"""The scene Points and lines: the user's points, beside a map of the lines that fit them."""

from app.data.seen_points import SeenPoints
from app.model.lab import Shared
from app.scenes.navigation import while_showing
from app.scenes.scene import Command, Controls, Layout, Scene, Timeline, Topic
from app.topics.line_learner.ability_of_lines import HISTOGRAM_VIEW
from app.topics.line_learner.added_points import LINE_ADDED
from app.topics.line_learner.all_lines import PLANE_VIEW
from app.topics.line_learner.fewest_errors import LINE_BEST, PRIOR_ADVICE
from app.topics.line_learner.posterior import LINE_POSTERIOR
from app.topics.line_learner.predicted_learning import (
    CURVES_CONTROLS,
    CURVES_VIEW,
    M_CONTROLS,
    curves_conditions,
)
from app.topics.line_learner.settings import DATA_CONTROLS, TAB, LineLearner, Square
from app.topics.line_learner.the_data import (
    LINE_POINTS,
    SQUARE_CONDITIONS,
    SQUARE_EXTRAS,
    SQUARE_VIEW,
)
from app.topics.line_learner.this_run import EVIDENCE_VIEW, RUN_COMMAND, SCORE_VIEW

SCENE = Scene(
    "points-and-lines",
    "Points and lines",
    TAB,
    question="Which lines fit my points?",
    layout=Layout(
        ((SQUARE_VIEW, PLANE_VIEW),),
        captions=(PLANE_VIEW, SQUARE_VIEW),
        more=(CURVES_VIEW, HISTOGRAM_VIEW, SCORE_VIEW, EVIDENCE_VIEW),
    ),
    controls=Controls(
        (SeenPoints.seen, LineLearner.beta, Shared.noise, Square.overlays, LineLearner.zoom),
        more=(*DATA_CONTROLS, *SQUARE_EXTRAS, LineLearner.degree, *CURVES_CONTROLS, *M_CONTROLS),
        only_with={
            **SQUARE_CONDITIONS,
            **curves_conditions(),
            Square.overlays: while_showing(SQUARE_VIEW, PLANE_VIEW),
            LineLearner.degree: while_showing(CURVES_VIEW),
            LineLearner.zoom: while_showing(PLANE_VIEW),
        },
    ),
    timeline=Timeline(SeenPoints.seen, lambda lab: len(lab.points)),
)
TOPIC = Topic(
    commands=(
        Command(LINE_POINTS, "the labelled points, in their own units", SQUARE_VIEW),
        Command(LINE_POSTERIOR, "lines drawn from the posterior", PLANE_VIEW, PRIOR_ADVICE),
        Command(LINE_BEST, "the best line, and its errors", SQUARE_VIEW),
        RUN_COMMAND,
        Command(LINE_ADDED, "what each point placed by hand teaches the vote", SQUARE_VIEW),
    ),
    scenes=(SCENE,),
)
