"""The points beside their table."""

from app.data.seen_points import SeenPoints
from app.model.lab import Shared
from app.scenes.scene import Controls, Layout, Scene, Topic
from app.scenes.view import POINTS_TABLE
from app.topics.line_learner.data_square import SQUARE_EXTRAS, SQUARE_VIEW
from app.topics.line_learner.settings import DATA_CONTROLS, POINT_BY_POINT, TAB, LineLearner, Square

SCENE = Scene(
    "table",
    "Table of points",
    TAB,
    question="What if I type in points of my own?",
    layout=Layout(((SQUARE_VIEW, POINTS_TABLE),)),
    controls=Controls(
        (LineLearner.beta, Shared.noise, Square.overlays),
        more=(SeenPoints.seen, *DATA_CONTROLS, *SQUARE_EXTRAS),
    ),
    timeline=POINT_BY_POINT,
)
TOPIC = Topic(scenes=(SCENE,))
