"""The tab Perceptron curves. Other tabs use only the names in `__all__`."""

from app.topics.perceptron import (
    all_students_at_once,
    batch_rules,
    capacity,
    committee_against_gibbs,
    committee_as_a_network,
    free_entropy,
    learning_curves,
    learning_rules,
    noise_laws,
    online_learning,
    overlaps,
    possible_but_hard,
    teacher_and_student,
    three_weights,
)
from app.topics.perceptron.batch_rules import MARGIN, fit_margin
from app.topics.perceptron.checks import check_dimension
from app.topics.perceptron.committee_against_gibbs import COMMITTEE
from app.topics.perceptron.settings import (
    TAB,
    UNIT,
    Axes,
    Curves,
    Penalty,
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
    errors,
    given_or,
    overlap_at,
)

# The scenes, and the commands, appear in this order.
TOPICS = (
    teacher_and_student.TOPIC,
    all_students_at_once.TOPIC,
    three_weights.TOPIC,
    learning_curves.TOPIC,
    committee_against_gibbs.TOPIC,
    learning_rules.TOPIC,
    noise_laws.TOPIC,
    free_entropy.TOPIC,
    possible_but_hard.TOPIC,
    overlaps.TOPIC,
    capacity.TOPIC,
    committee_as_a_network.TOPIC,
    online_learning.TOPIC,
    batch_rules.TOPIC,
)

BATCH_RULES = batch_rules.TOPIC.rules
THREE_WEIGHTS = three_weights.SCENE
GLOBE_VIEW = three_weights.VIEW

__all__ = [
    "BATCH_RULES",
    "COMMITTEE",
    "GLOBE",
    "GLOBE_RUN",
    "GLOBE_VIEW",
    "LEARNING_CURVES",
    "MARGIN",
    "NO_SIGNAL",
    "TAB",
    "THEORY_SUBTITLE",
    "THREE_WEIGHTS",
    "TOPICS",
    "UNIT",
    "Axes",
    "Curves",
    "LearningCurves",
    "Penalty",
    "bins_setting",
    "check_dimension",
    "dimension_setting",
    "errors",
    "fit_margin",
    "given_or",
    "grid_setting",
    "overlap_at",
]
