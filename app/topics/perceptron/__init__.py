"""The tab Perceptron curves. Other tabs use only the names in `__all__`."""

from app.topics.perceptron import (
    batch_rules,
    capacity,
    committees,
    learning_curves,
    learning_rules,
    online_learning,
    possible_but_hard,
    rolling_downhill,
    teacher_and_student,
    the_overlap,
    version_space,
)
from app.topics.perceptron.batch_rules import MARGIN, fit_margin
from app.topics.perceptron.checks import check_dimension
from app.topics.perceptron.committees import COMMITTEE
from app.topics.perceptron.settings import (
    TAB,
    UNIT,
    Axes,
    Curves,
    Penalty,
    Simulation,
    bins_setting,
    dimension_setting,
    grid_setting,
)
from app.topics.perceptron.small_perceptron import GLOBE
from app.topics.perceptron.small_posterior import GLOBE_RUN
from app.topics.perceptron.theory import (
    LEARNING_CURVES,
    NO_SIGNAL,
    THEORY_SUBTITLE,
    LearningCurves,
    Theory,
    at_alpha,
    error_columns,
    error_value,
    errors,
    given_or,
    overlap_at,
    with_true_noise,
)
from app.topics.perceptron.wrong_noise import (
    NONE_ON_THE_CUBE,
    UNSTABLE,
    assumed_noise,
    beyond_capacity,
    dashed_where_unstable,
)

# The scenes, and the commands, appear in this order.
TOPICS = (
    teacher_and_student.TOPIC,
    version_space.TOPIC,
    rolling_downhill.TOPIC,
    learning_curves.TOPIC,
    committees.TOPIC,
    the_overlap.TOPIC,
    learning_rules.TOPIC,
    online_learning.TOPIC,
    capacity.TOPIC,
    possible_but_hard.TOPIC,
    batch_rules.TOPIC,
)

BATCH_RULES = batch_rules.TOPIC.rules
ON_THE_GLOBE = version_space.ON_THE_GLOBE
GLOBE_VIEW = version_space.GLOBE_VIEW

__all__ = [
    "BATCH_RULES",
    "COMMITTEE",
    "GLOBE",
    "GLOBE_RUN",
    "GLOBE_VIEW",
    "LEARNING_CURVES",
    "MARGIN",
    "NONE_ON_THE_CUBE",
    "NO_SIGNAL",
    "ON_THE_GLOBE",
    "TAB",
    "THEORY_SUBTITLE",
    "TOPICS",
    "UNIT",
    "UNSTABLE",
    "Axes",
    "Curves",
    "LearningCurves",
    "Penalty",
    "Simulation",
    "Theory",
    "assumed_noise",
    "at_alpha",
    "beyond_capacity",
    "bins_setting",
    "check_dimension",
    "dashed_where_unstable",
    "dimension_setting",
    "error_columns",
    "error_value",
    "errors",
    "fit_margin",
    "given_or",
    "grid_setting",
    "overlap_at",
    "with_true_noise",
]
